/** The built-in kernels. The source of each is the `.sa` file with its id. */

export type KernelArgument = number | Int16Array | Int32Array;

export interface KernelEntry {
  readonly id: string;
  readonly title: string;
  /** One sentence. */
  readonly idea: string;
  readonly group: "start" | "des" | "textbook";
  /** For one channel on the C62x: from TI's DES report, or chapter 5 of its guide SPRU198K. */
  readonly publishedIi?: number;
  /** Numbers, and arrays to pass by address. DES kernels get theirs from the C core instead. */
  readonly example?: (channels: number) => KernelArgument[];
}

/** A repeating ramp: easy to follow by eye, with both signs. */
function samples(count: number, step: number): Int16Array {
  return Int16Array.from({ length: count }, (_, index) => step * (((index * 7) % 23) - 11));
}

const iirExample = (): KernelArgument[] => [
  samples(101, 900),
  new Int16Array(101),
  8192,
  8192,
  16384,
];

export const CATALOGUE: readonly KernelEntry[] = [
  {
    id: "starter",
    title: "Adding up",
    idea: "Four operations add up an array, and most of their time goes on waiting for the load and the branch.",
    group: "start",
    example: (channels) => [
      Int32Array.from({ length: 12 * channels }, (_, index) => index + 1),
      new Int32Array(channels),
    ],
  },
  {
    id: "des",
    title: "DES",
    idea: "One round as TI's report wrote it: a rotate, eight extracts, eight look-ups, the XORs and a swap.",
    group: "des",
    publishedIi: 16,
  },
  {
    id: "des-tree",
    title: "DES, a better XOR tree",
    idea: "Late words pass through fewer XORs, which lowers the dependency bound; but the extracts still queue for one .S unit.",
    group: "des",
  },
  {
    id: "des-swap",
    title: "DES, no swap",
    idea: "The last XOR writes the new right half itself, which takes two moves off the critical cycle.",
    group: "des",
  },
  {
    id: "des-rotate",
    title: "DES, no rotate",
    idea: "Only S1's six bits wrap round the word, so the other seven fields need not wait for a rotate.",
    group: "des",
  },
  {
    id: "dot-product",
    title: "Dot product",
    idea: "Two loads, two multiplies, two sums, a count and a branch fill all eight units in every cycle.",
    group: "textbook",
    publishedIi: 1,
    example: () => [samples(100, 3), samples(100, 5)],
  },
  {
    id: "weighted-sum",
    title: "Weighted vector sum",
    idea: "Three memory accesses need two cycles of the two .D units, however idle the others are.",
    group: "textbook",
    publishedIi: 2,
    example: () => [samples(100, 900), samples(100, 7), new Int16Array(100), 16384, 100],
  },
  {
    id: "iir-reload",
    title: "IIR filter, reloading y",
    idea: "Each output goes out to memory and back before the next can use it, which takes ten cycles.",
    group: "textbook",
    publishedIi: 10,
    example: iirExample,
  },
  {
    id: "iir",
    title: "IIR filter, y in a register",
    idea: "Keeping the last output in a register cuts the same recurrence to four cycles.",
    group: "textbook",
    publishedIi: 4,
    example: iirExample,
  },
  {
    id: "if-then-else",
    title: "If-then-else",
    idea: "Predicates replace a branch inside the loop: both arms issue, and one takes effect.",
    group: "textbook",
    publishedIi: 2,
    example: () => [samples(32, 3), 0x5a5a00ff, 1],
  },
  {
    id: "live-too-long",
    title: "Live too long",
    idea: "A value is needed after the next iteration has overwritten it, so the scheduler adds a move.",
    group: "textbook",
    publishedIi: 2,
    example: () => [samples(100, 900), samples(100, 700), 1200, 3, 5],
  },
  {
    id: "fir",
    title: "FIR filter",
    idea: "The inner of two loops is pipelined, and keeps both .D units and both multipliers busy.",
    group: "textbook",
    publishedIi: 2,
    example: () => [samples(132, 900), samples(32, 200), new Int16Array(100)],
  },
];

export interface Rung {
  readonly title: string;
  readonly idea: string;
  readonly kernel: string;
  readonly channels: number;
  readonly mode: "packed" | "overlapped";
}

function rung(title: string, kernel: string, changes: Partial<Rung> = {}): Rung {
  const idea = CATALOGUE.find(({ id }) => id === kernel)?.idea ?? "";
  return { title, idea, kernel, channels: 1, mode: "overlapped", ...changes };
}

/** DES made faster, one idea at a time. */
export const DES_LADDER: readonly Rung[] = [
  rung("Not pipelined", "des", {
    mode: "packed",
    idea: "Each round finishes before the next starts, so even the keys are waited for.",
  }),
  rung("The report's loop", "des", {
    idea: "The next round's keys load while this round finishes.",
  }),
  rung("A better XOR tree", "des-tree"),
  rung("The swap removed", "des-swap"),
  rung("The rotate off the critical path", "des-rotate"),
  rung("More channels", "des-rotate", {
    channels: 3,
    idea: "Independent blocks fill the cycles in which one block can only wait.",
  }),
];
