import type { Machine } from "../../engine/vliw";

export const DIRECTIVES: Readonly<Record<string, string>> = {
  ".cproc": "name: .cproc a, b starts a procedure that C can call, and names its arguments.",
  ".endproc": "Ends the procedure.",
  ".return": ".return x returns x to the caller.",
  ".reg": ".reg x, y declares names. The scheduler gives them registers.",
  ".rega": "Declares names that must live on side A.",
  ".regb": "Declares names that must live on side B.",
  ".trip":
    "loop: .trip least, most, factor promises how often the loop runs. It does not set the count.",
  ".no_mdep":
    "Promises that no memory access depends on another. Without it, any two may touch one address.",
  ".mdep": ".mdep first, second keeps two accesses in order. Tag them as *p++{first}.",
  ".call": ".call result = f(a, b) calls another procedure in this file.",
  ".global": "Makes a name visible to the linker.",
  ".set": "N .set 4 names a constant.",
};

/** One line about a mnemonic or a directive, in either case. */
export function helpFor(word: string, machine: Machine): string | undefined {
  if (word.startsWith(".")) return DIRECTIVES[word.toLowerCase()];
  const mnemonic = word.toUpperCase();
  const instruction = machine.instructions[mnemonic];
  if (!instruction) return undefined;
  const units = [...new Set(instruction.forms.flatMap((form) => form.units))].map(
    (unit) => `.${unit}`,
  );
  const timing = mnemonic.startsWith("B")
    ? `takes effect after ${machine.branchLatency} cycles`
    : `latency ${machine.latencies[instruction.latency]}`;
  return `${mnemonic}: ${instruction.help} Runs on ${units.join(" ")}; ${timing}.`;
}
