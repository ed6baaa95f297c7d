import { useSyncExternalStore } from "react";

let query: MediaQueryList | undefined;

/** The style sheets stack a lab's parts under the same width. */
const narrowQuery = (): MediaQueryList => (query ??= matchMedia("(width < 1000px)"));

function subscribe(onChange: () => void): () => void {
  narrowQuery().addEventListener("change", onChange);
  return () => narrowQuery().removeEventListener("change", onChange);
}

/** Whether the window is too narrow for a figure and its explanation to stand side by side. */
export function useIsNarrow(): boolean {
  return useSyncExternalStore(subscribe, () => narrowQuery().matches);
}
