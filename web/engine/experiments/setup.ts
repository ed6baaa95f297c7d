// What the experiments share: one key and IV, fitted to whichever mode is asked for.
import type { Core } from "../crypto/core";
import { crypt, type ModeRequest } from "../crypto/crypt";
import { range } from "../lists";

export interface Keying {
  readonly cipher: string;
  readonly key: Uint8Array;
  /** One block. A mode that wants less takes the start of it. */
  readonly iv: Uint8Array;
}

export interface Setup extends Keying {
  readonly message: Uint8Array;
}

/** In bytes: the size that RFC 7253 recommends. */
const USUAL_NONCE_SIZE = 12;
const SEGMENT_BITS: Partial<Record<string, number>> = { cfb1: 1, cfb8: 8 };

/** The bits that one cipher call deals with, for a mode that takes less than a block at a time. */
export function segmentBitsOf(mode: string): number | undefined {
  return SEGMENT_BITS[mode];
}

/** Padding is added only where the mode cannot do without it. */
export function requestFor(core: Core, keying: Keying, mode: string): Omit<ModeRequest, "data"> {
  const { cipher, key, iv } = keying;
  const { ivSizes, wholeBlocks } = core.mode(mode);
  const [size, ...others] = ivSizes(iv.length);
  return {
    cipher,
    key,
    mode,
    iv: iv.subarray(0, others.length > 0 ? USUAL_NONCE_SIZE : size),
    padding: wholeBlocks ? "pkcs7" : "none",
  };
}

/** The ciphertext, followed by its tag if the mode has one. */
export function encrypt(core: Core, keying: Keying, mode: string, data: Uint8Array): Uint8Array {
  return crypt(core, { ...requestFor(core, keying, mode), data }).output;
}

/** The message with its padding, as the C adds it. */
export function padded(core: Core, setup: Setup): Uint8Array {
  const data = encrypt(core, setup, "ecb", setup.message);
  const request = requestFor(core, setup, "ecb");
  return crypt(core, { ...request, data, direction: "decrypt", padding: "none" }).output;
}

/** As long as the shorter of the two. */
export function xor(a: Uint8Array, b: Uint8Array): Uint8Array {
  return a.subarray(0, b.length).map((byte, index) => byte ^ (b[index] ?? 0));
}

export function join(...parts: readonly Uint8Array[]): Uint8Array {
  return Uint8Array.from(parts.flatMap((part) => [...part]));
}

export function equal(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

/** The last may be short. */
export function blocksOf(bytes: Uint8Array, size: number): Uint8Array[] {
  return range(Math.ceil(bytes.length / size)).map((block) =>
    bytes.subarray(block * size, (block + 1) * size),
  );
}

/** A block that holds `value` as a big-endian number. */
export function numberBlock(value: number, size: number): Uint8Array {
  const block = new Uint8Array(size);
  new DataView(block.buffer).setUint32(size - Uint32Array.BYTES_PER_ELEMENT, value);
  return block;
}

export function withByte(bytes: Uint8Array, place: number, value: number): Uint8Array {
  return bytes.map((byte, index) => (index === place ? value : byte));
}
