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

export const DES_CLOCKS_MHZ = { c6201: 200, c6211: 150 } as const;

type EachWay<Value> = Readonly<Record<"encrypt" | "decrypt", Value>>;

/** One direction of one case, on 1,024 bytes for each chain. */
export interface PublishedModeRun {
  /** Table 8: TI's simulator without stalls. */
  readonly idealCycles: number;
  /** Cycles from Tables 6 and 4, Mbit/s from Tables 7 and 5, and percentages from Table 8. */
  readonly c6201: PublishedChipRun;
  readonly c6211: PublishedChipRun;
}

export interface PublishedChipRun {
  readonly cycles: number;
  readonly megabits: number;
  readonly efficiency: number;
}

export interface PublishedMode extends EachWay<PublishedModeRun> {
  readonly cipher: "des" | "3des";
  readonly chaining: "ecb" | "cbc" | "cbc3";
  /** Table 5: the mode, block and core routines, and the 2,048 bytes of tables. */
  readonly totalBytes: number;
}

type ChipRow = readonly [cycles: number, megabits: number, efficiency: number];

const chipRun = ([cycles, megabits, efficiency]: ChipRow) => ({ cycles, megabits, efficiency });
const modeRun = (idealCycles: number, c6201: ChipRow, c6211: ChipRow): PublishedModeRun => ({
  idealCycles,
  c6201: chipRun(c6201),
  c6211: chipRun(c6211),
});

export const PUBLISHED_DES_MODES: readonly PublishedMode[] = [
  {
    cipher: "des",
    chaining: "ecb",
    totalBytes: 6528,
    encrypt: modeRun(27_625, [31_266, 52.4, 88], [31_644, 38.8, 87]),
    decrypt: modeRun(27_664, [30_958, 52.9, 89], [31_722, 38.7, 87]),
  },
  {
    cipher: "des",
    chaining: "cbc",
    totalBytes: 3584,
    encrypt: modeRun(48_529, [52_687, 31.1, 92], [52_540, 23.4, 92]),
    decrypt: modeRun(49_342, [53_466, 30.6, 92], [51_576, 23.84, 96]),
  },
  {
    cipher: "des",
    chaining: "cbc3",
    totalBytes: 7296,
    encrypt: modeRun(83_485, [93_828, 52.4, 89], [96_068, 38.4, 87]),
    decrypt: modeRun(90_788, [100_301, 49.0, 90], [105_836, 34.8, 86]),
  },
  {
    cipher: "3des",
    chaining: "ecb",
    totalBytes: 7136,
    encrypt: modeRun(64_502, [73_589, 22.3, 88], [68_884, 17.8, 94]),
    decrypt: modeRun(62_180, [71_268, 23.0, 87], [68_770, 17.8, 91]),
  },
  {
    cipher: "3des",
    chaining: "cbc",
    totalBytes: 4032,
    encrypt: modeRun(123_971, [136_666, 12.0, 91], [133_611, 9.2, 93]),
    decrypt: modeRun(124_422, [136_762, 12.0, 91], [129_680, 9.4, 96]),
  },
  {
    cipher: "3des",
    chaining: "cbc3",
    totalBytes: 8672,
    encrypt: modeRun(195_013, [210_369, 23.4, 93], [209_544, 17.6, 93]),
    decrypt: modeRun(195_103, [211_822, 23.2, 92], [220_499, 16.7, 89]),
  },
];

/** Table 3: one call of a block routine, IP and FP included, timed on a C6211. */
export const PUBLISHED_DES_BLOCKS = [
  { cipher: "des", channels: 1, cycles: 380 },
  { cipher: "des", channels: 3, cycles: 806 },
  { cipher: "3des", channels: 1, cycles: 1056 },
  { cipher: "3des", channels: 3, cycles: 1713 },
] as const;

/** Section 2.4: the C6211's efficiency, in percent, before the routines were placed side by side. */
export const THRASHING_EFFICIENCY = 66;
