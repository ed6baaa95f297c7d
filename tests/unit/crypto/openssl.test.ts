import fc from "fast-check";
import { createCipheriv } from "node:crypto";
import { describe, expect, test } from "vitest";
import { crypt, traceMode } from "../../../web/engine/crypto/crypt";
import { toHex } from "../../../web/engine/formats/bytes";
import { range } from "../../../web/engine/lists";
import { bulk, traced } from "./cores";

const bytes = (size) => fc.uint8Array({ minLength: size, maxLength: size });

/** OpenSSL keeps single DES in its legacy provider, so both kinds run as three-key 3DES. */
function openssl({ cipher, mode, key, iv, ad, tagSize, padding, data }) {
  const isAes = cipher === "aes";
  const family = isAes ? `aes-${8 * key.length}` : "des-ede3";
  const fullKey = isAes ? key : Buffer.concat([key, key, key]).subarray(0, 24);
  const name = `${family}-${mode === "ocb3" ? "ocb" : mode}`;
  const stream = createCipheriv(name, fullKey, iv?.length ? iv : null, { authTagLength: tagSize });
  stream.setAutoPadding(padding === "pkcs7");
  if (ad) stream.setAAD(ad);
  const body = [stream.update(data), stream.final()];
  return Buffer.concat(tagSize ? [...body, stream.getAuthTag()] : body);
}

/** Both modules in every form give OpenSSL's ciphertext, and decrypt it. */
function expectAgreement(request) {
  const ciphertext = openssl(request);
  for (const [core, run] of [
    [bulk, (r) => crypt(bulk, r)],
    [traced, (r) => traceMode(traced, r)],
  ]) {
    for (const form of Object.keys(core.cipher(request.cipher).forms)) {
      expect(toHex(run({ ...request, form }).output)).toBe(toHex(ciphertext));
      const back = run({ ...request, form, direction: "decrypt", data: ciphertext });
      expect([back.status, toHex(back.output)]).toEqual(["ok", toHex(request.data)]);
    }
  }
}

// Node's OpenSSL offers none of the other seven. Their published vectors hold them instead.
describe.each(["des", "3des", "aes"].map((name) => bulk.cipher(name)))(
  "$name agrees with OpenSSL",
  ({ name: cipher, blockSize, keySizes }) => {
    const key = fc.oneof(...keySizes.map(bytes));
    const modes = [
      "ecb",
      "cbc",
      "cfb",
      "cfb8",
      "cfb1",
      "ofb",
      ...(cipher === "aes" ? ["ctr"] : []),
    ];

    test.each(modes)("in %s, at every length up to four blocks and a byte", (mode) => {
      const iv = bytes(bulk.mode(mode).ivSizes(blockSize)[0]);
      const padding = bulk.mode(mode).wholeBlocks ? "pkcs7" : "none";
      for (const size of range(4 * blockSize + 2)) {
        const [sample] = fc.sample(fc.record({ key, iv, data: bytes(size) }), {
          seed: size,
          numRuns: 1,
          unbiased: true,
        });
        expectAgreement({ cipher, mode, padding, ...sample });
      }
    });

    test("on enough random blocks to read every table entry", () => {
      const property = fc.property(key, bytes(64 * blockSize), (key, data) =>
        expectAgreement({ cipher, mode: "ecb", key, data }),
      );
      fc.assert(property, { seed: 2, numRuns: 12, unbiased: true });
    });

    test("in CBC-MAC, which is the last block of CBC from a zero IV", () => {
      const property = fc.property(key, bytes(3 * blockSize), (key, data) => {
        const chained = openssl({ cipher, mode: "cbc", key, iv: new Uint8Array(blockSize), data });
        const { output } = crypt(bulk, { cipher, mode: "cbc-mac", key, data });
        expect(toHex(output)).toBe(toHex(chained.subarray(-blockSize)));
      });
      fc.assert(property, { seed: 3, numRuns: 20 });
    });
  },
);

test("OCB3 agrees with OpenSSL for any nonce, associated data and tag size", () => {
  const request = fc.record({
    key: fc.oneof(bytes(16), bytes(24), bytes(32)),
    iv: fc.uint8Array({ minLength: 1, maxLength: 15, size: "max" }),
    ad: fc.uint8Array({ maxLength: 150, size: "max" }),
    data: fc.uint8Array({ maxLength: 150, size: "max" }),
    tagSize: fc.integer({ min: 1, max: 16 }),
  });
  const property = fc.property(request, (r) =>
    expectAgreement({ cipher: "aes", mode: "ocb3", ...r }),
  );
  fc.assert(property, { seed: 4, numRuns: 200 });
});

test("CTR carries through the whole block, and wraps", () => {
  const [key, iv, data] = [new Uint8Array(16), new Uint8Array(16).fill(255), new Uint8Array(40)];
  expectAgreement({ cipher: "aes", mode: "ctr", key, iv, data });
});

test("a message that makes the module's memory grow comes out right", () => {
  const data = new Uint8Array(3_000_001).map((_, i) => i % 251);
  const [key, iv] = [data.subarray(0, 16), data.subarray(16, 28)];
  const request = { cipher: "aes", mode: "ocb3", key, iv, data, tagSize: 16 };
  expect(openssl(request).equals(crypt(bulk, request).output)).toBe(true);
});
