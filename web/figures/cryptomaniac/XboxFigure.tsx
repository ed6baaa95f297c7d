import type { ReactNode } from "react";
import { at } from "../../engine/checked";
import { binaryOf, bitAt } from "../../engine/crypto/values";
import type { XboxStep } from "../../engine/cryptomaniac/xbox";
import { range } from "../../engine/lists";
import { bitCentre, BitRow } from "../../ui/diagram/BitRow";
import { type BitWire, BitWires } from "../../ui/diagram/BitWires";
import { Diagram } from "../../ui/diagram/Diagram";
import { Box, Label } from "../../ui/diagram/marks";

interface XboxFigureProps {
  source: bigint;
  /** The permutation, counting bits from 1 at the left. */
  table: readonly number[];
  steps: readonly XboxStep[];
  index: number;
  concealed?: boolean;
}

const CELL = { x: 40, cellWidth: 12.3, cellHeight: 26, groupSize: 8, gap: 5 };
const [ABOVE, BELOW] = [
  { ...CELL, y: 44 },
  { ...CELL, y: 350 },
];

/** One XBOX of the eight that make a 64-bit permutation. */
export function XboxFigure({
  source,
  table,
  steps,
  index,
  concealed = false,
}: XboxFigureProps): ReactNode {
  const { byte, map, total } = at(steps, index);
  const input = { width: 64, value: source };
  const targets = range(8, 8 * index);
  const wires = range(8 * index + 8).map((bit): BitWire => ({
    source: [bitCentre(ABOVE, at(table, bit) - 1), ABOVE.y + CELL.cellHeight + 1],
    target: [bitCentre(BELOW, bit), BELOW.y - 1],
    isOne: bitAt(input, at(table, bit) - 1) === 1,
    isLit: targets.includes(bit),
  }));
  return (
    <Diagram
      width={900}
      height={560}
      label={`XBOX ${index + 1} of 8 gathers byte ${index + 1} of DES’s initial permutation`}
    >
      <Label x={CELL.x} y={22} anchor="start" size={18} tone="data" bold>
        the block, in one 64-bit register
      </Label>
      <BitWires wires={wires} phase="done" />
      <BitRow
        name="the block"
        bits={binaryOf(input)}
        geometry={ABOVE}
        lit={new Set(targets.map((bit) => at(table, bit) - 1))}
      />
      <BitRow
        name="IP"
        bits={binaryOf({ width: 64, value: total })}
        geometry={BELOW}
        known={8 * index + (concealed ? 0 : 8)}
        asked={8 * index + 8}
        lit={new Set(targets)}
      />
      <Label x={CELL.x} y={398} anchor="start" size={18} tone="data" bold>
        the results, ored together
      </Label>
      <Label x={450} y={444} size={20} bytes bold>
        {`XBOX.${byte} block, map, result`}
      </Label>
      {range(8).map((place) => (
        <g key={place}>
          <Box x={226 + 64 * place} y={492} width={60} height={38} tone="table" />
          <Label x={226 + 64 * place} y={492} size={20} bytes>
            {Number((map >> BigInt(6 * (7 - place))) & 63n)}
          </Label>
        </g>
      ))}
      <Label x={450} y={532} size={16} tone="plain">
        the map: eight places of six bits each, counted from 0 at the right
      </Label>
    </Diagram>
  );
}
