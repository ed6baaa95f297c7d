import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef } from "react";
import type { Preview } from "../../engine/experiments/pictures";
import styles from "./pictures.module.css";

/** A place in a picture, as shares of its width and height, so that it suits a thumbnail too. */
export type Spot = readonly [across: number, down: number];

interface PictureTileProps {
  title: string;
  caption: string;
  preview: Preview;
  spot: Spot | undefined;
  onSpot: (spot: Spot | undefined) => void;
}

const HIGHLIGHT = [255, 229, 92, 255];
const SHADE = [0, 0, 0, 170];
const KEY_STRIDE = 1 / 32;
const MOVES: Partial<Record<string, Spot>> = {
  ArrowLeft: [-KEY_STRIDE, 0],
  ArrowRight: [KEY_STRIDE, 0],
  ArrowUp: [0, -KEY_STRIDE],
  ArrowDown: [0, KEY_STRIDE],
};

const clamp = (share: number): number => Math.max(0, Math.min(0.9999, share));
const wordOf = (rgba: number[]): number => new Uint32Array(Uint8Array.from(rgba).buffer)[0] ?? 0;

/** A layer that lights the pixels of one group, and shades the rest. */
function maskOf({ groups, width }: Preview, group: number): ImageData {
  const [lit, shaded] = [wordOf(HIGHLIGHT), wordOf(SHADE)];
  const words = groups.map((each) => (each === group ? lit : shaded));
  return new ImageData(new Uint8ClampedArray(words.buffer), width);
}

/** A picture that, when pointed at, lights every block equal to the one under the pointer. */
export function PictureTile({
  title,
  caption,
  preview,
  spot,
  onSpot,
}: PictureTileProps): ReactNode {
  const { width, height } = preview;
  const [picture, mask] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  const pixel = spot ? Math.floor(spot[1] * height) * width + Math.floor(spot[0] * width) : -1;
  const [group, count] = [preview.groups[pixel], preview.counts[pixel]];

  useEffect(() => {
    picture.current
      ?.getContext("2d")
      ?.putImageData(new ImageData(preview.rgba, preview.width), 0, 0);
  }, [picture, preview]);
  useEffect(() => {
    if (group !== undefined)
      mask.current?.getContext("2d")?.putImageData(maskOf(preview, group), 0, 0);
  }, [mask, preview, group]);

  function point(event: PointerEvent): void {
    // The picture is centred in its box, and as large as will fit.
    const box = event.currentTarget.getBoundingClientRect();
    const scale = Math.min(box.width / width, box.height / height);
    const across = 0.5 + (event.clientX - box.left - box.width / 2) / (scale * width);
    const down = 0.5 + (event.clientY - box.top - box.height / 2) / (scale * height);
    onSpot(across === clamp(across) && down === clamp(down) ? [across, down] : undefined);
  }

  function move(event: KeyboardEvent): void {
    const [by, [across, down]] = [MOVES[event.key], spot ?? [0.5, 0.5]];
    if (!by) return;
    event.preventDefault();
    onSpot([clamp(across + by[0]), clamp(down + by[1])]);
  }

  const occurs = count === 1 ? "once" : `${count?.toLocaleString("en")} times`;
  return (
    <figure className={styles.tile} aria-label={title}>
      <figcaption>
        <strong>{title}</strong>{" "}
        {count === undefined ? caption : <mark>This block occurs {occurs}</mark>}
      </figcaption>
      <div
        className={styles.layers}
        role="img"
        aria-label={`${title}. The arrow keys choose a block.`}
        tabIndex={0}
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && onSpot(undefined)}
        onKeyDown={move}
        onBlur={() => onSpot(undefined)}
      >
        <canvas ref={picture} width={width} height={height} />
        <canvas ref={mask} width={width} height={height} hidden={group === undefined} />
      </div>
    </figure>
  );
}

export function PictureGrid({ children }: { children: readonly ReactNode[] }): ReactNode {
  return (
    <div className={styles.grid} data-tiles={children.length}>
      {children}
    </div>
  );
}
