import { range } from "../../../engine/lists";
import type { Compilation, CycleRecord } from "../../../engine/vliw";
import { SECTION_NAMES } from "../../../figures/pipeline/naming";
import { lengthOf, passesOf, sectionsOf, spanAt } from "../../../figures/pipeline/pages";
import type { Step } from "../../../ui/stepper/useStepper";

/** Step N is cycle N of the call. A group is one pass of the kernel. */
export function cycleSteps(compilation: Compilation, records: readonly CycleRecord[]): Step[] {
  const passes = passesOf(compilation, records);
  const sections = sectionsOf(records);
  return passes.flatMap((pass, group) => {
    const { first, last } = spanAt(sections, pass.first);
    const siblings = passes.filter((other) => other.first >= first && other.last <= last);
    const count =
      pass.section === "kernel" ? `, pass ${siblings.indexOf(pass) + 1} of ${siblings.length}` : "";
    return range(lengthOf(pass), pass.first).map((cycle) => ({
      label: `Cycle ${cycle} · ${SECTION_NAMES[pass.section]}${count}`,
      group,
    }));
  });
}
