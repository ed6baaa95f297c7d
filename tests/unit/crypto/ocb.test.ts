import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { crypt, traceMode } from "../../../web/engine/crypto/crypt";
import { traceOcbOffset } from "../../../web/engine/crypto/ocb";
import { recordOf } from "../../../web/engine/crypto/trace";
import { hexOf, numberOf } from "../../../web/engine/crypto/values";
import { fromHex, toHex } from "../../../web/engine/formats/bytes";
import { range } from "../../../web/engine/lists";
import { referencePath } from "../support/reference";
import { bulk, traced } from "./cores";

const counting = (size) => Uint8Array.from(range(size));
const key = counting(16);
const ocb1 = { cipher: "aes", mode: "ocb1", key, iv: fromHex("1".padStart(32, "0")) };
const ocb3 = { cipher: "aes", mode: "ocb3", key, iv: fromHex("bbaa9988776655443322110f") };

function expectValues({ root }, values) {
  const found = Object.keys(values).map((name) => [name, hexOf(recordOf(root, name))]);
  expect(Object.fromEntries(found)).toEqual(values);
}

test("OCB1 passes through the known values of Rogaway's 20-byte example", () => {
  const trace = traceMode(traced, { ...ocb1, data: counting(20) });
  expectValues(trace, {
    L0: "c6a13b37878f5b826f4f8162a1c8d879",
    "L/x": "e3509d9bc3c7adc137a7c0b150e46c7f",
    Z0: "18b62d2c84c5e4571afc41a29db71f4d",
    Z2: "535560740c5408d1ab2cc2057fee7741",
    X2: "b005fdefcf93a5109c8b02b42f0a1b1e",
    Y2: "6012f946dc413c3938d03e2026bb3056",
    sum2: "10101010d8443a3e30d9342b2ab63e59",
    tag: "753084144eb63b770b063c2e23cda0bb",
  });
  expect(toHex(trace.output.subarray(0, 20))).toBe("01a075f0d815b1a4e9c881a1bcffc3eb7003eb55");
});

test("OCB1 gives Rogaway's tags for the empty message and for 1000 zeros", () => {
  const tagOf = (data) => toHex(crypt(bulk, { ...ocb1, data }).output.subarray(-16));
  expect(tagOf(new Uint8Array())).toBe("15d37dd7c890d5d6acab927bc0dc60ee");
  expect(tagOf(new Uint8Array(1000))).toBe("ab335f725475e33e90ab8c1e4891596d");
});

test("OCB3 passes through the values of RFC 7253, appendix A", () => {
  expectValues(traceMode(traced, { ...ocb3, data: counting(40) }), {
    "L*": "c6a13b37878f5b826f4f8162a1c8d879",
    L$: "8d42766f0f1eb704de9f02c54391b075",
    L0: "1a84ecde1e3d6e09bd3e058a8723606d",
    bottom: "0f",
    Stretch: "9862b0fdee4e2dd56dba6433f0125aa2fad24d13a063f8b8",
    Z0: "587ef72716eab6dd3219f8092d517d69",
    tag: "479ad363ac366b95a98ca5f3000b1479",
  });
});

describe.each([ocb1, ocb3, { cipher: "des", mode: "ocb1", key: counting(8), iv: counting(8) }])(
  "$mode with $cipher",
  (request) => {
    test("reaches every offset directly as well as step by step", () => {
      const { root } = traceMode(traced, { ...request, data: new Uint8Array(16 * 20) });
      const numbers = (name) => range(8, 1).map((i) => numberOf(recordOf(root, name, i)));
      expect(numbers("ntz")).toEqual([0, 1, 0, 2, 0, 1, 0, 3]);
      expect(numbers("gray")).toEqual([1, 3, 2, 6, 7, 5, 4, 12]);
      for (const i of range(20, 1)) {
        const direct = recordOf(traceOcbOffset(traced, request, i).root, "direct");
        expect(direct.value).toBe(recordOf(root, `Z${i}`).value);
      }
    });

    test("rejects a change to any one bit, and releases nothing", () => {
      const sealed = crypt(bulk, { ...request, data: counting(35) }).output;
      const open = (data) => crypt(bulk, { ...request, direction: "decrypt", data });
      expect(open(sealed)).toEqual({ status: "ok", output: counting(35) });
      for (const bit of range(8 * sealed.length)) {
        const changed = sealed.with(bit >> 3, sealed[bit >> 3] ^ (1 << (bit % 8)));
        expect(open(changed)).toEqual({ status: "bad-tag", output: new Uint8Array() });
      }
    });
  },
);

function expectSealed(request, data, hex) {
  expect(toHex(crypt(bulk, { ...request, data }).output)).toBe(hex);
  const back = crypt(bulk, { ...request, direction: "decrypt", data: fromHex(hex) });
  expect(back).toEqual({ status: "ok", output: data });
}

const rogaway = referencePath("vectors/ocb1/ocb-aes-128.txt");
test.skipIf(!rogaway)("OCB1 gives Rogaway's six published vectors", () => {
  const cases = readFileSync(rogaway, "utf8").split("Test case").slice(1);
  expect(cases).toHaveLength(6);
  for (const text of cases) {
    const field = (name) => new RegExp(`^${name} *(\\w*)`, "m").exec(text)[1];
    const request = { ...ocb1, key: fromHex(field("Key")), iv: fromHex(field("Nonce")) };
    expectSealed(request, fromHex(field("Plaintext")), field("Ciphertext") + field("Tag"));
  }
});

const libtomcrypt = referencePath("vectors/libtomcrypt/ocb_tv.txt");
test.skipIf(!libtomcrypt).each(["aes", "des", "3des"])(
  "OCB1 with %s equals LibTomCrypt",
  (cipher) => {
    const heading = new RegExp(`^OCB-${cipher} \\((\\d+) byte key\\)([^O]*)`, "m");
    const [, keySize, section] = heading.exec(readFileSync(libtomcrypt, "utf8"));
    const rows = [...section.toLowerCase().matchAll(/(\d+): (\w*), (\w+)/g)];
    const { blockSize } = bulk.cipher(cipher);
    expect(rows).toHaveLength(2 * blockSize + 1);
    let key = counting(Number(keySize));
    for (const [, size, ciphertext, tag] of rows) {
      const request = { cipher, mode: "ocb1", key, iv: counting(blockSize) };
      expectSealed(request, counting(Number(size)), ciphertext + tag);
      key = fromHex(tag.repeat(3)).slice(0, key.length); // Each tag is the next row's key.
    }
  },
);
