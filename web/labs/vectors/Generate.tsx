/** A file of vectors from a seed, for an autograder. */
import { type ReactNode, useMemo } from "react";
import { at } from "../../engine/checked";
import type { Core } from "../../engine/crypto/core";
import { cipherTitle } from "../../engine/crypto/titles";
import { hasChain } from "../../engine/vectors/chains";
import {
  MAX_GENERATED_RECORDS,
  MAX_SEED,
  type Recipe,
  usualKeySize,
} from "../../engine/vectors/generate";
import { Progress } from "../../ui/controls/Progress";
import { download } from "../../ui/download";
import { Field } from "../../ui/fields/Field";
import { SelectField } from "../../ui/fields/SelectField";
import { type LabProps, LinkReader } from "../../ui/link/link";
import { Hint } from "../../ui/text/Explanation";
import { type Task, useWorkerTask } from "../../ui/useWorkerTask";
import { startWorker } from "./startWorker";
import styles from "./vectors.module.css";
import type { BenchWorker } from "./worker";
import { Problems } from "../../ui/text/Problem";

const PREVIEW_LENGTH = 6000;

function commandFor({
  cipher,
  mode,
  seed,
  count,
  keySize,
  isMonteCarlo,
  questionsOnly,
}: Recipe): string {
  const flags = `${isMonteCarlo ? " --monte-carlo" : ""}${questionsOnly ? " --questions" : ""}`;
  return `cipherscope vectors --generate --cipher ${cipher} --mode ${mode} --key-bytes ${keySize} --seed ${seed} --count ${count}${flags}`;
}

export function Generate({ core, lab }: { core: Core; lab: LabProps }): ReactNode {
  const link = new LinkReader(lab.params);
  const names = core.ciphers.map(({ name }) => name);
  const cipher = link.choice("cipher", ["aes", ...names.filter((name) => name !== "aes")]);
  const info = core.cipher(cipher);
  const modes = core.modes.filter((each) => each.fits(info)).map(({ name }) => name);
  const mode = link.choice("mode", [at(modes, 0), ...modes.slice(1)]);
  const keySize = link.integer("keyBytes", usualKeySize(core, cipher), 1);
  const seed = link.integer("seed", 1, 0, MAX_SEED);
  const count = link.integer("count", 10, 1, MAX_GENERATED_RECORDS);
  const isMonteCarlo = hasChain(mode) && lab.params.monteCarlo === "1";
  const questionsOnly = lab.params.questions === "1";

  const recipe = useMemo(
    (): Recipe => ({ cipher, mode, keySize, seed, count, isMonteCarlo, questionsOnly }),
    [cipher, mode, keySize, seed, count, isMonteCarlo, questionsOnly],
  );
  const task = useMemo(
    (): Task<BenchWorker, string> => (bench) => bench.generate(recipe),
    [recipe],
  );
  const { status, value: text = "", error, cancel } = useWorkerTask(startWorker, task);
  const fileName = `${cipher}-${mode}-seed${seed}.${questionsOnly ? "req" : "rsp"}`;

  const numberField = (label: string, name: string, value: number): ReactNode => (
    <Field label={label}>
      <input
        type="number"
        aria-label={label}
        min={0}
        value={lab.params[name] ?? value}
        onChange={({ target }) => lab.setParams({ [name]: target.value })}
      />
    </Field>
  );
  const checkbox = (label: string, name: string, checked: boolean): ReactNode => (
    <label className={styles.check}>
      <input
        type="checkbox"
        checked={checked}
        onChange={() => lab.setParams({ [name]: checked ? undefined : 1 })}
      />{" "}
      {label}
    </label>
  );

  return (
    <div className={styles.columns} data-even>
      <div className={styles.form}>
        <p>
          The same seed always gives the same file, so each student can have their own. Hand out the
          questions, and check the answers that come back here.
        </p>
        <div className={styles.bar}>
          <SelectField
            label="Cipher"
            values={names}
            value={cipher}
            nameOf={cipherTitle}
            onChange={(name) =>
              lab.setParams({ cipher: name, mode: undefined, keyBytes: undefined })
            }
          />
          <SelectField
            label="Mode"
            values={modes}
            value={mode}
            nameOf={(name) => name.toUpperCase()}
            onChange={(name) => lab.setParams({ mode: name })}
          />
          <SelectField
            label="Key"
            values={info.keySizes}
            value={keySize}
            nameOf={(size) => `${8 * size} bits`}
            onChange={(keyBytes) => lab.setParams({ keyBytes })}
          />
          {numberField("Seed", "seed", seed)}
          {numberField("Records each way", "count", count)}
        </div>
        <div className={styles.bar}>
          {checkbox("Leave the answers out", "questions", questionsOnly)}
          {hasChain(mode) && checkbox("Monte Carlo", "monteCarlo", isMonteCarlo)}
        </div>
        <Problems texts={[...link.problems, error]} />
        <div className={styles.bar}>
          <button
            type="button"
            disabled={status !== "done"}
            onClick={() => download(fileName, text)}
          >
            Download {fileName}
          </button>
          {status === "running" && (
            <Progress label="Generating" share={undefined} onCancel={cancel} />
          )}
        </div>
        <Hint>The same from a script:</Hint>
        <pre className={styles.command}>{commandFor(recipe)}</pre>
      </div>
      <div className={styles.results}>
        <pre
          className={styles.preview}
          tabIndex={0}
          role="region"
          aria-label="The start of the file"
        >
          {!error && text.slice(0, PREVIEW_LENGTH)}
          {!error && text.length > PREVIEW_LENGTH && "…"}
        </pre>
      </div>
    </div>
  );
}
