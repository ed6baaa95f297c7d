/** The page and its parameters, kept in the part of the address after `#`. */
import { useSyncExternalStore } from "react";
import { changed, linkTo, type ParamChange, type Params, readLink } from "../ui/link/link";

export interface Address {
  readonly path: string;
  readonly params: Params;
  /** See `LabProps.revision`. */
  readonly revision: number;
}

/** Safari throws past 100 history changes in 30 seconds, and a playing stepper makes more. */
const WRITE_INTERVAL_MS = 350;

function read(revision: number): Address {
  return { ...readLink(location.hash), revision };
}

let current = read(0);
/** The hash that `current` was last read from or written to. */
let knownHash = location.hash;
let pause: ReturnType<typeof setTimeout> | undefined;
const listeners = new Set<() => void>();

function publish(address: Address): void {
  current = address;
  for (const listener of listeners) listener();
}

function write(): void {
  // A navigation whose event is still on its way must not be overwritten.
  if (location.hash !== knownHash) return;
  history.replaceState(null, "", linkTo(current.path, current.params));
  knownHash = location.hash;
}

/** Writes now, and then at most once in each interval for as long as changes keep coming. */
function writeSoon(): void {
  if (pause !== undefined) return;
  const written = current;
  write();
  pause = setTimeout(() => {
    pause = undefined;
    if (current.params !== written.params && current.path === written.path) writeSoon();
  }, WRITE_INTERVAL_MS);
}

function change(changes: ParamChange, revision: number): void {
  publish({ path: current.path, params: changed(current.params, changes), revision });
  writeSoon();
}

export function setParams(changes: ParamChange): void {
  change(changes, current.revision);
}

export function loadParams(changes: ParamChange): void {
  change(changes, current.revision + 1);
}

export function shareableLink(): string {
  return new URL(linkTo(current.path, current.params), location.href).href;
}

addEventListener("hashchange", () => {
  clearTimeout(pause);
  pause = undefined;
  knownHash = location.hash;
  publish(read(current.revision + 1));
});

// Following a link must first save the state that is still waiting, so that Back returns to it.
addEventListener(
  "click",
  (event) => {
    if (pause !== undefined && event.target instanceof Element && event.target.closest("a"))
      write();
  },
  { capture: true },
);

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useAddress(): Address {
  return useSyncExternalStore(subscribe, () => current);
}
