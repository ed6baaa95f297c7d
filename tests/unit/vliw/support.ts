import { expect } from "vitest";
import { compile, type CompileOptions, layOut, run } from "../../../web/engine/vliw";

/** `f(parameters)`. Lines that end in a colon, or hold `.trip`, stay in column 1. */
export function procedure(parameters: string, names: string, body: string): string {
  const lines = body.split("\n").map((line) => line.trim());
  const indented = lines.map((line) => (/^\w+:/.test(line) ? line : `  ${line}`));
  return [`f: .cproc ${parameters}`, `  .reg ${names}`, ...indented, "  .endproc"].join("\n");
}

/** Compiles and runs, and expects the simulator to agree with the interpreter. */
export function execute(
  source: string,
  values: Parameters<typeof layOut>[0],
  options: CompileOptions = {},
) {
  const compilation = compile(source, { budget: 0, ...options });
  const result = run(compilation, layOut(values));
  expect(result.mismatch).toBeUndefined();
  return { ...result, compilation, loop: compilation.loops[0]!, value: result.returned[0]! | 0 };
}

export const counting = (count: number) =>
  Int32Array.from({ length: count }, (_, index) => index + 1);
export const triangle = (count: number) => (count * (count + 1)) / 2;
