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
  const violations: Violation[] = [];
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
