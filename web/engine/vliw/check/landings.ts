/** Follows each write through its delay slots, along every way that the code can go. */

import { at } from "../../checked";
import { entry } from "../collections";
import { branchTarget, isBranch, writesOf } from "../instruction";
import type { Machine } from "../types/machine";
import type { MachineInstruction, Packet, Violation } from "../types/program";

const RETURN = -1;

/** The packets that may run straight after each one. */
function successorsOf(machine: Machine, packets: readonly Packet[]): Set<number>[] {
  const labelled = new Map(
    packets.flatMap(({ labels }, index) => labels.map((label) => [label, index])),
  );
  const successors = packets.map(
    (_, index) => new Set(index + 1 < packets.length ? [index + 1] : []),
  );
  packets.forEach(({ instructions, section }, index) => {
    for (const { code } of instructions.filter((each) => isBranch(each.code))) {
      const label = branchTarget(code);
      const target = (label === undefined ? undefined : labelled.get(label)) ?? RETURN;
      let last = index + machine.branchLatency - 1;
      // The delay slots of a short kernel's branch go round the kernel.
      if (
        at(packets, Math.max(0, target)).section === "kernel" &&
        ["prologue", "kernel"].includes(section)
      ) {
        for (
          last = target;
          packets[last + 1]?.section === "kernel" && packets[last + 1]?.labels.length === 0;
        )
          last++;
      }
      if (!code.predicate) successors[last]?.delete(last + 1);
      successors[last]?.add(target);
    }
  });
  return successors;
}

interface Landing {
  readonly issuer: MachineInstruction;
  readonly packet: number;
  readonly latency: number;
}

function areExclusive(a: Landing, b: Landing): boolean {
  const [first, second] = [a.issuer.code.predicate, b.issuer.code.predicate];
  return (
    a.packet === b.packet && first?.name === second?.name && first?.negated !== second?.negated
  );
}

export function checkLandings(machine: Machine, packets: readonly Packet[]): Violation[] {
  const successors = successorsOf(machine, packets);
  const violations: Violation[] = [];
  /** The packets `steps` cycles after one. */
  const ahead = (packet: number, steps: number): Set<number> => {
    let reached = new Set([packet]);
    for (let step = 0; step < steps; step++) {
      reached = new Set(
        [...reached].flatMap((index) => (index === RETURN ? RETURN : [...at(successors, index)])),
      );
    }
    return reached;
  };
  const ports = packets.map(({ instructions }, packet) => {
    const byPort = new Map<string, Landing[]>();
    for (const issuer of instructions) {
      const writes = writesOf(machine, issuer.code);
      for (const { name, latency } of writes)
        entry(byPort, name, () => []).push({ issuer, packet, latency });
      if (writes[0] && issuer.unit.startsWith("M")) {
        entry(byPort, `.${issuer.unit}`, () => []).push({
          issuer,
          packet,
          latency: writes[0].latency,
        });
      }
    }
    return byPort;
  });

  ports.forEach((byPort, packet) => {
    for (const [port, landings] of byPort) {
      for (const landing of landings) {
        for (let steps = 0; steps < landing.latency; steps++) {
          const later = [...ahead(packet, steps)];
          if (later.includes(RETURN)) {
            violations.push({
              rule: "in-flight",
              packet,
              message: `${landing.issuer.text} has not landed when the procedure is left.`,
            });
            break;
          }
          const rival = later
            .flatMap((index) => at(ports, index).get(port) ?? [])
            .find(
              (other) =>
                other !== landing &&
                other.latency === landing.latency - steps &&
                !areExclusive(landing, other),
            );
          if (!rival) continue;
          const message = `${landing.issuer.text} and ${rival.issuer.text} land in the same cycle on ${port}.`;
          violations.push({
            rule: port.startsWith(".") ? "multiplier-port" : "writes",
            packet,
            message,
          });
        }
      }
    }
  });
  return violations;
}
