import { describe, expect, test } from "vitest";
import { exampleInput, loadKernel } from "../../../web/engine/kernels";
import { compile, layOut, MACHINES, run, simulate, whatIf } from "../../../web/engine/vliw";
import { procedure } from "./support";

const kernel = loadKernel("starter", { channels: 2 });
const result = run(kernel, await exampleInput("starter", 2), { record: 100 });
const issues = result.records.flatMap(({ issued, cycle }) =>
  issued.map((issue) => ({ ...issue, cycle })),
);

describe("the record of a run", () => {
  test("has one entry a cycle, each on a line of the listing", () => {
    expect(result.records).toHaveLength(result.cycles);
    const lines = kernel.listing.text.split("\n");
    for (const { packet, issued } of result.records) {
      expect(lines[kernel.listing.packetLines[packet]! - 1]).toContain(
        issued[0]?.mnemonic ?? "NOP",
      );
    }
  });

  test("numbers each operation's iterations, and gives its channel and its values", () => {
    const loads = issues.filter(({ mnemonic, channel }) => mnemonic === "LDW" && channel === 1);
    expect(loads.map(({ iteration, writes }) => [iteration, writes[0]!.value])).toEqual(
      Array.from({ length: 12 }, (_, i) => [i, 13 + i]),
    );
  });

  test("shows a load in flight for four cycles, and then in its register under its name", () => {
    const { cycle, writes } = issues.find(({ mnemonic }) => mnemonic === "LDW")!;
    const { register, name } = writes[0]!;
    const flying = result.records.filter(({ inFlight }) =>
      inFlight.some((write) => write.issued === cycle && write.name === name),
    );
    expect(flying.map((record) => record.cycle - cycle)).toEqual([0, 1, 2, 3]);
    expect(result.records[cycle + 4]!.holds[result.registerNames.indexOf(register)]).toMatchObject({
      name,
      iteration: 0,
    });
  });

  test("shows the last branch predicated off", () => {
    const branches = issues.filter(
      ({ mnemonic, iteration }) => mnemonic === "B" && iteration !== undefined,
    );
    expect([branches[0]!.executed, branches.at(-1)!.executed]).toEqual([true, false]);
  });
});

test("the serial loop takes 13 cycles an iteration: 5 for the load, 2 more to issue, 6 for the branch", async () => {
  const { sectionCycles } = run(
    loadKernel("starter", { mode: "serial" }),
    await exampleInput("starter"),
  );
  expect(sectionCycles.kernel).toBe(12 * 13);
});

test("there is no interlock: code scheduled for a faster load reads the register's old value", () => {
  const source = procedure("p, old", "x", "LDW *p, x\nSTW x, *+p[1]");
  const hasty = compile(source, { machine: whatIf("c62x", { latencies: { load: 4 } }) });
  const input = layOut([Int32Array.of(6, 0), 0]);
  expect(run(hasty, input).mismatch).toBeUndefined();
  expect(run({ ...hasty, machine: MACHINES.c62x }, input).mismatch).toMatch(/the source gives 6/);
});

test("the C64x stalls for each value that crosses sides straight after it is written", () => {
  const source = procedure(
    "x",
    "y",
    "ADD .L1 x, 1, x\nADD .L2 x, 1, y\nADD .L1 y, 1, x\n.return x",
  );
  const { machine } = compile(source, { machine: "c64x" });
  // Scheduled as if there were no stall, so that the sides are crossed at once.
  const careless = compile(source, { machine: { ...machine, crossPathStall: false } });
  const crossings = careless.program.packets
    .flatMap(({ instructions }) => instructions)
    .filter(({ crossPath }) => crossPath);
  const [free, stalled] = [careless, { ...careless, machine }].map((each) =>
    simulate(each, layOut([1])),
  );
  expect(crossings).toHaveLength(2);
  expect([stalled!.stalls, stalled!.cycles - free!.cycles, stalled!.returned]).toEqual([2, 2, [4]]);
});
