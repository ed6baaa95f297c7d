import type { ReactNode } from "react";
import { type Kernel, KERNELS } from "../../engine/kernels";
import type { MachineId } from "../../engine/vliw";
import { DirectionField } from "../../ui/controls/DirectionField";
import { Segmented } from "../../ui/controls/Segmented";
import { ByteField } from "../../ui/fields/ByteField";
import { Field } from "../../ui/fields/Field";
import type { LabProps, ParamChange } from "../../ui/link/link";
import type { BlockInputState } from "../shared/BlockInputs";
import { isDes } from "./measure";
import styles from "./pipeline.module.css";
import { NEW_SCHEDULE, NO_SEARCH, type Settings } from "./settings";

const GROUP_NAMES: Readonly<Record<Kernel["group"], string>> = {
  start: "To begin with",
  des: "DES, one idea a rung",
  textbook: "Textbook loops",
};

/** The change of link that opens another kernel, with as many of the channels as it allows. */
export function openKernel(kernel: Kernel, channels: number): ParamChange {
  const kept = Math.min(channels, kernel.maxChannels);
  return { kernel: kernel.id, channels: kept, ...NEW_SCHEDULE, ...NO_SEARCH };
}

const MACHINE_OPTIONS: readonly { value: MachineId; label: string }[] = [
  { value: "c62x", label: "C62x" },
  { value: "c64x", label: "C64x" },
];

interface KernelInputsProps {
  settings: Settings;
  blocks: BlockInputState;
  setParams: LabProps["setParams"];
}

export function KernelInputs({ settings, blocks, setParams }: KernelInputsProps): ReactNode {
  const { kernel, machine, channels } = settings;
  return (
    <>
      <Field label="Loop">
        <select
          className={styles.kernel}
          aria-label="Loop"
          value={kernel.id}
          onChange={({ target }) => {
            const chosen = KERNELS.find(({ id }) => id === target.value);
            if (chosen) setParams(openKernel(chosen, channels));
          }}
        >
          {Object.entries(GROUP_NAMES).map(([group, name]) => (
            <optgroup key={group} label={name}>
              {KERNELS.filter((each) => each.group === group).map(({ id, title }) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
      </Field>
      <Field label="Machine">
        <Segmented
          label="Machine"
          options={MACHINE_OPTIONS}
          value={machine}
          onChange={(machine) => setParams({ machine, ...NEW_SCHEDULE })}
        />
      </Field>
      {isDes(kernel) ? (
        <>
          <ByteField label="Key" input={blocks.key} tone="key" />
          <ByteField label="Block" input={blocks.block} />
          <DirectionField
            value={blocks.direction}
            onChange={(direction) => setParams({ direction })}
          />
        </>
      ) : (
        <p className={styles.idea}>{kernel.idea}</p>
      )}
    </>
  );
}
