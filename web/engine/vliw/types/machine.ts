/** A machine is data: the scheduler, the checker and the simulator all read this description. */

export type MachineId = "c62x" | "c64x";
export type Side = "A" | "B";
export type UnitKind = "L" | "S" | "M" | "D";
/** Units ending in 1 are on side A, those ending in 2 on side B. */
export type Unit = `${UnitKind}${1 | 2}`;
export type LatencyClass = "alu" | "multiply" | "extendedMultiply" | "load";

/**
 * What may stand in one operand position. `r` is a register on the unit's side, `x` one on either
 * side (through the cross path), `data` and `dataPair` are on either side (through a data path).
 */
export type Slot =
  | "r"
  | "x"
  | "pair"
  | "data"
  | "dataPair"
  | "address"
  | "label"
  | "s5"
  | "-s5"
  | "u4"
  | "u5"
  | "s16"
  | "k32";

/** One way to encode an instruction. The slots include the destination. */
export interface Form {
  readonly units: readonly UnitKind[];
  readonly slots: readonly Slot[];
}

export interface MemoryAccess {
  readonly kind: "load" | "store";
  readonly bytes: 1 | 2 | 4 | 8;
  readonly signed?: boolean;
  readonly unaligned?: boolean;
  /** Only this byte of the offset counts, from the lowest: the CryptoManiac's SBOX. */
  readonly indexByte?: number;
}

export interface InstructionSpec {
  readonly forms: readonly Form[];
  readonly latency: LatencyClass;
  /** The mnemonic that gives the same result with the first two operands exchanged. */
  readonly swapped?: string;
  readonly readsDestination?: boolean;
  readonly access?: MemoryAccess;
  /** For an instruction that no C6x has, what it makes of its sources. */
  readonly compute?: (a: number, b: number, c: number) => number;
  /** One line for an editor's help. */
  readonly help: string;
}

export interface Machine {
  readonly id: MachineId;
  readonly name: string;
  /** Registers that the scheduler may use on each side, counted from A0 and B0. */
  readonly registersPerSide: number;
  readonly predicates: readonly string[];
  /** A result issued in cycle t is readable in cycle t + latency. */
  readonly latencies: Readonly<Record<LatencyClass, number>>;
  /** A branch issued in cycle t runs its target in cycle t + branchLatency. */
  readonly branchLatency: number;
  /** Reading through a cross path what was written in the cycle before costs one cycle. */
  readonly crossPathStall: boolean;
  /** How many units may read one register through one cross path in a cycle. */
  readonly crossPathReaders: number;
  /** A store of at least this many bytes takes the port that 40-bit sources use. */
  readonly longPortStoreBytes: number;
  readonly readsPerRegister: number;
  /** ZERO on .L and .D is encoded as A0 − A0 or B0 − B0, which counts as two reads. */
  readonly zeroSubtracts: boolean;
  readonly packetsSpanFetches: boolean;
  readonly instructions: Readonly<Record<string, InstructionSpec>>;
}

/** Changes for a "what if" machine. */
export interface MachineChanges {
  readonly latencies?: Partial<Record<LatencyClass, number>>;
  readonly registersPerSide?: number;
}
