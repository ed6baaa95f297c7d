/** Figures from TI's report on DES. Nothing here is computed, and no model is tuned to it. */

export const DES_REPORT = {
  short: "TI’s report",
  citation:
    "R. S. Preissig, Data Encryption Standard (DES) Implementation on the TMS320C6000, " +
    "Texas Instruments application report, 2000",
} as const;

/** What TI's compiler printed for one version of the loop, and what the function cost on a chip. */
export interface PublishedLoop {
  readonly channels: number;
  /** Where the report prints the feedback. */
  readonly figure: string;
  readonly ii: number;
  readonly iterationsInParallel: number;
  readonly failedIis: readonly number[];
  readonly trip: number;
  readonly dependency: number;
  readonly unpartitioned: number;
  readonly partitioned: number;
  /** The resource table: side A, then side B. */
  readonly partition: Readonly<Record<string, readonly [number, number]>>;
  /** Table 3: one call of the sixteen rounds, timed on a C6211 with its caches. */
  readonly measuredCycles: number;
  /** Where the printed figures are at odds with each other. */
  readonly remark?: string;
}

export const PUBLISHED_DES_LOOPS: readonly PublishedLoop[] = [
  {
    channels: 1,
    figure: "Figure 4",
    ii: 16,
    iterationsInParallel: 2,
    failedIis: [15],
    trip: 16,
    dependency: 15,
    unpartitioned: 6,
    partitioned: 7,
    partition: {
      L: [0, 0],
      S: [5, 6],
      D: [6, 4],
      M: [0, 0],
      X: [1, 4],
      T: [6, 4],
      longRead: [0, 0],
      longWrite: [0, 0],
      LS: [6, 7],
      LSD: [1, 1],
      boundLS: [6, 7],
      boundLSD: [6, 6],
    },
    measuredCycles: 304,
  },
  {
    channels: 3,
    figure: "Figure 6",
    ii: 21,
    iterationsInParallel: 3,
    failedIis: [18, 19, 20],
    trip: 16,
    dependency: 15,
    unpartitioned: 17,
    partitioned: 18,
    partition: {
      L: [0, 0],
      S: [16, 15],
      D: [14, 16],
      M: [0, 0],
      X: [8, 8],
      T: [16, 14],
      longRead: [0, 0],
      longWrite: [0, 0],
      LS: [20, 19],
      LSD: [2, 1],
      boundLS: [18, 17],
      boundLSD: [18, 17],
    },
    measuredCycles: 522,
    remark:
      "The report prints an unpartitioned bound of 17, but its 103 operations on six units " +
      "need 18. Its partitioned bound is read from the starred rows.",
  },
];

export function publishedDesLoop(channels: number): PublishedLoop | undefined {
  return PUBLISHED_DES_LOOPS.find((loop) => loop.channels === channels);
}
