import { describe, expect, test } from "vitest";
import { fromHex, toHex } from "../../../web/engine/formats/bytes";
import { KERNELS } from "../../../web/engine/kernels";
import { roundAt, roundEvents } from "../../../web/labs/pipeline/des/events";
import { desMeaning } from "../../../web/labs/pipeline/des/meaning";
import { blockFor } from "../../../web/labs/pipeline/des/run";
import { desRun } from "./support";

const BOXES = [1, 2, 3, 4, 5, 6, 7, 8];
const ALWAYS_COMPUTED = [
  "k0",
  "k1",
  "u",
  "t",
  "l",
  "r",
  ...BOXES.flatMap((j) => [`i${j}`, `s${j}`, `x${j}`]),
];

async function meaningsIn(...request: Parameters<typeof desRun>) {
  const { des, records } = await desRun(...request);
  const meaningOf = desMeaning(des);
  return records.flatMap(({ landed }) =>
    landed.map((write) => ({ ...write, meaning: meaningOf(write, write.value) })),
  );
}

describe.each(KERNELS.filter(({ group }) => group === "des").map(({ id }) => id))("%s", (id) => {
  test("every value of every round of every channel is found in the run, in order", async () => {
    const { des, records } = await desRun(id, { channels: 3 });
    for (const [channel, { software, agrees }] of des.channels.entries()) {
      expect(agrees).toBe(true);
      const rounds = roundEvents(records, channel, software.cipher);
      expect(rounds).toHaveLength(16);
      for (const [index, events] of rounds.entries()) {
        expect([...events.keys()]).toEqual(expect.arrayContaining(ALWAYS_COMPUTED));
        for (const j of BOXES) {
          expect(events.get(`s${j}`)!.issued).toBeGreaterThan(events.get(`i${j}`)!.lands);
          expect(events.get(`x${j}`)!.issued).toBeGreaterThan(events.get(`s${j}`)!.lands);
        }
        expect(roundAt(rounds, events.get("r")!.lands)).toBe(index + 1);
      }
    }
  });

  test("everything that the loop writes has a meaning, even under a weak key", async () => {
    const writes = await meaningsIn(id, { channels: 2 }, { key: fromHex("0101010101010101") });
    const inLoop = writes.filter(({ iteration }) => iteration !== undefined);
    expect(inLoop.length).toBeGreaterThan(1000);
    expect(inLoop.filter(({ meaning }) => !meaning).map(({ name }) => name)).toEqual([]);
  });
});

test("registers are given the values of Grabbe's worked example", async () => {
  const meanings = (await meaningsIn("des")).map(({ meaning }) => meaning);
  const published = ["L_0 = cc00ccff", "R_1 = ef4a6544", "011000, into S_1", "S_1 = 0101, after P"];
  expect(meanings).toEqual(expect.arrayContaining([...published, "R_16 = 0a4cd995"]));
});

test("decryption's first round key is called K16", async () => {
  const writes = await meaningsIn("des", {}, { direction: "decrypt" });
  expect(writes.find(({ name }) => name === "k0")!.meaning).toBe("K_16, even groups");
});

test("a value that the C did not compute gets no textbook name", async () => {
  const { des } = await desRun("des");
  expect(desMeaning(des)({ name: "r", iteration: 0 }, 12345)).toBeUndefined();
});

test("further channels count up from the block, with carries, and leave it alone", () => {
  const block = fromHex("ffffffffffffffff");
  expect(toHex(blockFor(block, 2))).toBe("0000000000000001");
  expect(toHex(block)).toBe("ffffffffffffffff");
});
