import type { ReactNode } from "react";
import { at } from "../../engine/checked";
import type { Schedule } from "../../engine/cryptomaniac/optimise";
import type { Round } from "../../engine/cryptomaniac/round";
import type { RoundRun } from "../../engine/cryptomaniac/simulate";
import { range } from "../../engine/lists";
import { Diagram } from "../../ui/diagram/Diagram";
import { Box, Label, pressable, Spotlight } from "../../ui/diagram/marks";
import { shortText } from "../pipeline/naming";
import styles from "./cryptomaniac.module.css";
import { UnitMarks } from "./UnitMarks";

export const STAGES = ["Fetch", "Read registers", "Execute", "Write back"];
export const EXECUTE = 2;

interface PipelineFigureProps {
  round: Round;
  schedule: Schedule;
  width: number;
  runs: readonly RoundRun[];
  /** From 0, when the first word is fetched. */
  cycle: number;
  /** The unit that is opened, from 0. */
  slot: number;
  concealed?: boolean;
  onSlot?: (slot: number) => void;
}

const COLUMN = { left: 66, pitch: 208, width: 192 };
const ROWS = { top: 58, height: 224 };

/** Instruction words moving through the four stages, and one unit's insides as it executes. */
export function PipelineFigure({
  round,
  schedule,
  width,
  runs,
  cycle,
  slot,
  concealed = false,
  onSlot,
}: PipelineFigureProps): ReactNode {
  const pitch = Math.min(56, ROWS.height / width);
  const rowY = (row: number): number =>
    ROWS.top + (ROWS.height - width * pitch) / 2 + (row + 0.5) * pitch;
  const slotsOf = (word: number): Schedule["words"][number] =>
    schedule.words[word % schedule.length] ?? [];
  const runOf = (word: number): RoundRun | undefined => runs[Math.floor(word / schedule.length)];
  const executing = cycle - EXECUTE;
  const executions = runOf(executing)?.executions;

  return (
    <Diagram width={900} height={560} label={`Cycle ${cycle + 1} of the four-stage pipeline`}>
      <Spotlight
        x={COLUMN.left + EXECUTE * COLUMN.pitch - 8}
        y={0}
        width={COLUMN.width + 16}
        height={310}
      />
      <Spotlight x={2} y={298} width={896} height={260} />
      {STAGES.map((name, stage) => (
        <Label
          key={name}
          x={COLUMN.left + stage * COLUMN.pitch + COLUMN.width / 2}
          y={18}
          size={19}
          bold
        >
          {stage < STAGES.length - 1 ? `${name} →` : name}
        </Label>
      ))}
      {range(width).map((row) => (
        <Label key={row} x={COLUMN.left - 14} y={rowY(row)} anchor="end" tone="plain">
          {`unit ${row + 1}`}
        </Label>
      ))}
      {range(STAGES.length, cycle - STAGES.length + 1)
        .filter(runOf)
        .map((word) => (
          <g
            key={word}
            className={styles.word}
            style={{
              translate: `${COLUMN.left + (cycle - word) * COLUMN.pitch + COLUMN.width / 2}px`,
            }}
            data-stage={STAGES[cycle - word]}
          >
            <Label x={0} y={44} tone="plain">
              {`round ${Math.floor(word / schedule.length) + 1}, word ${(word % schedule.length) + 1}`}
            </Label>
            {range(width).map((row) => {
              const operations = slotsOf(word)[row]?.map((id) => at(round.operations, id)) ?? [];
              const text = operations
                .map((operation, index) =>
                  index + 1 < operations.length ? operation.mnemonic : shortText(operation),
                )
                .join("·");
              const canOpen = onSlot && word === executing && text;
              return (
                <g
                  key={row}
                  {...(canOpen && pressable(`Open unit ${row + 1}: ${text}`, () => onSlot(row)))}
                >
                  <Box
                    x={0}
                    y={rowY(row)}
                    width={COLUMN.width}
                    height={pitch - 5}
                    tone={operations.length > 1 ? "chain" : "data"}
                    phase={text ? "done" : "later"}
                    lit={word === executing && row === slot && text !== ""}
                  />
                  <Label x={0} y={rowY(row)} size={17} bytes bold={operations.length > 1}>
                    {text}
                  </Label>
                </g>
              );
            })}
          </g>
        ))}
      <g transform="translate(0 300)">
        <UnitMarks
          title={`Inside unit ${slot + 1}`}
          concealed={concealed}
          work={
            executions
              ? (slotsOf(executing)[slot] ?? []).map((id) => ({
                  operation: at(round.operations, id),
                  execution: at(executions, id),
                }))
              : []
          }
        />
      </g>
    </Diagram>
  );
}
