// Every expected count is worked by hand from the chips' rules, which docs/machines.md gives.
import { describe, expect, test } from "vitest";
import {
  type Access,
  type ChipId,
  ChipMemory,
  CHIPS,
  compile,
  layOut,
  placeCode,
  run,
  type Stall,
} from "../../../web/engine/vliw";

const BASE = 0x80000000;
const load = (offset: number, bytes = 4): Access => ({
  kind: "load",
  address: BASE + offset,
  bytes,
});
const store = (offset: number, bytes = 4): Access => ({ ...load(offset, bytes), kind: "store" });
const total = (stalls: readonly Stall[]) => stalls.reduce((sum, { cycles }) => sum + cycles, 0);

/** The stall after each packet of accesses. */
function dataStalls(chip: ChipId, ...packets: Access[][]): number[] {
  const memory = new ChipMemory(CHIPS[chip], []);
  return packets.map((accesses) => total(memory.access(accesses)));
}

/** The stall before each fetch of a packet at that address. */
function fetchStalls(chip: ChipId, addresses: number[], bytes = 4): number[] {
  const memory = new ChipMemory(
    CHIPS[chip],
    addresses.map((address) => ({ address, bytes })),
  );
  return addresses.map((_, packet) => total(memory.fetch(packet)));
}

describe("the C6201's banks", () => {
  test.each([
    ["words in banks 0-1 and 2-3", [load(0), load(4)], 0],
    ["words that both take banks 0-1", [load(0), load(8)], 1],
    ["one word, twice", [load(0), load(0)], 1],
    ["a load and a store", [load(4), store(12)], 1],
    ["two bytes of one bank", [load(0, 1), load(1, 1)], 1],
    ["halfwords in banks 0 and 1", [load(0, 2), load(2, 2)], 0],
    ["a byte in bank 1, and a word over it", [load(3, 1), load(8)], 1],
    ["the same banks of different blocks", [load(0), load(0x8000)], 0],
    ["the two ends of the second block", [load(0x8000), load(0xfff8)], 1],
  ])("%s", (_, accesses, cycles) => {
    expect(dataStalls("c6201", accesses)).toEqual([cycles]);
  });

  test("different cycles never clash, and code never waits", () => {
    expect(dataStalls("c6201", [load(0)], [load(0)])).toEqual([0, 0]);
    expect(fetchStalls("c6201", [0, 4096])).toEqual([0, 0]);
  });
});

describe("the C6211's caches", () => {
  test("L1P misses once for each 64 bytes, and again after code 4 KB away", () => {
    expect(fetchStalls("c6211", [0, 60, 64, 4096, 0, 64, 2048, 0])).toEqual([
      5, 0, 5, 5, 5, 0, 5, 0,
    ]);
  });

  test("L1D holds two lines 2 KB apart, and a third evicts the one used longest ago", () => {
    const offsets = [0, 28, 32, 2048, 0, 4096, 0, 2048];
    expect(dataStalls("c6211", ...offsets.map((offset) => [load(offset)]))).toEqual([
      4, 0, 4, 4, 0, 4, 0, 4,
    ]);
  });

  test("two misses on one line cost one penalty, on two lines two, and hits never clash", () => {
    expect(
      dataStalls("c6211", [load(0), load(8)], [load(64), load(128)], [load(0), load(8)]),
    ).toEqual([4, 8, 0]);
  });

  test("a write miss allocates nothing, and a read miss waits for it to leave", () => {
    // The store of cycle 1 has left in cycle 3, so the load of cycle 2 waits 1 and then misses.
    expect(dataStalls("c6211", [store(0)], [load(0)])).toEqual([0, 5]);
    expect(dataStalls("c6211", [store(0)], [], [load(0)], [store(0)], [load(64)])).toEqual([
      0, 0, 4, 0, 4,
    ]);
  });

  test("a store waits only when four are in the buffer", () => {
    // Entries leave in cycles 3, 5, 7, 9 and 11. In cycle 3 the fifth fits, and the sixth waits for 5.
    const pair = [store(0), store(4)];
    expect(dataStalls("c6211", pair, pair, pair)).toEqual([0, 0, 2]);
  });

  test("a miss says whether it is cold, and what it evicted", () => {
    const memory = new ChipMemory(
      CHIPS.c6211,
      [8, 4100, 12].map((address) => ({ address, bytes: 4 })),
    );
    expect([0, 1, 2].flatMap((packet) => memory.fetch(packet))).toMatchObject([
      { addresses: [0], cold: true, evicted: undefined },
      { addresses: [4096], cold: true, evicted: 0 },
      { addresses: [0], cold: false, evicted: 4096 },
    ]);
  });
});

describe("the C6416", () => {
  const afterWarming = (accesses: Access[]) => dataStalls("c6416", [load(0)], accesses)[1];

  test.each([
    ["words in different banks", [load(0), load(4)], 0],
    ["words 32 bytes apart", [load(0), load(32)], 1],
    ["two reads of one word", [load(0), load(2, 2)], 0],
    ["writes to different bytes of one word", [store(0, 1), store(1, 1)], 0],
    ["a read and a write of one word", [load(0), store(0)], 1],
    ["a write that misses", [load(0), store(1024)], 0],
    ["a doubleword over the other's bank", [load(0, 8), load(36)], 1],
    ["two misses, the second overlapped", [load(64), load(132)], 8],
  ])("%s", (_, accesses, cycles) => {
    expect(afterWarming(accesses)).toBe(cycles);
  });

  test("a packet that spans two lines misses both", () => {
    expect(fetchStalls("c6416", [28, 32, 16384], 8)).toEqual([16, 0, 8]);
  });
});

describe("a whole run", () => {
  const source = `
outer:  .cproc  words
        .reg    sum
        .call   sum = add_up(words)
        .return sum
        .endproc
add_up: .cproc  words
        .reg    x, sum, n
        ZERO    sum
        MVK     24, n
next:   LDW     *words++, x
        ADD     sum, x, sum
        SUB     n, 1, n
   [n]  B       next
        .return sum
        .endproc`;
  const compilation = compile(source, { budget: 0 });
  const input = layOut([Int32Array.from({ length: 24 }, (_, index) => index)]);

  test("stalls add cycles, are recorded, and change no value", () => {
    const memorySystem = new ChipMemory({ ...CHIPS.c6211, programCache: undefined }, []);
    const [ideal, real] = [
      run(compilation, input),
      run(compilation, input, { memorySystem, record: 500 }),
    ];
    const inArray = real.records.filter(
      ({ stall }) => stall?.cause === "data-miss" && stall.addresses[0]! >= BASE,
    );
    // 96 bytes are three lines, at four cycles each.
    expect(inArray).toHaveLength(12);
    expect(inArray.flatMap(({ issued }) => issued)).toEqual([]);
    expect(real.cycles).toBe(ideal.cycles + real.stalls);
    expect([real.mismatch, real.returned]).toEqual([undefined, [276]]);
  });

  test("a procedure moves by whole fetch packets, and the one before it stays", () => {
    const first = compilation.program.packets.findIndex(({ procedure }) => procedure === "add_up");
    const [still, moved] = [placeCode(compilation), placeCode(compilation, { add_up: 4096 })];
    expect(moved.slice(0, first)).toEqual(still.slice(0, first));
    expect(moved[first]!.address).toBe(4096 + (still[first]!.address % 32));
    expect(() => placeCode(compilation, { add_up: 100 })).toThrow(/multiple of 32/);
  });
});
