import { useSyncExternalStore } from "react";

/** The width, in its own units, of a chart that is laid out for a phone. */
export const NARROW_WIDTH = 400;

const PHONE = "(width < 600px)";

function subscribe(onChange: () => void): () => void {
  const query = matchMedia(PHONE);
  query.addEventListener("change", onChange);
  return () => query.removeEventListener("change", onChange);
}

/** Whether a chart should take its narrow layout, which fits a phone without scrolling sideways. */
export function useNarrow(): boolean {
  return useSyncExternalStore(subscribe, () => matchMedia(PHONE).matches);
}
