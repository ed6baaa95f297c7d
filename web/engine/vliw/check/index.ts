/** The checker. It shares the machine's description with the search, and none of its logic. */

import type { Compilation, Violation } from "../types/program";
import { checkDataflow } from "./dataflow";
import { checkLandings } from "./landings";
import { checkPacket } from "./packets";

/** Every rule that the code or a loop's schedule breaks. */
export function check({
  machine,
  program,
  loops,
}: Pick<Compilation, "machine" | "program" | "loops">): Violation[] {
  const violations: Violation[] = program.packets.flatMap(({ instructions }, packet) =>
    instructions
      .filter(({ code }) => !Object.hasOwn(machine.instructions, code.mnemonic))
      .map(({ code }) => ({
        rule: "form",
        packet,
        message: `The ${machine.name} has no ${code.mnemonic}.`,
      })),
  );
  // Nothing more can be said about an instruction that does not exist.
  if (violations.length > 0) return violations;
  program.packets.forEach(({ instructions }, packet) =>
    checkPacket(machine, instructions, (rule, message) =>
      violations.push({ rule, message, packet }),
    ),
  );
  return [
    ...violations,
    ...checkLandings(machine, program.packets),
    ...loops.flatMap((loop) => (loop.schedule.listScheduled ? [] : checkDataflow(machine, loop))),
  ];
}
