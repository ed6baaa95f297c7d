import { useMemo } from "react";
import type { Keying } from "../../../engine/experiments/setup";
import { type Task, type TaskState, useWorkerTask } from "../../../ui/useWorkerTask";
import type { DrawingName } from "./drawings";
import type { OpenPicture, Painter, Rendering } from "./worker";

function startWorker(): Worker {
  return new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
}

export interface Gallery {
  readonly picture: OpenPicture;
  readonly keying: Keying;
  /** The original, which has no mode, comes first. */
  readonly tiles: readonly { readonly mode: string | undefined; readonly rendering: Rendering }[];
}

type Running<Value> = TaskState<Value> & { cancel: () => void };

/** Opening is a task of its own, so that a bad file leaves the last good picture in use. */
export function useRenderings(
  source: File | DrawingName,
  keying: Keying,
  modes: readonly string[],
): { opening: Running<OpenPicture>; rendering: Running<Gallery> } {
  const open = useMemo<Task<Painter, OpenPicture>>(() => (api) => api.open(source), [source]);
  const opening = useWorkerTask(startWorker, open);
  const picture = opening.value;

  // Adding a mode must not encrypt the others again.
  const finished = useMemo(
    () => picture && { picture, keying, byMode: new Map<string | undefined, Rendering>() },
    [picture, keying],
  );
  const render = useMemo<Task<Painter, Gallery> | undefined>(() => {
    if (!finished) return undefined;
    const { picture, keying, byMode } = finished;
    return async (api, report) => {
      const tiles = [];
      for (const mode of [undefined, ...modes]) {
        report(tiles.length / (modes.length + 1));
        const rendering = byMode.get(mode) ?? (await api.render(picture, keying, mode));
        byMode.set(mode, rendering);
        tiles.push({ mode, rendering });
      }
      return { picture, keying, tiles };
    };
  }, [finished, modes]);
  return { opening, rendering: useWorkerTask(startWorker, render) };
}
