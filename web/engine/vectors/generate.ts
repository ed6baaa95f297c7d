/** A .rsp file from a seed, for an autograder. The same settings always give the same file. */
import type { Direction } from "../crypto/catalogue";
import { alternatives, checkKey } from "../crypto/checks";
import type { Core } from "../crypto/core";
import { crypt } from "../crypto/crypt";
import { InputError } from "../errors";
import { formatBytes, toHex } from "../formats/bytes";
import { range } from "../lists";
import { cipherTitle } from "../crypto/titles";
import { type ChainStart, hasChain, nistChain, runChain } from "./chains";
import { counterAfter } from "./check";

export interface Recipe {
  readonly cipher: string;
  readonly mode: string;
  readonly seed: number;
  /** Records in each direction. */
  readonly count: number;
  /** In bytes. */
  readonly keySize?: number;
  readonly isMonteCarlo?: boolean;
  /** Leaves the answers out, as NIST's .req files do. */
  readonly questionsOnly?: boolean;
}

/** Raise it with any change to what a seed gives, since instructors keep seeds rather than files. */
export const GENERATOR_VERSION = 1;
export const MAX_SEED = 2 ** 32 - 1;
export const MAX_GENERATED_RECORDS = 50_000;
export const MAX_GENERATED_CHAINS = 400;

/** Messages run from one piece to this many, and round again. */
const LONGEST_MESSAGE = 10;
const OCB3_NONCE_SIZE = 12;
const SEED_KEY_SIZE = 16;

export function usualKeySize(core: Core, cipher: string): number {
  const { keySizes } = core.cipher(cipher);
  return cipher !== "3des" && keySizes.includes(16) ? 16 : Math.max(...keySizes);
}

/** AES in counter mode, with the seed for its key. */
function randomBytesFrom(core: Core, seed: number): (size: number) => Uint8Array {
  const key = counterAfter(new Uint8Array(SEED_KEY_SIZE), seed);
  let blocksUsed = 0;
  return (size) => {
    const iv = counterAfter(new Uint8Array(SEED_KEY_SIZE), blocksUsed);
    blocksUsed += Math.ceil(size / SEED_KEY_SIZE);
    return crypt(core, { cipher: "aes", mode: "ctr", key, iv, data: new Uint8Array(size) }).output;
  };
}

function checkRecipe(core: Core, { cipher, mode, count, isMonteCarlo }: Recipe): void {
  if (!core.mode(mode).fits(core.cipher(cipher))) {
    const fitting = core.modes.filter((each) => each.fits(core.cipher(cipher)));
    const names = alternatives(fitting.map(({ name }) => name));
    throw new InputError(`${cipherTitle(cipher)} cannot run in ${mode}. Choose ${names}.`);
  }
  if (isMonteCarlo && !hasChain(mode)) {
    throw new InputError(`There is no Monte Carlo test for ${mode}. Choose ECB, CBC, CFB or OFB.`);
  }
  const most = isMonteCarlo ? MAX_GENERATED_CHAINS : MAX_GENERATED_RECORDS;
  if (!Number.isInteger(count) || count < 1 || count > most) {
    throw new InputError(`The number of records must be from 1 to ${most.toLocaleString("en")}.`);
  }
}

interface Sample extends ChainStart {
  readonly ad?: Uint8Array;
  readonly output: Uint8Array;
  /** For CFB1, whose messages are counted in bits. */
  readonly bits: number;
}

function samplesOf(
  core: Core,
  recipe: Recipe,
  direction: Direction,
  random: (size: number) => Uint8Array,
): Sample[] {
  const { cipher, mode, count, keySize = usualKeySize(core, cipher) } = recipe;
  const { blockSize, isStream } = core.cipher(cipher);
  const { takesAd, wholeBlocks } = core.mode(mode);
  const ivSize =
    mode === "ocb3" ? OCB3_NONCE_SIZE : Math.max(...core.mode(mode).ivSizes(blockSize));
  const withParity = (byte: number): number => (core.c.des_parity_is_odd(byte) ? byte : byte ^ 1);

  function draw(pieces: number): ChainStart {
    const key = cipher.endsWith("des") ? random(keySize).map(withParity) : random(keySize);
    checkKey(core.cipher(cipher), key);
    // Where a mode allows it, most messages end inside a block, which is where programs go wrong.
    const ragged = wholeBlocks ? 0 : pieces - 1;
    const sizes: Partial<Record<string, number>> = { cfb1: Math.ceil(pieces / 8), cfb8: pieces };
    const size = sizes[mode] ?? pieces * (isStream ? 16 : blockSize) - ragged;
    const iv = ivSize > 0 ? random(ivSize) : undefined;
    return { cipher, mode, direction, key, iv, data: random(size) };
  }

  let next: ChainStart | undefined;
  return range(count).map((index) => {
    if (recipe.isMonteCarlo) {
      const start = next ?? draw(1);
      const result = runChain(core, nistChain(core, cipher), start);
      next = result.next;
      return { ...start, output: result.output, bits: 1 };
    }
    const pieces = (index % LONGEST_MESSAGE) + 1;
    const start = {
      ...draw(pieces),
      ad: takesAd ? random(5 * (index % 7)) : undefined,
      bits: pieces,
    };
    // A ciphertext to decrypt is made by encrypting, so that its tag is right.
    const { output } = crypt(core, { ...start, direction: "encrypt" });
    return direction === "encrypt"
      ? { ...start, output }
      : { ...start, data: output, output: start.data };
  });
}

function linesOf(sample: Sample, index: number, questionsOnly = false): string[] {
  const { mode, direction, key, iv, ad, data, output, bits } = sample;
  const message = (bytes: Uint8Array): string | undefined =>
    mode === "cfb1"
      ? formatBytes(bytes, "binary")?.replaceAll(" ", "").slice(0, bits)
      : toHex(bytes);
  const names = ["PLAINTEXT", mode === "cbc-mac" ? "TAG" : "CIPHERTEXT"];
  if (direction === "decrypt") names.reverse();
  // NIST gives 3DES its three keys apart.
  const keys =
    sample.cipher === "3des"
      ? range(3).map((part) => {
          const start = (8 * part) % key.length;
          return `KEY${part + 1} = ${toHex(key.subarray(start, start + 8))}`;
        })
      : [`KEY = ${toHex(key)}`];
  return [
    `COUNT = ${index}`,
    ...keys,
    ...(iv ? [`${mode.startsWith("ocb") ? "NONCE" : "IV"} = ${toHex(iv)}`] : []),
    ...(ad ? [`AAD = ${toHex(ad)}`.trimEnd()] : []),
    `${names[0]} = ${message(data)}`,
    ...(questionsOnly ? [] : [`${names[1]} = ${message(output)}`]),
    "",
  ];
}

export function generateRsp(core: Core, given: Recipe): string {
  const recipe = {
    ...given,
    cipher: core.cipher(given.cipher).name,
    mode: core.mode(given.mode).name,
  };
  checkRecipe(core, recipe);
  const random = randomBytesFrom(core, recipe.seed);
  const directions: Direction[] = core.mode(recipe.mode).tagOnly
    ? ["encrypt"]
    : ["encrypt", "decrypt"];
  return [
    `# Made by Cipherscope, generator version ${GENERATOR_VERSION}, from the seed ${recipe.seed}`,
    `# Algorithm: ${cipherTitle(recipe.cipher)}`,
    `# Mode: ${recipe.mode.toUpperCase()}`,
    recipe.isMonteCarlo ? "# Monte Carlo Test" : "# Known Answer Test",
    "",
    ...directions.flatMap((direction) => [
      `[${direction.toUpperCase()}]`,
      "",
      ...samplesOf(core, recipe, direction, random).flatMap((sample, index) =>
        linesOf(sample, index, recipe.questionsOnly),
      ),
    ]),
  ].join("\n");
}
