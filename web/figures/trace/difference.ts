/** A second run with one bit flipped, laid over whatever figures show the first. */
import { createContext, use } from "react";
import type { Difference } from "../../engine/avalanche/states";

export const DifferenceContext = createContext<Difference>(() => 0n);

export function useDifference(): Difference {
  return use(DifferenceContext);
}
