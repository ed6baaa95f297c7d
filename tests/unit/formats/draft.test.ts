import { deflateRawSync, inflateRawSync } from "node:zlib";
import { expect, test } from "vitest";
import { packDraft, readDrafts, unpackDraft, writeDrafts } from "../../../web/engine/formats/draft";

const draft = { source: "; größe\r\nf: .cproc a\n", arguments: { a: "words 1..4" } };
const packedByZlib = (text) => `1.${deflateRawSync(text).toString("base64url")}`;

test("a link of format 1 is deflated JSON, as zlib reads and writes it", () => {
  expect(unpackDraft(packedByZlib(JSON.stringify(draft)))).toEqual(draft);
  const [version, body] = packDraft(draft).split(".");
  expect([version, JSON.parse(inflateRawSync(Buffer.from(body, "base64url")).toString())]).toEqual([
    "1",
    draft,
  ]);
});

test.each([
  ["cut short", packDraft(draft).slice(0, -12), "damaged"],
  ["not a draft", packedByZlib('{"source":7}'), "damaged"],
  [
    "far too large",
    packedByZlib(JSON.stringify({ ...draft, source: "x".repeat(1 << 24) })),
    "damaged",
  ],
  ["empty", "", "damaged"],
  ["from a later release", "2.abcd", "newer"],
])("a link that is %s gets a message", (_, packed, message) => {
  expect(() => unpackDraft(packed)).toThrow(message);
});

test("stored drafts of format 1 open, and those of a later format are left alone", () => {
  const stored = '{"version":1,"drafts":[{"source":"x","arguments":{"n":"4"}}]}';
  expect(readDrafts(stored)).toEqual([{ source: "x", arguments: { n: "4" } }]);
  expect(writeDrafts(readDrafts(stored))).toBe(stored);
  expect(readDrafts('{"version":2}')).toBeUndefined();
  expect(readDrafts("{broken")).toEqual([]);
});
