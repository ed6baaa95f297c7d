/** A source's errors and notes. It does not schedule, so an editor can call it as the user types. */

import { Labels } from "./flow/lower";
import { machineOf } from "./machines";
import { parse } from "./parse";
import { sourceLines } from "./parse/lines";
import { SourceError } from "./parse/text";
import { lowerAll } from "./prepare";
import type { Machine, MachineId } from "./types/machine";
import type { Diagnostic } from "./types/source";

const MOST_ERRORS = 8;
/** A line's label, if an instruction follows it. Losing a directive would only cause more errors. */
const BEFORE_INSTRUCTION = /^((?:[\w$]+:?)?)\s+(?=[[A-Za-z])/;

function notesOn(source: string, machine: Machine): Diagnostic[] {
  const module = parse(source, machine);
  return [
    ...module.notes,
    ...lowerAll(machine, module, Labels.of(module)).flatMap(({ notes }) => notes),
  ];
}

/** The errors, or else the notes. The parser stops at an error, so each bad instruction is left out to find the next. */
export function diagnose(source: string, machineOrId?: MachineId | Machine): Diagnostic[] {
  const machine = machineOf(machineOrId);
  const lines = sourceLines(source);
  const errors: Diagnostic[] = [];
  while (errors.length < MOST_ERRORS) {
    try {
      const notes = notesOn(lines.join("\n"), machine);
      return errors.length > 0 ? errors : notes;
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      errors.push({
        severity: "error",
        line: error.line,
        column: error.column,
        message: error.reason,
      });
      const label = BEFORE_INSTRUCTION.exec(lines[error.line - 1] ?? "")?.[1];
      if (label === undefined) break;
      lines[error.line - 1] = label;
    }
  }
  return errors;
}
