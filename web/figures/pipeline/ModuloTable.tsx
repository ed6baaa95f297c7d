import { type DragEvent, type KeyboardEvent, type ReactNode, useState } from "react";
import { at } from "../../engine/checked";
import { range } from "../../engine/lists";
import { type HandBoard, type HandPlacement, type HandSlot, UNITS } from "../../engine/vliw";
import styles from "./ModuloTable.module.css";
import { shortText, UNIT_JOBS } from "./naming";

interface ModuloTableProps {
  board: HandBoard;
  placed: readonly HandPlacement[];
  /** The operation that is being placed, and where it may go. */
  held: number | undefined;
  legal: readonly HandSlot[];
  suggested: HandSlot | undefined;
  /** The operations that stand in the way. */
  blamed: readonly number[];
  onHold: (operation: number) => void;
  onPlace: (slot: HandSlot) => void;
  onRemove: (operation: number) => void;
}

/** Makes an element draggable onto the table. What is dragged is whatever `onStart` takes hold of. */
export function dragging(onStart: () => void): {
  draggable: true;
  onDragStart: (event: DragEvent) => void;
} {
  return {
    draggable: true,
    onDragStart: ({ dataTransfer }) => {
      // Firefox starts no drag without some data.
      dataTransfer.setData("application/x-operation", "held");
      onStart();
    },
  };
}

const MOVES: Partial<Record<string, readonly [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const sameSlot = (first: HandSlot, second: HandSlot | undefined): boolean =>
  first.cycle === second?.cycle && first.unit === second.unit;

/**
 * One iteration, cycle by cycle, against the eight units. Each operation casts a shadow every ii
 * cycles, where another iteration runs it, so every band of ii rows is the modulo table.
 */
export function ModuloTable(props: ModuloTableProps): ReactNode {
  const { board } = props;
  const [cursor, setCursor] = useState<HandSlot>({ cycle: 0, unit: "L1" });

  function onKeyDown(event: KeyboardEvent): void {
    const [down, across] = MOVES[event.key] ?? [];
    if (down === undefined || across === undefined) return;
    event.preventDefault();
    const slot = `${cursor.cycle + down}.${UNITS[UNITS.indexOf(cursor.unit) + across]}`;
    event.currentTarget.querySelector<HTMLElement>(`[data-slot="${slot}"]`)?.focus();
  }

  return (
    <div className={styles.frame}>
      <table className={styles.table} role="grid" aria-label="Modulo table" onKeyDown={onKeyDown}>
        <thead>
          <tr>
            <th scope="col">cycle</th>
            <th scope="col">row</th>
            {UNITS.map((unit) => (
              <th key={unit} scope="col">
                <code>.{unit}</code> <small>{UNIT_JOBS[unit.charAt(0)]}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {range(board.cycles).map((cycle) => (
            <tr key={cycle} data-opens={cycle % board.ii === 0 && board.ii > 1}>
              <th scope="row">{cycle}</th>
              <th>{cycle % board.ii}</th>
              {UNITS.map((unit) => (
                <Cell
                  key={unit}
                  {...props}
                  slot={{ cycle, unit }}
                  isCursor={sameSlot(
                    { cycle, unit },
                    { ...cursor, cycle: Math.min(cursor.cycle, board.cycles - 1) },
                  )}
                  onFocus={setCursor}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface CellProps extends ModuloTableProps {
  slot: HandSlot;
  isCursor: boolean;
  onFocus: (slot: HandSlot) => void;
}

function Cell({
  board,
  placed,
  held,
  legal,
  suggested,
  blamed,
  slot,
  isCursor,
  ...on
}: CellProps): ReactNode {
  const sharer = placed.find(
    ({ cycle, unit }) => unit === slot.unit && cycle % board.ii === slot.cycle % board.ii,
  );
  const own = sharer?.cycle === slot.cycle ? sharer.operation : undefined;
  const text = sharer ? shortText(at(board.operations, sharer.operation)) : "";
  const isLegal = legal.some((each) => sameSlot(slot, each));
  const press = (): void => (own === undefined ? on.onPlace(slot) : on.onHold(own));
  const content = own === undefined && sharer ? `${text} of another iteration` : text;

  return (
    <td
      data-slot={`${slot.cycle}.${slot.unit}`}
      data-kind={own !== undefined ? "own" : sharer && "shadow"}
      data-legal={isLegal || undefined}
      data-held={(own !== undefined && own === held) || undefined}
      data-blamed={(sharer && blamed.includes(sharer.operation)) || undefined}
      data-suggested={sameSlot(slot, suggested) || undefined}
      aria-label={[`Cycle ${slot.cycle}, .${slot.unit}`, content, isLegal && "legal"]
        .filter(Boolean)
        .join(", ")}
      tabIndex={isCursor ? 0 : -1}
      {...(own !== undefined && dragging(() => on.onHold(own)))}
      onFocus={() => on.onFocus(slot)}
      onClick={press}
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        on.onPlace(slot);
      }}
      onKeyDown={(event) => {
        if (event.key === "Enter" || event.key === " ") press();
        else if (own !== undefined && (event.key === "Delete" || event.key === "Backspace"))
          on.onRemove(own);
        else return;
        event.preventDefault();
      }}
    >
      {text || (isLegal && "+")}
    </td>
  );
}
