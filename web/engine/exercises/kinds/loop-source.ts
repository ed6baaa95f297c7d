/** Writes small loops in the shape of a chained cipher: read words, fold them into a state, store it. */
import { formatArgument } from "../../formats/arguments";
import type { Draft } from "../../formats/draft";
import { range } from "../../lists";
import type { Random } from "../../random";
import { between } from "./parts";

const TRIPS = 12;
const TABLE_SIZE = 16;
const STREAMS = ["a", "b", "c", "d", "e", "f"];

type Write = (from: string, to: string, random: Random) => string[];

/** The ways to stir one value into another. */
export const STIRS = {
  shift: (from, to, random) => [
    `${random.pick(["SHL", "SHRU"])} ${from}, ${between(random, 1, 7)}, ${to}`,
  ],
  multiply: (from, to) => [`MPY ${from}, k, ${to}`],
  xor: (from, to) => [`XOR ${from}, k, ${to}`],
  add: (from, to, random) => [`ADD ${from}, ${between(random, 1, 15)}, ${to}`],
  lookUp: (from, to) => [`AND ${from}, ${TABLE_SIZE - 1}, i`, `LDW *+table[i], ${to}`],
} satisfies Record<string, Write>;
export type Stir = keyof typeof STIRS;

export interface LoopShape {
  /** One for each word that an iteration loads: what is done to it first, if anything. */
  readonly inputs: readonly (Stir | undefined)[];
  /** What is done to the state once the words are in it. At most one may be a look-up. */
  readonly chain: readonly Stir[];
}

function bodyOf({ inputs, chain }: LoopShape, random: Random): string[] {
  const streams = STREAMS.slice(0, inputs.length);
  const lines = streams.map((stream, index) => `LDW *${stream}++, x${index}`);
  const words = inputs.map((stir, index) => {
    if (!stir) return `x${index}`;
    lines.push(...STIRS[stir](`x${index}`, `y${index}`, random));
    return `y${index}`;
  });
  const combine = (first: string, second: string, to: string): string => {
    lines.push(`${random.pick(["ADD", "XOR"])} ${first}, ${second}, ${to}`);
    return to;
  };
  const folded = words.reduce((sum, word, index) => combine(sum, word, `w${index}`));
  combine("s", folded, "t0");
  chain.forEach((stir, index) => {
    lines.push(
      ...STIRS[stir](`t${index}`, index === chain.length - 1 ? "s" : `t${index + 1}`, random),
    );
  });
  return [...lines, "STW s, *out++", "SUB n, 1, n", "[n] B next"];
}

/** The loop, with arguments to run it on. */
export function writeLoop(shape: LoopShape, random: Random): Draft {
  const body = bodyOf(shape, random);
  const names = new Set(body.join(" ").match(/\b[a-z]\w*/g));
  const words = (count: number): string =>
    formatArgument(Int32Array.from(range(count), () => random.below(256)));
  const values = Object.entries({
    ...Object.fromEntries(STREAMS.map((stream) => [stream, words(TRIPS)])),
    table: words(TABLE_SIZE),
    out: formatArgument(new Int32Array(TRIPS)),
    k: formatArgument(between(random, 3, 99)),
  }).filter(([name]) => names.has(name));
  const parameters = values.map(([name]) => name);
  const registers = [...names].filter((name) => name !== "next" && !parameters.includes(name));
  const indented = (line: string): string => `        ${line}`;
  const source = [
    indented(".global stir"),
    `stir:   .cproc ${parameters.join(", ")}`,
    ...[".no_mdep", `.reg ${registers.join(", ")}`, "ZERO s", `MVK ${TRIPS}, n`].map(indented),
    "next:",
    ...[...body, ".endproc"].map(indented),
  ];
  return { source: `${source.join("\n")}\n`, arguments: Object.fromEntries(values) };
}
