import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../../web/engine/errors";
import {
  BYTE_FORMATS,
  formatBytes,
  MAX_TYPED_CHARACTERS,
  parseBytes,
} from "../../../web/engine/formats/bytes";

test.each([
  "0aff10",
  "0A FF 10",
  "0x0AFF10",
  "0x0a, 0xff, 0x10",
  "{ 0xa, 0xff, 0x10 }",
  "0x0a0xff0x10",
  "\\x0a\\xff\\x10",
  "0a:ff:10",
  "0a-ff-10",
  "\ufeff0aff\r\n\t10\u00a0",
])("hex may be typed as %j", (text) => {
  expect([...parseBytes(text, "hex")]).toEqual([10, 255, 16]);
});

test.each([
  ["hex", "5d0cZZ47", "“Z” at position 5"],
  ["hex", "5d0c9", "5 hex digits"],
  ["hex", "1 2", "position 1 has 1 hex digit"],
  ["hex", "0x", "“x” at position 2"],
  ["hex", "00\u200b11", "U+200B at position 3"],
  ["base64", "QUJD*", "“*” at position 5"],
  ["base64", "QQ==QQ==", "position 3"],
  ["base64", "QUJDR", "5 characters"],
  ["binary", "0102", "“2” at position 4"],
  ["binary", "101", "Add 5 or remove 3"],
  ["text", "a\ud800", "position 2"],
] as const)("bad %s %j is refused with its cause and place", (format, text, message) => {
  expect(() => parseBytes(text, format)).toThrow(message);
});

test("a value past the limit is refused", () => {
  expect(() => parseBytes("a".repeat(MAX_TYPED_CHARACTERS + 1), "text")).toThrow("limit");
});

test("hex, Base64 and UTF-8 agree with Node's Buffer", () => {
  fc.assert(
    fc.property(fc.uint8Array(), fc.string({ unit: "grapheme" }), (bytes, text) => {
      const buffer = Buffer.from(bytes);
      expect(parseBytes(buffer.toString("hex"), "hex")).toEqual(bytes);
      expect(parseBytes(buffer.toString("base64"), "base64")).toEqual(bytes);
      expect(parseBytes(buffer.toString("base64url"), "base64")).toEqual(bytes);
      expect([...parseBytes(text, "text")]).toEqual([...Buffer.from(text)]);
    }),
    { seed: 1 },
  );
});

test("changing the format never changes the bytes", () => {
  fc.assert(
    fc.property(fc.uint8Array(), fc.constantFrom(...BYTE_FORMATS), (bytes, format) => {
      const text = formatBytes(bytes, format);
      if (text === undefined) expect(format).toBe("text");
      else expect(parseBytes(text, format)).toEqual(bytes);
    }),
    { seed: 2, numRuns: 500 },
  );
});

test("any text gives bytes or a message for the user", () => {
  const typed = fc.string({ unit: fc.constantFrom(..."01abx\\=-_ ,+/é") });
  fc.assert(
    fc.property(typed, fc.constantFrom(...BYTE_FORMATS), (text, format) => {
      let outcome;
      try {
        outcome = parseBytes(text, format);
      } catch (error) {
        outcome = error;
      }
      expect(outcome instanceof Uint8Array || outcome instanceof InputError).toBe(true);
    }),
    { seed: 3, numRuns: 2000 },
  );
});
