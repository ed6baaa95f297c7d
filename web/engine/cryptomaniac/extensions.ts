/** The thesis's extensions to an ordinary processor, and the plain instructions that they replace. */
import { at, required } from "../checked";
import { addressOf, constant, name, namesIn, readsOf, specOf, writesOf } from "../vliw/instruction";
import type { Instruction, Operand } from "../vliw/types/source";
import { GENERAL_PURPOSE } from "./isa";
import type { Kernel } from "./round";

/** The ids are public: `on=` lists them. */
export const EXTENSIONS = ["rotate", "rolx", "sbox", "mulmod"] as const;
export type Extension = (typeof EXTENSIONS)[number];

export function extensionOf({ mnemonic }: Instruction): Extension | undefined {
  if (/^RO[LR]/.test(mnemonic)) return mnemonic.endsWith("X") ? "rolx" : "rotate";
  if (mnemonic.startsWith("SBOX")) return "sbox";
  return mnemonic === "MULMOD" ? "mulmod" : undefined;
}

/** Writes a run of instructions. Their values are named after the result that they lead to. */
class Writer {
  readonly instructions: Instruction[] = [];

  constructor(private readonly original: Instruction) {}

  emit(mnemonic: string, role: string, ...sources: (Operand | number)[]): Operand {
    const result = at(this.original.operands, this.original.operands.length - 1);
    const target = role ? name(`${role}_${namesIn(result).join("")}`) : result;
    const operands = [
      ...sources.map((source) => (typeof source === "number" ? constant(source) : source)),
      target,
    ];
    this.instructions.push({ ...this.original, mnemonic, operands });
    return target;
  }
}

const WRITERS: Readonly<Record<Extension, (write: Writer, original: Instruction) => void>> = {
  rotate(write, { mnemonic, operands }) {
    const [word, places] = [at(operands, 0), at(operands, 1)];
    const [toward, back] = mnemonic === "ROL" ? ["SHL", "SHRU"] : ["SHRU", "SHL"];
    const rest = places.kind === "constant" ? 32 - places.value : write.emit("NEG", "rest", places);
    write.emit(
      "OR",
      "",
      write.emit(toward, "kept", word, places),
      write.emit(back, "wrapped", word, rest),
    );
  },
  rolx(write, { mnemonic, operands }) {
    write.emit(
      "XOR",
      "",
      at(operands, 2),
      write.emit(mnemonic.slice(0, 3), "turned", at(operands, 0), at(operands, 1)),
    );
  },
  sbox(write, original) {
    const { base, offset } = required(addressOf(original), "a table");
    const byte = specOf(GENERAL_PURPOSE, original).access?.indexByte ?? 0;
    const index = write.emit("EXTU", "byte", name(String(offset)), 24 - 8 * byte, 24);
    const place = write.emit("ADDAW", "place", name(base), index);
    write.emit("LDW", "", {
      kind: "address",
      base: namesIn(place).join(""),
      mode: "offset",
      sign: 1,
      offset: 0,
    });
  },
  // 65536 is −1 modulo 65537, so the remainder is the product's low half minus its high half.
  mulmod(write, { operands }) {
    const factor = (role: string, word: Operand): Operand =>
      write.emit(
        "ADD",
        role,
        write.emit("AND", `${role}16`, write.emit("SUB", `${role}less`, word, 1), 0xffff),
        1,
      );
    const product = write.emit(
      "MUL",
      "product",
      factor("x", at(operands, 0)),
      factor("y", at(operands, 1)),
    );
    const [low, high] = [
      write.emit("AND", "low", product, 0xffff),
      write.emit("SHRU", "high", product, 16),
    ];
    write.emit(
      "AND",
      "",
      write.emit(
        "ADD",
        "sum",
        write.emit("SUB", "gap", low, high),
        write.emit("CMPLEU", "borrow", low, high),
      ),
      0xffff,
    );
  },
};

/** What a processor without the instruction's extension runs instead. */
export function plainFor(instruction: Instruction): Instruction[] {
  const extension = extensionOf(instruction);
  if (!extension) return [instruction];
  const write = new Writer(instruction);
  WRITERS[extension](write, instruction);
  return write.instructions;
}

const reads = (instruction: Instruction, text: string): boolean =>
  readsOf(GENERAL_PURPOSE, instruction).some((read) => read.name === text);
const writes = (instruction: Instruction, text: string): boolean =>
  writesOf(GENERAL_PURPOSE, instruction).some((write) => write.name === text);

/** Each `XOR x, t, x` whose t is a word rotated by a constant becomes ROLX or RORX. */
function withRotatingXors({ body, bookkeeping }: Kernel): Instruction[] {
  const replaced = new Set<Instruction>();
  const fused = body.map((instruction, index) => {
    const [kept, other = "", target] = instruction.operands.map((operand) =>
      namesIn(operand).join(""),
    );
    const source = body.findLastIndex((each, before) => before < index && writes(each, other));
    const rotate = body[source];
    if (
      instruction.mnemonic !== "XOR" ||
      kept !== target ||
      !rotate ||
      extensionOf(rotate) !== "rotate"
    )
      return instruction;
    const [word, places] = [at(rotate.operands, 0), at(rotate.operands, 1)];
    const isIntact = !body
      .slice(source, index)
      .some((each) => writes(each, namesIn(word).join("")));
    if (places.kind !== "constant" || !isIntact) return instruction;
    replaced.add(rotate);
    return {
      ...instruction,
      mnemonic: `${rotate.mnemonic}X`,
      operands: [word, places, at(instruction.operands, 2)],
    };
  });
  const isNeeded = (rotate: Instruction): boolean =>
    [...fused, ...bookkeeping].some((each) => reads(each, namesIn(rotate.operands[2]).join("")));
  return fused.filter((instruction) => !replaced.has(instruction) || isNeeded(instruction));
}

/** The kernel for a processor that has only these extensions. */
export function withExtensions(kernel: Kernel, on: readonly Extension[]): Kernel {
  const body = on.includes("rolx") ? withRotatingXors(kernel) : kernel.body;
  return {
    ...kernel,
    body: body.flatMap((instruction) =>
      on.some((each) => each === extensionOf(instruction)) ? instruction : plainFor(instruction),
    ),
  };
}
