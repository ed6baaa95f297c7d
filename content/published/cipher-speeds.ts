/** What the papers measured for whole ciphers and modes, gathered for comparing with a browser. */
import { DES_CLOCKS_MHZ, DES_REPORT, PUBLISHED_DES_MODES } from "./des-report";
import {
  type EachWay,
  type FinalistCycles,
  finalistMegabits,
  finalistOf,
  FINALISTS_CLOCK_MHZ,
  FINALISTS_STUDY,
  RC6_ON_C64X,
} from "./finalists";
import {
  OCB_CLOCK_MHZ,
  OCB_DECRYPTION_CYCLES,
  OCB_MESSAGE_BITS,
  OCB_PAPER,
  PUBLISHED_OCB,
} from "./ocb-paper";

export const PROCESSORS = ["C6201", "C64x", "Pentium Pro"] as const;
export type Processor = (typeof PROCESSORS)[number];

export interface PublishedSpeed {
  readonly processor: Processor;
  readonly clockMhz: number;
  readonly megabits: number;
  /** Which figure it is, and of what. */
  readonly place: string;
  readonly citation: string;
  /** Where the printed figures are at odds with each other. */
  readonly remark?: string;
}

/** The finalists study timed the bare cipher. A mode's rate is that of the calls that it makes. */
const CALLS: Readonly<Record<string, { isParallel: EachWayOf<boolean>; inverts: boolean }>> = {
  ecb: { isParallel: { encrypt: true, decrypt: true }, inverts: true },
  ctr: { isParallel: { encrypt: true, decrypt: true }, inverts: false },
  cbc: { isParallel: { encrypt: false, decrypt: true }, inverts: true },
  cfb: { isParallel: { encrypt: false, decrypt: true }, inverts: false },
  ofb: { isParallel: { encrypt: false, decrypt: false }, inverts: false },
  "cbc-mac": { isParallel: { encrypt: false, decrypt: false }, inverts: false },
};

type Way = keyof EachWay;
type EachWayOf<Value> = Readonly<Record<Way, Value>>;

function finalistSpeeds(cipher: string, mode: string, direction: Way): PublishedSpeed[] {
  const [finalist, calls] = [finalistOf(cipher), CALLS[mode]];
  if (!finalist || !calls) return [];
  const way = calls.inverts ? direction : "encrypt";
  const isParallel = calls.isParallel[direction];
  const common = { clockMhz: FINALISTS_CLOCK_MHZ, citation: FINALISTS_STUDY.citation };
  const onDsp = (processor: Processor, table: string, cycles: FinalistCycles): PublishedSpeed => ({
    ...common,
    processor,
    megabits: finalistMegabits((isParallel ? cycles.multiBlock : cycles.singleBlock)[way]),
    place: `${table}, the bare cipher, ${isParallel ? "multi" : "single"}-block`,
  });
  return [
    onDsp("C6201", "Table 1", finalist),
    ...(cipher === RC6_ON_C64X.cipher ? [onDsp("C64x", "Table 3", RC6_ON_C64X)] : []),
    {
      ...common,
      processor: "Pentium Pro",
      megabits: finalist.pentiumPro[way],
      place: "Table 1, the bare cipher",
    },
  ];
}

/** TI's report times 1,024 bytes. */
const DES_MESSAGE_BITS = 8 * 1024;

export function publishedSpeeds(cipher: string, mode: string, direction: Way): PublishedSpeed[] {
  const des = PUBLISHED_DES_MODES.find((each) => each.cipher === cipher && each.chaining === mode);
  if (des) {
    const clockMhz = DES_CLOCKS_MHZ.c6201;
    const megabits = (DES_MESSAGE_BITS * clockMhz) / des[direction].c6201.cycles;
    const { citation } = DES_REPORT;
    return [{ processor: "C6201", clockMhz, megabits, place: "Tables 6 and 7", citation }];
  }
  if (cipher !== "aes" || mode !== "ocb1") return finalistSpeeds(cipher, mode, direction);
  const cycles = direction === "encrypt" ? PUBLISHED_OCB.optimised.cycles : OCB_DECRYPTION_CYCLES;
  return [
    {
      processor: "C64x",
      clockMhz: OCB_CLOCK_MHZ,
      megabits: (OCB_MESSAGE_BITS * OCB_CLOCK_MHZ) / cycles,
      place: "From its cycle counts",
      citation: OCB_PAPER.citation,
      remark: "The paper’s abstract says 308 and 311 Mbit/s, which its cycle counts do not give.",
    },
  ];
}
