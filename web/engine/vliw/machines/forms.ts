import type { Form, InstructionSpec, MemoryAccess, Slot, UnitKind } from "../types/machine";

/** `forms("LS", "r,x,r", "s5,x,r")`: two operand lists that both .L and .S take. */
export function forms(units: string, ...operandLists: string[]): Form[] {
  return operandLists.map((list) => ({
    units: [...units] as UnitKind[],
    slots: list.split(",") as Slot[],
  }));
}

/** An instruction without delay slots. */
export function alu(help: string, allowed: Form[], swapped?: string): InstructionSpec {
  return { help, forms: allowed, latency: "alu", ...(swapped && { swapped }) };
}

export function memory(help: string, access: MemoryAccess): InstructionSpec {
  const data = access.bytes === 8 ? "dataPair" : "data";
  return access.kind === "load"
    ? { help, access, forms: forms("D", `address,${data}`), latency: "load" }
    : { help, access, forms: forms("D", `${data},address`), latency: "alu" };
}
