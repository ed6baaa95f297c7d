// A first circuit for AES's S-box, which is too large to find from its table alone.
//
// The S-box is 1/x between two linear maps, and 1/x = x^16 / x^17. The norm x^17 lies in the
// subfield of 16 elements, where an inverse is a small table and a product takes nine ANDs
// (Karatsuba's trick, twice). So we place the ANDs, and solve for all the xors between them.
import { at } from "../../web/engine/checked";
import { range } from "../../web/engine/lists";
import { AND, type Circuit, CircuitBuilder } from "./circuit";

export interface Inversion {
  /** Multiplication in AES's field. */
  readonly times: (a: number, b: number) => number;
  /** The element that is inverted: a linear function of the input. */
  readonly operand: (input: number) => number;
  /** The result for each input: a linear function of the inverse. */
  readonly table: readonly number[];
}

/** `variant`, from 1 to 16, chooses how the field splits into two halves. */
export function inversionCircuit({ times, operand, table }: Inversion, variant: number): Circuit {
  const power = (x: number, exponent: number) => range(exponent).reduce((p) => times(p, x), 1);
  const [generator, subfieldGenerator] = [3, power(3, 17)];
  const trace = (u: number) => u ^ power(u, 2) ^ power(u, 4) ^ power(u, 8);
  const builder = new CircuitBuilder(8);
  const inputs = range(8);

  /** The nine bits of a subfield element that Karatsuba multiplies. The first four determine it. */
  const factors = [0, 5, 1, 6, 10, 11, 2, 7, 12].map((n) => power(subfieldGenerator, n));
  const bitsOf = (element: (input: number) => number, count = factors.length) =>
    factors
      .slice(0, count)
      .map((factor) => builder.tableOf((input) => trace(times(factor, element(input)))));
  const multiply = (first: number[], second: number[]) =>
    first.map((signal, index) => builder.gate(AND, signal, at(second, index)));

  const [high, low] = [variant, 16 * variant].map((exponent) => {
    const half = (input: number) => {
      const scaled = times(power(generator, exponent), operand(input));
      return scaled ^ power(scaled, 16);
    };
    return bitsOf(half).map((bit) => builder.sumOf(inputs, bit));
  }) as [number[], number[]];

  const norm = (input: number) => power(operand(input), 17);
  const terms = [...inputs, ...multiply(high, low)];
  const normBits = bitsOf(norm, 4).map((bit) => builder.sumOf(terms, bit));

  const bitAt = (truth: bigint, input: number) => Number((truth >> BigInt(input)) & 1n);
  const settings = range(256).map((input) =>
    normBits.reduce((sum, bit, place) => sum | (bitAt(at(builder.tables, bit), input) << place), 0),
  );
  const inverseTables = bitsOf((input) => power(norm(input), 14));
  const inverseBits = inverseTables.slice(0, 4).map((truth) =>
    builder.anyFunction(
      normBits,
      range(16).map((setting) => bitAt(truth, settings.indexOf(setting))),
    ),
  );
  const inverse = inverseTables.map((truth) => builder.sumOf(inverseBits, truth));

  const products = [...multiply(high, inverse), ...multiply(low, inverse)];
  const outputTables = inputs.map((bit) => builder.tableOf((input) => at(table, input) >> bit));
  return builder.finish(outputTables.map((truth) => builder.sumOf(products, truth)));
}
