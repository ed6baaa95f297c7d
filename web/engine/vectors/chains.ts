/** Monte Carlo tests: which chain each suite runs, and how one record leads to the next. */
import { at } from "../checked";
import type { Direction } from "../crypto/catalogue";
import { checkSize } from "../crypto/checks";
import type { Core } from "../crypto/core";
import { equalBytes } from "../formats/bytes";
import { joinBytes, NO_BYTES, Skip } from "./vector";

export interface Chain {
  readonly suite: "aesvs" | "tdes" | "submission";
  readonly steps: number;
  /** How many chains run end to end, each with a new key. The default is one. */
  readonly records?: number;
}

export const CHAINS = {
  aesvs: { suite: "aesvs", steps: 1000 },
  tdes: { suite: "tdes", steps: 10_000 },
  submission: { suite: "submission", steps: 10_000 },
} as const satisfies Record<string, Chain>;

/** NIST has a suite for each block size. */
export function nistChain(core: Core, cipher: string): Chain {
  return core.cipher(cipher).blockSize === 8 ? CHAINS.tdes : CHAINS.aesvs;
}

export interface ChainStart {
  readonly cipher: string;
  readonly mode: string;
  readonly direction: Direction;
  readonly key: Uint8Array;
  readonly iv?: Uint8Array;
  /** One segment. CFB1's bit is the top bit of a byte. */
  readonly data: Uint8Array;
}

// Both in the order of their enums in wasm/monte_carlo.c.
const CHAIN_MODES = ["ecb", "cbc", "cfb", "ofb"];
const RULES = ["output", "queue", "pad", "register"] as const;

const SHORT_SEGMENTS: Partial<Record<string, number>> = { cfb1: 1, cfb8: 8 };
const BLOCK_ROOM = 16;
const TAIL_SIZE = 32;
const DES_KEY_SIZE = 8;

export function hasChain(mode: string): boolean {
  return CHAIN_MODES.includes(mode) || mode in SHORT_SEGMENTS;
}

function ruleOf({ suite }: Chain, { mode, direction }: ChainStart): (typeof RULES)[number] {
  if (mode === "ecb") return "output";
  if (suite === "aesvs") return "queue";
  if (mode === "ofb") return "register";
  if (direction === "encrypt") return "queue";
  return mode === "cbc" ? "output" : "pad";
}

const xor = (first: Uint8Array, second: Uint8Array): Uint8Array =>
  first.map((byte, index) => byte ^ (second[index] ?? 0));

/** Keys that were equal stay equal, so each DES key takes its own block of the tail, or the first's. */
function nextDesKeys(core: Core, key: Uint8Array, tail: Uint8Array): Uint8Array {
  const parts: Uint8Array[] = [];
  for (let start = 0; start < key.length; start += DES_KEY_SIZE) {
    const part = key.subarray(start, start + DES_KEY_SIZE);
    const end = TAIL_SIZE - (equalBytes(part, key.subarray(0, DES_KEY_SIZE)) ? 0 : start);
    parts.push(xor(part, tail.subarray(end - DES_KEY_SIZE, end)));
  }
  return joinBytes(...parts).map((byte) => (core.c.des_parity_is_odd(byte) ? byte : byte ^ 1));
}

/** One record's chain: its answer, and how the next record starts. */
export function runChain(
  core: Core,
  chain: Chain,
  start: ChainStart,
): { output: Uint8Array; next: ChainStart } {
  const { cipher, mode, key, iv = NO_BYTES, data } = start;
  if (!hasChain(mode)) throw new Skip(`There is no Monte Carlo test for ${mode.toUpperCase()}.`);
  const { blockSize } = core.cipher(cipher);
  const bits = SHORT_SEGMENTS[mode] ?? 8 * blockSize;
  checkSize("input", data, "a Monte Carlo chain", [Math.ceil(bits / 8)]);
  checkSize("IV", iv, mode.toUpperCase(), [mode === "ecb" ? 0 : blockSize]);

  const link = core.memory.scoped(() => {
    const { descriptor, keys } = core.setKey(start);
    const fields = new Uint8Array(3 * BLOCK_ROOM + TAIL_SIZE);
    fields.set(data);
    fields.set(iv, BLOCK_ROOM);
    const pointer = core.memory.write(fields);
    core.c.monte_carlo_run(
      descriptor,
      keys,
      CHAIN_MODES.indexOf(mode.slice(0, 3)),
      bits,
      start.direction === "decrypt",
      RULES.indexOf(ruleOf(chain, start)),
      chain.steps,
      pointer,
    );
    return core.memory.readBytes(pointer, fields.length);
  });

  const segmentAt = (place: number): Uint8Array =>
    bits === 1 ? Uint8Array.of(at(link, place) & 0x80) : link.slice(place, place + data.length);
  const tail = link.subarray(-TAIL_SIZE);
  const nextIv = chain.suite === "aesvs" ? tail.slice(-blockSize) : link.slice(BLOCK_ROOM);
  const isTdesOfb = chain.suite === "tdes" && mode === "ofb";
  return {
    output: segmentAt(2 * BLOCK_ROOM),
    next: {
      ...start,
      key: cipher.endsWith("des")
        ? nextDesKeys(core, key, tail)
        : xor(key, tail.slice(-key.length)),
      iv: mode === "ecb" ? undefined : nextIv.slice(0, blockSize),
      data: isTdesOfb ? xor(segmentAt(0), data) : segmentAt(0),
    },
  };
}

/** The answer of the chain's last record. */
export function chainOutput(core: Core, chain: Chain, start: ChainStart): Uint8Array {
  let result = runChain(core, chain, start);
  for (let record = 1; record < (chain.records ?? 1); record++) {
    result = runChain(core, chain, result.next);
  }
  return result.output;
}
