/** Figures from the paper on DES in hardware. Nothing here is simulated. */

export const HARDWARE_PAPER = {
  short: "the hardware paper",
  citation:
    "C. Manifavas, I. Papaefstathiou and C. Sotiriou, Efficient Hardware Implementations for the DES Family",
} as const;

export interface ChipFigures {
  /** For one block. */
  readonly nanoseconds: number;
  readonly gigabits: number;
  readonly milliwatts: number;
  readonly squareMillimetres: number;
}

export interface Chip {
  readonly name: string;
  readonly stages: number;
  readonly synthesised: ChipFigures;
  readonly routed: ChipFigures;
}

const figures = (
  nanoseconds: number,
  gigabits: number,
  milliwatts: number,
  squareMillimetres: number,
): ChipFigures => ({ nanoseconds, gigabits, milliwatts, squareMillimetres });

/** Its Tables 8 and 9: a 0.18 µm process, before and after place-and-route. */
export const CHIPS: readonly Chip[] = [
  {
    name: "Iterative",
    stages: 1,
    synthesised: figures(65.6, 0.97, 31.74, 0.037),
    routed: figures(70.4, 0.91, 12.55, 0.052),
  },
  {
    name: "Pipelined",
    stages: 16,
    synthesised: figures(28.8, 35.7, 661.69, 0.595),
    routed: figures(41.6, 24.6, 553.3, 0.842),
  },
  {
    name: "Low-power pipeline",
    stages: 16,
    synthesised: figures(27.28, 32.27, 331.4, 0.675),
    routed: figures(49.2, 21.46, 412.1, 0.912),
  },
];

/** What the paper says the low-power design gains in throughput per watt, in per cent. */
export const CLAIMED_EFFICIENCY_GAIN = 30;

/** Its Tables 1, 3, 5 and 7: Mbit/s when encrypting the first block, and the core's power. */
export const NETWORK_PROCESSORS = [
  { name: "IXP1200", engines: 1, des: 3.74, aes: 5.98, watts: 1.8 },
  { name: "IXP1200", engines: 6, des: 20.23, aes: 32.43, watts: 3.2 },
  { name: "IXP2400", engines: 8, des: 72.22, aes: 112.09, watts: undefined },
] as const;
