/** One use of an extension, and the plain instructions that do the same, both run on a real round's values. */
import { at } from "../checked";
import { formatInstruction, readsOf } from "../vliw/instruction";
import { type Extension, extensionOf, EXTENSIONS, plainFor, withExtensions } from "./extensions";
import { GENERAL_PURPOSE } from "./isa";
import type { Job, KernelName } from "./jobs";
import { kernelOf } from "./kernels";
import { runInOrder, start } from "./simulate";
import type { Instruction } from "../vliw/types/source";

export interface Line {
  readonly text: string;
  readonly value: number;
}

export interface Replacement {
  readonly inputs: readonly Line[];
  readonly extended: Line;
  readonly plain: readonly Line[];
}

/** The kernel's last use of the extension, in the first round of `job`. */
export function replacementOf(extension: Extension, cipher: KernelName, job: Job): Replacement {
  const kernel = withExtensions(
    kernelOf(cipher),
    extension === "rotate" ? [extension] : EXTENSIONS,
  );
  const index = kernel.body.findLastIndex((each) => extensionOf(each) === extension);
  const instruction = at(kernel.body, index);
  const { variables, memory } = start(GENERAL_PURPOSE, kernel, job);
  runInOrder(GENERAL_PURPOSE, kernel.body.slice(0, index), variables, memory);
  const linesOf = (instructions: readonly Instruction[]): Line[] =>
    runInOrder(GENERAL_PURPOSE, instructions, new Map(variables), memory).map((value, line) => ({
      text: formatInstruction(at(instructions, line)),
      value,
    }));
  const inputs = readsOf(GENERAL_PURPOSE, instruction).map(({ name }) => ({
    text: name,
    value: variables.get(name) ?? 0,
  }));
  return { inputs, extended: at(linesOf([instruction]), 0), plain: linesOf(plainFor(instruction)) };
}
