import { createDecipheriv } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runMacForgery } from "../../../web/engine/experiments/mac-forgery";
import { recoverBlock, runPaddingOracle } from "../../../web/engine/experiments/padding-oracle";
import { runPredictableIv } from "../../../web/engine/experiments/predictable-iv";
import { bulk, traced } from "../crypto/cores";
import { aes, bytes, des, hex, openssl, text } from "./example";

test("a foreseen IV confirms the right guess and no other, and a fresh one confirms none", () => {
  const message = fc.uint8Array({ minLength: 1, maxLength: 40 });
  fc.assert(
    fc.property(fc.constantFrom(des, aes), message, fc.nat(), (keying, message, place) => {
      const byte = place % message.length;
      const { trials, cured } = runPredictableIv(bulk, { ...keying, message }, byte);
      const confirmed = trials.filter(({ matches }) => matches);
      expect(confirmed.map(({ guess }) => guess[byte % keying.iv.length])).toEqual([message[byte]]);
      expect(cured.matches).toBe(false);
    }),
    { seed: 4, numRuns: 20 },
  );
});

test("every block of the example is read through its padding, and a tag stops that", () => {
  const stories = [0, 1, 2, 3, 4].map((block) => runPaddingOracle(bulk, des, block));
  expect(stories.map(({ plaintext }) => text(plaintext)).join("")).toBe(
    text(des.message) + "\x05".repeat(5),
  );
  expect(stories[0].acceptedWithTag).toBe(0);
});

test("the search is not misled by a block that ends in 02 02 first, with OpenSSL as receiver", () => {
  const decrypted = bytes("fourteen bytes\x02\x02");
  const block = openssl("ecb", aes.key, null, decrypted);
  const oracle = (previous, data) => {
    const receiver = createDecipheriv("aes-128-cbc", aes.key, previous);
    receiver.update(data);
    try {
      return Boolean(receiver.final());
    } catch {
      return false;
    }
  };
  expect(recoverBlock(oracle, block).decrypted).toEqual(decrypted);
});

test("a receiver that never accepts gives nothing away", () => {
  expect(recoverBlock(() => false, new Uint8Array(8)).found).toEqual([]);
});

test("OpenSSL's CBC gives the forged message the honest one's tag", () => {
  const { forged, honest, accepted } = runMacForgery(traced, aes, false);
  expect(forged).toHaveLength(96);
  const tag = openssl("cbc", aes.key, new Uint8Array(16), forged).subarray(-16);
  expect([hex(tag), accepted]).toEqual([hex(honest.output), true]);
});

test.each([1, 8, 35, 256])("the length block stops the forgery on %i bytes", (length) => {
  const setup = { ...des, message: new Uint8Array(length).fill(7) };
  expect([false, true].map((cure) => runMacForgery(traced, setup, cure).accepted)).toEqual([
    true,
    false,
  ]);
});
