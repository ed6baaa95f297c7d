import type { ReactNode } from "react";
import type { Core } from "../../engine/crypto/core";
import type { Draft } from "../../engine/formats/draft";
import { KERNELS } from "../../engine/kernels";
import { range } from "../../engine/lists";
import { CHANNEL_LIMIT, type Compilation, MACHINES, SCHEDULE_MODES } from "../../engine/vliw";
import { FileButton } from "../../ui/controls/FileButton";
import { download } from "../../ui/download";
import { Field } from "../../ui/fields/Field";
import { SelectField } from "../../ui/fields/SelectField";
import type { LabProps, ParamChange } from "../../ui/link/link";
import type { SearchRequest } from "../pipeline/scheduling/worker";
import { NEW_SCHEDULE } from "../pipeline/settings";
import styles from "./editor.module.css";
import { draftOf } from "./examples";
import type { DraftState } from "./useDraft";

interface ToolbarProps {
  core: Core;
  drafts: DraftState;
  options: Omit<SearchRequest, "source">;
  /** Undefined while the source has an error, so that a download is never of an older version. */
  compilation: Compilation | undefined;
  setParams: LabProps["setParams"];
  onOpen: (draft: Draft) => void;
  onFile: (file: File) => void;
}

const EFFORTS = [1, 2, 5, 10, 30, 60];

function titleOf({ source }: Draft): string {
  const name = /^([\w$]+):?\s+\.c?proc/im.exec(source)?.[1] ?? "Untitled";
  return `${name}, ${source.trimEnd().split("\n").length} lines`;
}

export function Toolbar({
  core,
  drafts,
  options,
  compilation,
  setParams,
  onOpen,
  onFile,
}: ToolbarProps): ReactNode {
  const reschedule = (change: ParamChange): void => setParams({ ...change, ...NEW_SCHEDULE });
  const name = compilation?.name ?? "loop";
  const unavailable = options.channels === 1 ? compilation?.channelsUnavailable : undefined;

  function open(value: string): void {
    const kernel = KERNELS.find(({ id }) => id === value);
    const draft = kernel ? draftOf(core, kernel) : drafts.earlier[Number(value)];
    if (draft) onOpen(draft);
  }

  return (
    <>
      <Field label="Start from">
        <div className={styles.buttons}>
          <select
            aria-label="Examples and earlier drafts"
            value=""
            onChange={({ target }) => open(target.value)}
          >
            <option value="" hidden>
              An example
            </option>
            <optgroup label="Examples">
              {KERNELS.map(({ id, title }) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
            </optgroup>
            {drafts.earlier.length > 0 && (
              <optgroup label="Your earlier drafts">
                {drafts.earlier.map((draft, index) => (
                  <option key={index} value={index}>
                    {titleOf(draft)}
                  </option>
                ))}
              </optgroup>
            )}
          </select>
          <FileButton onFile={onFile}>A .sa file</FileButton>
        </div>
      </Field>
      <SelectField
        label="Machine"
        values={["c62x", "c64x"] as const}
        value={options.machine}
        nameOf={(id) => MACHINES[id].name}
        onChange={(machine) => reschedule({ machine })}
      />
      <SelectField
        label="Iterations"
        values={SCHEDULE_MODES}
        value={options.mode}
        onChange={(mode) => reschedule({ mode })}
      />
      {unavailable ? (
        <Field label="Channels">
          <details className={styles.why}>
            <summary>Only one</summary>
            <p>{unavailable}</p>
          </details>
        </Field>
      ) : (
        <SelectField
          label="Channels"
          values={range(CHANNEL_LIMIT, 1)}
          value={options.channels}
          onChange={(channels) => reschedule({ channels })}
        />
      )}
      <SelectField
        label="Effort"
        values={[...new Set([...EFFORTS, options.effort])]}
        value={options.effort}
        nameOf={(seconds) => `${seconds} s`}
        onChange={(effort) => reschedule({ effort })}
      />
      <Field label="Download">
        <div className={styles.buttons}>
          <button type="button" onClick={() => download(`${name}.sa`, drafts.draft.source)}>
            Source
          </button>
          <button
            type="button"
            disabled={!compilation}
            onClick={() => download(`${name}.asm`, compilation?.listing.text ?? "")}
          >
            Scheduled assembly
          </button>
        </div>
      </Field>
    </>
  );
}
