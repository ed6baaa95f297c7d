import { describe, expect, test } from "vitest";
import { range } from "../../../web/engine/lists";
import { compile, layOut, LOOP_SIZE_LIMIT, run, whatIf, wordsOf } from "../../../web/engine/vliw";
import { counting, execute, procedure, triangle } from "./support";

const summing = (before: string, closing: string) =>
  procedure(
    "p, n",
    "x, sum, i, more",
    `ZERO sum\n${before}\nloop: LDW *p++, x\nADD sum, x, sum\n${closing}\n.return sum`,
  );

describe("a trip count known only at run time works down to 1, and reads nothing past the array,", () => {
  test.each<[string, string, string, number]>([
    ["counting down", "", "SUB n, 1, n\n[n] B loop", 1],
    ["in steps of 3", "MPY 3, n, n", "[n] SUB n, 3, n\n[n] B loop", 1],
    ["comparing an index", "ZERO i", "ADD i, 1, i\nCMPLT i, n, more\n[more] B loop", 2],
    ["comparing a pointer", "ADDAW p, n, i", "CMPGTU i, p, more\n[more] B loop", 2],
    ["until two are equal", "ADDAW p, n, i", "CMPEQ i, p, more\n[!more] B loop", 2],
    ["until the data says stop", "", "CMPEQ x, n, more\n[!more] B loop", 12],
  ])("%s", (_, before, closing, most) => {
    const compilation = compile(summing(before, closing));
    expect(compilation.loops[0]!.schedule.ii).toBeLessThanOrEqual(most);
    for (const trip of range(12, 1))
      expect(run(compilation, layOut([counting(trip), trip])).returned).toEqual([triangle(trip)]);
  });

  test("closed by the C64x's BDEC", () => {
    const source = summing("SUB n, 2, n", "BDEC loop, n");
    for (const trip of [1, 2, 9])
      expect(execute(source, [counting(trip), trip], { machine: "c64x" }).value).toBe(
        triangle(trip),
      );
  });
});

describe("aliasing", () => {
  const copying = (directive: string, target: string) =>
    procedure(
      "p, q, n",
      "x",
      `${directive}\nloop: LDW *p++, x\nADD x, 1, x\nSTW x, ${target}\nSUB n, 1, n\n[n] B loop`,
    );
  const boundOf = (source: string) => compile(source).loops[0]!.bounds.dependency;

  test("two pointers may meet, so the store holds up the next load", () => {
    const compilation = compile(copying("", "*q++"));
    expect(compilation.loops[0]!.edges).toContainEqual({
      from: 2,
      to: 0,
      kind: "memory",
      latency: 1,
      distance: 1,
      value: "memory",
    });
    const {
      arguments: [p],
      memory,
    } = layOut([new Int32Array(9)]);
    expect([
      ...wordsOf(run(compilation, { arguments: [p!, p! + 4, 8], memory }).memory[0]!),
    ]).toEqual(range(9));
  });

  test(".no_mdep removes the edge, and a run that breaks the promise says so", () => {
    expect(boundOf(copying(".no_mdep", "*q++"))).toBe(1);
    const {
      arguments: [p],
      memory,
    } = layOut([new Int32Array(21)]);
    expect(
      run(compile(copying(".no_mdep", "*q++")), { arguments: [p!, p! + 4, 20], memory }).mismatch,
    ).toMatch(/\.no_mdep promises/);
  });

  test("offsets from one pointer give the exact distance", () => {
    expect(["*-p[1]", "*p", "*+p[1]"].map((target) => boundOf(copying("", target)))).toEqual([
      1, 7, 4,
    ]);
  });
});

test("a forward branch picks the larger of two numbers", () => {
  const source = procedure(
    "x, y",
    "less",
    "CMPLT x, y, less\n[!less] B done\n.return y\ndone: .return x",
  );
  expect([execute(source, [3, 8]).value, execute(source, [8, 3]).value]).toEqual([8, 8]);
});

test("a loop that tests at the top runs, with a note on why it is not pipelined", () => {
  const body =
    "ZERO sum\nloop: [!n] B done\nADD sum, n, sum\nSUB n, 1, n\nB loop\ndone: .return sum";
  const { value, compilation } = execute(procedure("n", "sum", body), [10]);
  expect([value, compilation.notes]).toMatchObject([
    55,
    [{ line: 7, message: expect.stringMatching(/not pipelined/) }],
  ]);
});

test("a recursive call keeps its caller's values", () => {
  const body =
    "[n] B deeper\n.return 1\ndeeper: SUB n, 1, less\n.call r = f(less)\nMPY r, n, r\n.return r";
  expect(execute(procedure("n", "less, r", body), [7]).value).toBe(5040);
});

describe("more values than registers", () => {
  const sums = range(50).map((index) => `s${index}`);
  const body = [
    ...sums.map((sum, index) => `MVK ${index}, ${sum}`),
    "loop: LDW *p++, x",
    ...sums.map((sum) => `ADD ${sum}, x, ${sum}`),
    "SUB n, 1, n\n[n] B loop",
    ...sums.map((sum) => `ADD x, ${sum}, x`),
    ".return x",
  ];
  const source = procedure("p, n", `x, ${sums.join(", ")}`, body.join("\n"));
  const expected = 5 + triangle(49) + 50 * triangle(5);

  test("spill on the C62x, which says why it did not pipeline", () => {
    const { value, loop } = execute(source, [counting(5), 5]);
    expect(value).toBe(expected);
    expect(loop.attempts).toMatchObject([{ outcome: "registers", proven: true }]);
    expect(loop.operations.some(({ added }) => added === "spill")).toBe(true);
  });

  test("fit a C62x with more registers", () => {
    const { value, loop } = execute(source, [counting(5), 5], {
      machine: whatIf("c62x", { registersPerSide: 40 }),
    });
    expect([value, loop.pipelined]).toEqual([expected, true]);
  });
});

describe("limits", () => {
  const long = (count: number) =>
    procedure(
      "n",
      "x, y, z",
      [
        "ZERO x\nZERO y\nZERO z\nloop:",
        ...range(count).map((i) => `ADD ${"xyz"[i % 3]}, 1, ${"xyz"[i % 3]}`),
        "SUB n, 1, n\n[n] B loop\nADD x, y, x\nADD x, z, x\n.return x",
      ].join("\n"),
    );

  test("a loop of 2,100 instructions is scheduled across the units", () => {
    const { value, loop } = execute(long(2100), [2]);
    expect(value).toBe(4200);
    expect(loop.schedule.ii).toBeLessThan(720);
  });

  test("a longer loop than the stated limit is refused at once", () => {
    expect(() => compile(long(LOOP_SIZE_LIMIT))).toThrow(/Line 6, .* the limit is 4000/);
  });

  test("a loop that never ends, a stray address and a broken .trip are the input's mistakes", () => {
    const endless = compile(procedure("n", "x", "loop: B loop"));
    expect(() => run(endless, layOut([1]), { cycleLimit: 1000 })).toThrow(/Does the loop end/);
    const source = summing("", "SUB n, 1, n\n[n] B loop");
    expect(() => execute(source, [counting(3), 4])).toThrow(/Line 5 .* outside the memory/);
    expect(() => execute(source.replace("loop:", "loop: .trip 8\n"), [counting(3), 3])).toThrow(
      /promises at least 8/,
    );
  });
});
