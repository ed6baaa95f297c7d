import { type ReactNode, useState } from "react";
import { segmentBitsOf } from "../../../engine/experiments/setup";
import { PictureGrid, PictureTile, type Spot } from "../../../figures/modes/PictureTile";
import { acceptsDrop, FileButton } from "../../../ui/controls/FileButton";
import { Progress } from "../../../ui/controls/Progress";
import { Segmented } from "../../../ui/controls/Segmented";
import type { LabProps } from "../../../ui/link/link";
import { Explanation, Hint } from "../../../ui/text/Explanation";
import { Frame } from "../Frame";
import styles from "../lab.module.css";
import { titleOf, useModeChoice } from "../modeChoice";
import { AddToReport } from "../report/Questions";
import { describe, useExperiment } from "../useExperiment";
import { type Gallery, useRenderings } from "./useRenderings";

type Tile = Gallery["tiles"][number];

const BUILT_IN = [
  { value: "padlock", label: "Flat colours" },
  { value: "grainy", label: "With camera noise" },
];

const nameOf = ({ mode }: Tile): string => (mode ? titleOf(mode) : "Original");

function captionOf({ mode, rendering: { source, repeats, blocks } }: Tile): string {
  if (mode && segmentBitsOf(mode)) return `thumbnail, ${source.width} × ${source.height}`;
  if (repeats === 0) return "no block repeats";
  const percent = Math.floor((100 * repeats) / blocks);
  return `${percent === 0 ? "under 1" : percent}% of blocks repeat`;
}

function Tiles({ tiles }: Pick<Gallery, "tiles">): ReactNode {
  const [spot, setSpot] = useState<Spot>();
  return (
    <PictureGrid>
      {tiles.map((tile) => (
        <PictureTile
          key={nameOf(tile)}
          title={nameOf(tile)}
          caption={captionOf(tile)}
          preview={tile.rendering}
          spot={spot}
          onSpot={setSpot}
        />
      ))}
    </PictureGrid>
  );
}

function Measurements({ picture, keying, tiles }: Gallery): ReactNode {
  const times = tiles
    .slice(1)
    .map((tile) => `${nameOf(tile)} ${Math.ceil(tile.rendering.milliseconds)} ms`);
  return (
    <>
      <AddToReport
        experiment="Pictures"
        setup={`${picture.name}, ${picture.width} × ${picture.height} pixels. ${describe(keying)}`}
        findings={tiles.map((tile) => ({
          subject: nameOf(tile),
          result: `${tile.rendering.repeats} of ${tile.rendering.blocks} blocks equal another`,
        }))}
      />
      <Hint>Measured here: {times.join(", ")}.</Hint>
    </>
  );
}

export function Pictures(lab: LabProps): ReactNode {
  const experiment = useExperiment(lab);
  const { link, keying, cipher } = experiment;
  const { modes, picker } = useModeChoice(experiment, "ecb,cbc,ctr");
  const drawing = link.choice("picture", ["padlock", "grainy"]);
  const [{ file, refusal }, setChoice] = useState<{ file?: File; refusal?: string }>({});
  const setFile = (chosen: File | undefined): void => setChoice({ file: chosen });
  const { opening, rendering } = useRenderings(file ?? drawing, keying, modes);
  const gallery = rendering.value;
  const running = [opening, rendering].find(({ status }) => status === "running");
  // With no earlier picture to keep, a bad file gives way to the built-in one.
  if (file && opening.error && !opening.value) setChoice({ refusal: opening.error });
  const error = refusal ?? opening.error ?? rendering.error;
  const wasCancelled = [opening, rendering].some(({ status }) => status === "cancelled");
  const shown =
    gallery &&
    `${gallery.picture.name}, ${gallery.picture.width} × ${gallery.picture.height} pixels`;

  return (
    <Frame
      {...{ experiment, picker }}
      title="Pictures"
      subtitle="What a ciphertext looks like"
      uses="keys"
      toolbar={
        <>
          <Segmented<string>
            label="Picture"
            options={BUILT_IN}
            value={file ? "" : drawing}
            onChange={(picture) => {
              setFile(undefined);
              lab.setParams({ picture });
            }}
          />
          <FileButton accept="image/png,image/jpeg,image/bmp" onFile={setFile}>
            Open your own…
          </FileButton>
          <div role="status" aria-label="Picture shown">
            {running ? (
              <Progress
                label={running === opening ? "Opening" : "Encrypting"}
                share={running.share}
                onCancel={running.cancel}
              />
            ) : (
              [shown, wasCancelled && "Cancelled, so your last change is not shown."]
                .filter(Boolean)
                .join(". ")
            )}
          </div>
        </>
      }
      stage={
        <div className={styles.drop} {...acceptsDrop(setFile)}>
          {error && (
            <p className={styles.alert} role="alert">
              ⚠ {error}
            </p>
          )}
          {gallery && <Tiles tiles={gallery.tiles} />}
        </div>
      }
    >
      <Explanation title="The picture shows through">
        <p>
          The pixels are the message, three bytes each, cut into blocks of {cipher.blockSize}. A
          patch of one colour is the same few blocks over and over.
        </p>
        <p>
          <strong>ECB</strong> turns equal blocks into equal blocks, so the shapes survive under any
          cipher and any key. The other modes make each block depend on where it is.
        </p>
        <p>
          <strong>Point at a picture</strong> to light every block that equals the one under the
          pointer. Camera noise leaves no two equal, but ECB is no safer for that.
        </p>
        {gallery && <Measurements {...gallery} />}
        <Hint>Open or drop a PNG, JPEG or BMP. It stays on this computer.</Hint>
      </Explanation>
    </Frame>
  );
}
