/** Every platform of the five papers in one unit. Each rate is printed, or follows from printed cycles and clocks. */
import { ALPHA_21264, BUILT_DESIGNS, HIFN_7751, THESIS_CIPHERS } from "./cryptomaniac";
import { CHIPS, NETWORK_PROCESSORS } from "./des-hardware";
import { PUBLISHED_DES_MODES } from "./des-report";
import { finalistMegabits, finalistOf, RC6_ON_C64X } from "./finalists";
import { OCB_CLOCK_MHZ, PUBLISHED_OCB } from "./ocb-paper";

export interface Platform {
  readonly name: string;
  readonly cipher: string;
  readonly kind: "software" | "cipher processor" | "fixed hardware";
  readonly megabits: number;
  readonly watts?: number;
}

const OCB_BITS = 8 * 1600;
const desEcb = PUBLISHED_DES_MODES.filter(
  ({ cipher, chaining }) => cipher === "des" && chaining === "ecb",
);
const finalist = [finalistOf("aes")].filter((each) => each !== undefined);
const rijndael = THESIS_CIPHERS.filter(({ cipher }) => cipher === "aes");
const software = (name: string, cipher: string, megabits: number, watts?: number): Platform => ({
  name,
  cipher,
  kind: "software",
  megabits,
  watts,
});

export const PLATFORMS: readonly Platform[] = [
  ...desEcb.flatMap(({ encrypt }) => [
    software("C6201", "DES", encrypt.c6201.megabits),
    software("C6211", "DES", encrypt.c6211.megabits),
  ]),
  ...finalist.flatMap(({ multiBlock, pentiumPro }) => [
    software("C6201", "AES", finalistMegabits(multiBlock.encrypt)),
    software("Pentium Pro", "AES", pentiumPro.encrypt),
  ]),
  software("C64x at 200 MHz", "RC6", finalistMegabits(RC6_ON_C64X.multiBlock.encrypt)),
  software("C6416", "AES-OCB", (OCB_BITS * OCB_CLOCK_MHZ) / PUBLISHED_OCB.optimised.cycles),
  ...NETWORK_PROCESSORS.map(({ name, engines, des, watts }) =>
    software(`${name} × ${engines}`, "DES", des, watts),
  ),
  ...rijndael.flatMap(({ blockBytes, rounds, alpha, cycles }): Platform[] => [
    software(
      "Alpha 21264",
      "AES",
      (8 * blockBytes * ALPHA_21264.megahertz) / (rounds * alpha),
      ALPHA_21264.watts,
    ),
    ...BUILT_DESIGNS.map(({ name, nanoseconds, milliwatts }): Platform => ({
      name: `CryptoManiac ${name}`,
      cipher: "AES",
      kind: "cipher processor",
      megabits: (8000 * blockBytes) / (rounds * cycles[name] * nanoseconds),
      watts: milliwatts / 1000,
    })),
  ]),
  {
    name: "HiFn 7751",
    cipher: "3DES",
    kind: "fixed hardware",
    megabits: 8 * HIFN_7751.tripleDesMegabytesPerSecond,
  },
  ...CHIPS.map(({ name, routed }): Platform => ({
    name: `${name} chip`,
    cipher: "DES",
    kind: "fixed hardware",
    megabits: 1000 * routed.gigabits,
    watts: routed.milliwatts / 1000,
  })),
];
