import type { ReactNode } from "react";
import { SWITCHES } from "../../engine/avalanche/weakening";
import { range } from "../../engine/lists";
import { SelectField } from "../../ui/fields/SelectField";
import type { LabProps } from "../../ui/link/link";
import { cipherTitle } from "../../engine/crypto/titles";
import { SwitchesField } from "../../ui/fields/SwitchesField";
import { SAMPLE_COUNTS, type Settings } from "./settings";
import { SegmentedField } from "../../ui/fields/SegmentedField";

interface InputsProps extends Settings {
  ciphers: readonly string[];
  setParams: LabProps["setParams"];
}

export function Inputs({ survey, fullRounds, ciphers, setParams }: InputsProps): ReactNode {
  const off = survey.weakening?.off ?? [];
  const switches = SWITCHES[survey.cipher] ?? [];
  const others = (ids: readonly string[]): string[] =>
    switches.map(({ id }) => id).filter((id) => !ids.includes(id));
  return (
    <>
      <SelectField
        label="Cipher"
        values={ciphers}
        value={survey.cipher}
        nameOf={cipherTitle}
        onChange={(cipher) =>
          setParams({ cipher, rounds: undefined, off: undefined, bit: undefined, step: undefined })
        }
      />
      <SegmentedField
        label="Flip each bit of the"
        options={[
          { value: "block", label: "Block" },
          { value: "key", label: "Key" },
        ]}
        value={survey.flips}
        onChange={(flips) => setParams({ flips, bit: undefined })}
      />
      <SelectField
        label="Samples"
        values={[...new Set([...SAMPLE_COUNTS, survey.samples])]}
        value={survey.samples}
        onChange={(samples) => setParams({ samples })}
      />
      {fullRounds !== undefined && (
        <>
          <SelectField
            label="Rounds"
            values={range(fullRounds, 1)}
            value={survey.weakening?.rounds ?? fullRounds}
            onChange={(rounds) => setParams({ rounds, step: rounds })}
          />
          <SwitchesField
            label="Steps of a round"
            switches={switches}
            on={others(off)}
            onChange={(on) => setParams({ off: others(on).join() || undefined })}
          />
        </>
      )}
    </>
  );
}
