/** What the TMS320C64x adds to the C62x, after SPRU189F and SPRU395B. */

import { required } from "../../checked";
import type { Form, InstructionSpec, LatencyClass, Machine } from "../types/machine";
import { c62x } from "./c62x";
import { alu, forms, memory } from "./forms";

const logicOnD = forms("D", "r,x,r", "s5,x,r");

const NEW_FORMS: Record<string, Form[]> = {
  ADD: forms("D", "r,x,r", "x,s5,r"),
  SUB: [...forms("D", "r,x,r"), ...forms("S", "x,r,r")],
  AND: logicOnD,
  OR: logicOnD,
  XOR: logicOnD,
  MV: forms("D", "x,r"),
  NOT: forms("D", "x,r"),
  MVK: forms("LD", "s5,r"),
  ADD2: forms("LD", "r,x,r"),
  SUB2: forms("LD", "r,x,r"),
  SADD: forms("S", "r,x,r"),
  CMPGTU: forms("L", "u5,x,r"),
  CMPLTU: forms("L", "u5,x,r"),
};

const widened = Object.entries(NEW_FORMS).map(([mnemonic, more]): [string, InstructionSpec] => {
  const spec = required(c62x.instructions[mnemonic], mnemonic);
  return [mnemonic, { ...spec, forms: [...spec.forms, ...more] }];
});

function onM(help: string, latency: LatencyClass, ...operandLists: string[]): InstructionSpec {
  return { help, latency, forms: forms("M", ...operandLists) };
}

const twoOnL = forms("L", "r,x,r");
const twoOnLS = forms("LS", "r,x,r");
const SLOW = "extendedMultiply";

export const c64x: Machine = {
  ...c62x,
  id: "c64x",
  name: "C64x",
  registersPerSide: 32,
  predicates: [...c62x.predicates, "A0"],
  crossPathStall: true,
  crossPathReaders: 2,
  longPortStoreBytes: 8,
  zeroSubtracts: false,
  packetsSpanFetches: true,
  instructions: {
    ...c62x.instructions,
    ...Object.fromEntries(widened),
    ANDN: alu("a, b, dst: a and not b.", forms("LSD", "r,x,r")),
    ROTL: onM("a, n, dst: rotates left.", "multiply", "x,r,r", "x,u5,r"),
    GMPY4: {
      ...onM("a, b, dst: four products in GF(2^8), modulo 0x11D.", SLOW, "r,x,r"),
      swapped: "GMPY4",
    },
    MVD: onM("a, dst: copies a slowly, through the multiplier.", SLOW, "x,r"),
    DOTP2: {
      ...onM("a, b, dst: high × high + low × low, signed.", SLOW, "r,x,r", "r,x,pair"),
      swapped: "DOTP2",
    },
    MPYHI: onM("a, b, hi:lo: the signed high half of a times all of b.", SLOW, "r,x,pair"),
    MPYLI: onM("a, b, hi:lo: the signed low half of a times all of b.", SLOW, "r,x,pair"),
    SWAP4: alu("a, dst: exchanges the two bytes of each half.", forms("L", "x,r")),
    PACK2: alu("a, b, dst: the low halves of a and b.", twoOnLS),
    PACKH2: alu("a, b, dst: the high halves of a and b.", twoOnLS),
    PACKL4: alu("a, b, dst: bytes 2 and 0 of a, then of b.", twoOnL),
    PACKH4: alu("a, b, dst: bytes 3 and 1 of a, then of b.", twoOnL),
    UNPKLU4: alu("a, dst: widens the two low bytes to 16 bits each.", forms("LS", "x,r")),
    UNPKHU4: alu("a, dst: widens the two high bytes to 16 bits each.", forms("LS", "x,r")),
    SHLMB: alu("a, b, dst: shifts b left a byte, taking in the top byte of a.", twoOnLS),
    SHRMB: alu("a, b, dst: shifts b right a byte, taking in the low byte of a.", twoOnLS),
    ADDAD: alu("a, b, dst: a + 8b.", forms("D", "r,r,r", "r,u5,r")),
    LDDW: memory("*p, hi:lo: loads 64 bits.", { kind: "load", bytes: 8 }),
    STDW: memory("hi:lo, *p: stores 64 bits.", { kind: "store", bytes: 8 }),
    LDNW: memory("*p, dst: loads a word from any address.", {
      kind: "load",
      bytes: 4,
      unaligned: true,
    }),
    STNW: memory("a, *p: stores a word at any address.", {
      kind: "store",
      bytes: 4,
      unaligned: true,
    }),
    LDNDW: memory("*p, hi:lo: loads 64 bits from any address.", {
      kind: "load",
      bytes: 8,
      unaligned: true,
    }),
    STNDW: memory("hi:lo, *p: stores 64 bits at any address.", {
      kind: "store",
      bytes: 8,
      unaligned: true,
    }),
  },
};
