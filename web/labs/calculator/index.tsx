import { type ReactNode, useMemo, useState } from "react";
import { explainSalted, piecesOf, saltOf } from "../../engine/calculator/calculation";
import { tryParse } from "../../engine/calculator/readings";
import { countBytes } from "../../engine/crypto/checks";
import { desKeyNotes } from "../../engine/crypto/des";
import { ivName } from "../../engine/crypto/mode-checks";
import { toHex } from "../../engine/formats/bytes";
import { CopyButton } from "../../ui/controls/CopyButton";
import { acceptsDrop, FileButton } from "../../ui/controls/FileButton";
import { Progress } from "../../ui/controls/Progress";
import { ByteField } from "../../ui/fields/ByteField";
import { Examples } from "../../ui/fields/Examples";
import { type LabProps, LinkReader, linkTo } from "../../ui/link/link";
import { Hint } from "../../ui/text/Explanation";
import { type Task, useWorkerTask } from "../../ui/useWorkerTask";
import { blockNames } from "../shared/BlockInputs";
import { useCore } from "../shared/useCore";
import styles from "./calculator.module.css";
import { OpenInLab, OpenSslCommand } from "./Elsewhere";
import { EXAMPLES } from "./examples";
import { Expected } from "./Expected";
import { Output } from "./Output";
import { SettingsFields } from "./SettingsFields";
import { startWorker } from "./startWorker";
import { type Form, useForm } from "./useForm";
import { usePrivateParams } from "./usePrivateParams";
import type { Calculator, Outcome, Settings } from "./worker";
import { Problems } from "../../ui/text/Problem";

/** A passphrase's output is worth naming even when it was pasted into a hex field. */
function inputNote({ input, settings }: Form): string | undefined {
  const salt =
    saltOf(tryParse({ text: input.text.trim().slice(0, 24), format: "text" }) ?? input.bytes) ??
    saltOf(input.bytes);
  if (salt && (input.error || settings.direction !== "decrypt")) return explainSalted(salt);
  const looksEncoded = input.format === "text" && /^[\w+/=\s]{16,}$/.test(input.text);
  if (settings.direction === "decrypt" && looksEncoded)
    return "Ciphertext is rarely text. If this is hex or Base64, choose that format.";
  return undefined;
}

function keyNote({ key }: Form): string | undefined {
  const looksLikeHex = key.format === "text" && /^([0-9a-f]{2}){8,}$/i.test(key.text);
  return looksLikeHex
    ? "This looks like hex, but it is being read as text: one byte for each character."
    : undefined;
}

export default function CalculatorLab(props: LabProps): ReactNode {
  const core = useCore();
  const lab = usePrivateParams(props);
  const link = new LinkReader(lab.params);
  const form = useForm(core, lab, link);
  const { cipher, mode, settings } = form;
  const [file, setFile] = useState<File>();
  const [askedPiece, setPiece] = useState(1);
  const [tries, setTries] = useState(0);

  const input = file ?? form.input.bytes;
  const pieces = piecesOf(core, settings, file?.size ?? form.input.bytes.length);
  const piece = Math.max(1, Math.min(askedPiece, pieces.count));
  const task = useMemo((): Task<
    Calculator,
    { outcome: Outcome; settings: Settings; tries: number }
  > => {
    return async (calculator, report) => ({
      outcome: await calculator.run(settings, input, piece, report),
      settings,
      tries,
    });
  }, [settings, input, piece, tries]);
  const { status, value, error, share, cancel } = useWorkerTask(startWorker, task);

  const names = blockNames(settings.direction ?? "encrypt");
  const hasBadField = Boolean(
    form.key.error ?? form.iv?.error ?? form.ad?.error ?? (!file && form.input.error),
  );
  const problem = error ?? (status === "done" ? value?.outcome.failure?.message : undefined);
  const ivLabel = ivName(mode) === "IV" ? "IV" : "Nonce";
  const note = inputNote(form);

  function reverse(bytes: Uint8Array): void {
    const direction = settings.direction === "decrypt" ? "encrypt" : "decrypt";
    setFile(undefined);
    lab.loadParams({
      direction,
      input: toHex(bytes),
      inputAs: direction === "decrypt" ? "hex" : undefined,
      expected: undefined,
    });
  }

  return (
    <div className={styles.calculator} {...acceptsDrop(setFile)}>
      <div className={styles.form}>
        <div className={styles.heading}>
          <h1>Calculator</h1>
          <Examples
            examples={EXAMPLES}
            onPick={(params) => {
              setFile(undefined);
              lab.loadParams(params);
            }}
          />
        </div>
        <Problems texts={link.problems} />
        <SettingsFields core={core} form={form} setParams={lab.setParams} />
        <ByteField
          label="Key"
          input={form.key}
          tone="key"
          note={
            keyNote(form) ??
            (cipher.name.endsWith("des") && desKeyNotes(core, settings.key)[0]?.message)
          }
        />
        {form.iv && <ByteField label={ivLabel} input={form.iv} tone="chain" />}
        {form.ad && <ByteField label="Associated data" input={form.ad} />}
        {file ? (
          <p className={styles.file}>
            {names.input}: <strong>{file.name}</strong>, {countBytes(file.size)}
          </p>
        ) : (
          <div className={styles.input}>
            <ByteField label={names.input} input={form.input} />
            {note && (
              <p className={styles.verdict} data-tone="key" role="note">
                {note}
              </p>
            )}
          </div>
        )}
        <div className={styles.bar}>
          <FileButton onFile={setFile}>
            {file ? "Choose another file" : "Use a file instead"}
          </FileButton>
          {file && (
            <button type="button" onClick={() => setFile(undefined)}>
              Type instead
            </button>
          )}
          {!file && (
            <CopyButton text={() => new URL(linkTo("/calculator", lab.params), location.href).href}>
              Copy a link with the key and input
            </CopyButton>
          )}
        </div>
        <Hint>
          Files of up to 256 MiB can be dropped here. Nothing leaves your browser, and the key and
          input stay out of the address.
        </Hint>
      </div>

      <div className={styles.results}>
        <section>
          <h2>{mode.tagOnly ? "Tag" : names.output}</h2>
          {status === "running" && file && (
            <Progress label={file.name} share={share} onCancel={cancel} />
          )}
          {status === "cancelled" && (
            <p>
              Cancelled.{" "}
              <button type="button" onClick={() => setTries(tries + 1)}>
                Start again
              </button>
            </p>
          )}
          {hasBadField && <Hint>A field needs correcting. This is from the last good values.</Hint>}
          {problem && (
            <p className={styles.verdict} data-tone="changed" role="alert">
              {problem}
            </p>
          )}
          {value && !problem && !value.outcome.failure && (status === "done" || !file) && (
            <div data-stale={hasBadField} aria-busy={status === "running"}>
              <Output
                {...value}
                blockSize={core.cipher(value.settings.cipher).blockSize}
                fileName={file?.name}
                onReverse={mode.tagOnly ? undefined : reverse}
              />
            </div>
          )}
        </section>
        <Expected lab={lab} form={form} hasFile={file !== undefined} />
        {!error && (
          <>
            <OpenInLab
              key={pieces.count}
              settings={settings}
              pieces={pieces}
              piece={piece}
              call={status === "done" ? value?.outcome.call : undefined}
              onPiece={setPiece}
            />
            <OpenSslCommand
              core={core}
              request={{ ...settings, data: form.input.bytes }}
              fileName={file?.name}
            />
          </>
        )}
      </div>
    </div>
  );
}
