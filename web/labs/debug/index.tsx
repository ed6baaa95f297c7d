import { type ReactNode, useMemo, useState } from "react";
import { KNOWN_ANSWERS } from "../../../content/published/known-answers";
import { required } from "../../engine/checked";
import type { BlockRequest } from "../../engine/crypto/core";
import { cipherTitle } from "../../engine/crypto/titles";
import { MAX_LOG_SIZE } from "../../engine/debug/compare";
import { InputError } from "../../engine/errors";
import { checkFileSize, decodeTextFile, plainText } from "../../engine/formats/text-file";
import { DirectionField } from "../../ui/controls/DirectionField";
import { acceptsDrop, FileButton } from "../../ui/controls/FileButton";
import { ByteField } from "../../ui/fields/ByteField";
import { Examples } from "../../ui/fields/Examples";
import { SelectField } from "../../ui/fields/SelectField";
import { type LabProps, LinkReader } from "../../ui/link/link";
import { Hint } from "../../ui/text/Explanation";
import { type Task, useWorkerTask } from "../../ui/useWorkerTask";
import { blockNames, useBlockInputs } from "../shared/BlockInputs";
import { useCore } from "../shared/useCore";
import styles from "./debug.module.css";
import { EXAMPLES } from "./examples";
import { keepLog, type LinkedLog, logInLink, NO_LOG } from "./linkedLog";
import { LogEditor } from "./LogEditor";
import { startWorker } from "./startWorker";
import { Verdict } from "./Verdict";
import type { Finding, LogReader } from "./worker";
import { Problems } from "../../ui/text/Problem";

const [OPENING] = EXAMPLES;

export default function DebugLab(lab: LabProps): ReactNode {
  const core = useCore();
  const link = new LinkReader(lab.params);
  const names = core.ciphers.map(({ name }) => name);
  const cipher = link.choice("cipher", ["aes", ...names.filter((name) => name !== "aes")]);
  const known = required(
    KNOWN_ANSWERS.find((each) => each.cipher === cipher),
    `a vector for ${cipher}`,
  );
  const example = EXAMPLES.find((each) => each.cipher === cipher) ?? {
    title: "",
    key: known.key,
    block: known.plaintext,
  };
  const inputs = useBlockInputs(lab, link, core.cipher(cipher), [example]);

  const isUntouched = ["cipher", "key", "block"].every((name) => lab.params[name] === undefined);
  const linked = (): LinkedLog & { revision: number } => ({
    revision: lab.revision,
    ...(logInLink(lab.params) ?? { text: isUntouched ? OPENING.log : "" }),
  });
  const [draft, setDraft] = useState(linked);
  if (draft.revision !== lab.revision) setDraft(linked());
  const [fileProblem, setFileProblem] = useState<string>();
  const log = draft.text;

  function setLog(typed: string): void {
    const { params, ...kept } = keepLog(plainText(typed));
    setDraft({ revision: lab.revision, ...kept });
    setFileProblem(undefined);
    lab.setParams(params);
  }

  async function open(file: File): Promise<void> {
    try {
      checkFileSize(file.size, 2 * MAX_LOG_SIZE);
      setLog(decodeTextFile(new Uint8Array(await file.arrayBuffer())));
    } catch (error) {
      setFileProblem(
        `${file.name}: ${error instanceof InputError ? error.message : "It cannot be read."}`,
      );
    }
  }

  const [key, block, direction] = [inputs.key.bytes, inputs.block.bytes, inputs.direction];
  const task = useMemo((): Task<LogReader, Finding & { request: BlockRequest }> | undefined => {
    const request = { cipher, key, block, direction };
    return log.trim()
      ? async (reader) => ({ ...(await reader.compare(request, log)), request })
      : undefined;
  }, [cipher, key, block, direction, log]);
  const { status, value, error } = useWorkerTask(startWorker, task);
  const finding = task && !error ? value : undefined;
  const problems = [...link.problems, fileProblem, error, finding?.problem].filter(
    (text) => text !== undefined,
  );

  return (
    <div className={styles.page} {...acceptsDrop((file) => void open(file))}>
      <div className={styles.form}>
        <h1>Where does my code go wrong?</h1>
        <div className={styles.bar}>
          <SelectField
            label="Cipher"
            values={names}
            value={cipher}
            nameOf={cipherTitle}
            onChange={(name) => {
              // An example's log means nothing for another cipher, but a student's is theirs to clear.
              if (EXAMPLES.some((each) => each.log === log)) {
                lab.loadParams({ cipher: name, key: undefined, block: undefined, ...NO_LOG });
              } else lab.setParams({ cipher: name });
            }}
          />
          <DirectionField
            value={direction}
            onChange={(next) => lab.setParams({ direction: next })}
          />
          <Examples
            examples={EXAMPLES.map(({ title, ...params }) => ({
              title,
              params: {
                ...NO_LOG,
                ...params,
                direction: undefined,
                keyAs: undefined,
                blockAs: undefined,
              },
            }))}
            onPick={lab.loadParams}
          />
        </div>
        <ByteField label="Key" input={inputs.key} tone="key" />
        <ByteField label={blockNames(direction).input} input={inputs.block} />
        <div className={styles.logHeading}>
          <label htmlFor="debug-log">Your program’s log</label>
          <FileButton onFile={(file) => void open(file)}>Open a file</FileButton>
        </div>
        <LogEditor text={log} reports={finding?.comparison?.lines ?? []} onChange={setLog} />
      </div>
      <div className={styles.results} aria-busy={status === "running"}>
        <Problems texts={problems} />
        {draft.notice && (
          <p className={styles.verdict} data-tone="key" role="status">
            {draft.notice}
          </p>
        )}
        {inputs.stale && <Hint>A field needs correcting. This is from the last good values.</Hint>}
        {finding?.comparison && (
          <Verdict request={finding.request} comparison={finding.comparison} />
        )}
        {!task && (
          <Hint>
            Give the key and the input that your program used, and paste what it printed. The more
            steps it prints, the closer this gets to the bug. Nothing leaves your browser.
          </Hint>
        )}
      </div>
    </div>
  );
}
