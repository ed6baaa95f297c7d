export interface Puzzle {
  /** A built-in kernel, and the value of `puzzle` in a link. */
  readonly kernel: string;
  readonly title: string;
  /** An ii with room to spare, to start on. */
  readonly openingIi: number;
  readonly advice: string;
}

export const PUZZLES = [
  {
    kernel: "starter",
    title: "1 · Four operations",
    openingIi: 3,
    advice:
      "A load’s word arrives five cycles after it starts, and later iterations fill the wait. Where they overlap, the counter gets a predicate, so that it stops at zero.",
  },
  {
    kernel: "iir",
    title: "2 · A recurrence",
    openingIi: 5,
    advice: "Each output feeds the next one. Keep that chain tight, and fit the rest round it.",
  },
  {
    kernel: "weighted-sum",
    title: "3 · Scarce units",
    openingIi: 3,
    advice: "Only the two .D units reach memory, and here three operations need them.",
  },
  {
    kernel: "dot-product",
    title: "4 · All eight units",
    openingIi: 2,
    advice:
      "A unit writes to its own side, and only one value a cycle crosses each way. At ii = 1 no unit is spare.",
  },
  {
    kernel: "des",
    title: "5 · The DES round",
    openingIi: 18,
    advice:
      "The chain through w is the critical one. Give it the units first, and run the even S-boxes on the other side.",
  },
] as const satisfies readonly Puzzle[];
