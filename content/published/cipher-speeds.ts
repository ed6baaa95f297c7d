/** What the papers measured for whole ciphers and modes, gathered for comparing with a browser. */
import { DES_REPORT } from "./des-report";
import {
  type EachWay,
  type FinalistCycles,
  finalistMegabits,
  finalistOf,
  FINALISTS_CLOCK_MHZ,
  FINALISTS_STUDY,
  RC6_ON_C64X,
} from "./finalists";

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

/** Table 6 of TI's report: cycles for 1,024 bytes on a C6201 at 200 MHz. */
const DES_CYCLES: Readonly<Record<string, EachWay>> = {
  "des ecb": { encrypt: 31_266, decrypt: 30_958 },
  "des cbc": { encrypt: 52_687, decrypt: 53_466 },
  "3des ecb": { encrypt: 73_589, decrypt: 71_268 },
  "3des cbc": { encrypt: 136_666, decrypt: 136_762 },
};

/** The OCB paper's optimised code: cycles for 12,800 bits on a C6416 at 1 GHz. */
const OCB_CYCLES: EachWay = { encrypt: 31_890, decrypt: 31_557 };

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

export function publishedSpeeds(cipher: string, mode: string, direction: Way): PublishedSpeed[] {
  const desCycles = DES_CYCLES[`${cipher} ${mode}`];
  if (desCycles) {
    const megabits = (8192 * 200) / desCycles[direction];
    const { citation } = DES_REPORT;
    return [{ processor: "C6201", clockMhz: 200, megabits, place: "Tables 6 and 7", citation }];
  }
  if (cipher !== "aes" || mode !== "ocb1") return finalistSpeeds(cipher, mode, direction);
  return [
    {
      processor: "C64x",
      clockMhz: 1000,
      megabits: (12_800 * 1000) / OCB_CYCLES[direction],
      place: "From its cycle counts",
      citation:
        "H.-W. Kim, S.-H. Kim, S. Kang and T. Chang, Fast Implementation of a 128bit AES Block " +
        "Cipher Algorithm OCB Mode Using a High Performance DSP, 2008",
      remark: "The paper’s abstract says 308 and 311 Mbit/s, which its cycle counts do not give.",
    },
  ];
}
