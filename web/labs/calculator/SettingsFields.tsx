import type { ReactNode } from "react";
import { PADDING_NAMES } from "../../engine/calculator/failure";
import type { Core } from "../../engine/crypto/core";
import { COUNTER_ORDERS, PADDINGS } from "../../engine/crypto/crypt";
import { range } from "../../engine/lists";
import { DirectionField } from "../../ui/controls/DirectionField";
import { SelectField } from "../../ui/fields/SelectField";
import type { LabProps } from "../../ui/link/link";
import styles from "./calculator.module.css";
import { type Form, modesFor } from "./useForm";
import { cipherTitle } from "../../engine/crypto/titles";

const MODE_NAMES: Partial<Record<string, string>> = {
  cfb: "CFB (whole blocks)",
  ocb1: "OCB1 (2001)",
  ocb3: "OCB3 (RFC 7253)",
};

/** The choices that are not secret, each shown only when the mode has it. */
export function SettingsFields({
  core,
  form,
  setParams,
}: {
  core: Core;
  form: Form;
  setParams: LabProps["setParams"];
}): ReactNode {
  const { cipher, mode, settings } = form;
  const sizes = range(cipher.blockSize, 1).toReversed();

  function chooseCipher(name: string): void {
    const next = core.cipher(name);
    const sized =
      next.blockSize === cipher.blockSize ? {} : { counterBytes: undefined, tagBytes: undefined };
    setParams({
      cipher: name,
      ...sized,
      ...(!modesFor(core, next).includes(mode) && { mode: undefined }),
    });
  }

  return (
    <div className={styles.row}>
      <SelectField
        label="Cipher"
        values={core.ciphers.map(({ name }) => name)}
        value={cipher.name}
        nameOf={cipherTitle}
        onChange={chooseCipher}
      />
      <SelectField
        label="Mode"
        values={modesFor(core, cipher).map(({ name }) => name)}
        value={mode.name}
        nameOf={(name) => MODE_NAMES[name] ?? name.toUpperCase()}
        onChange={(name) =>
          setParams({ mode: name, ...(core.mode(name).tagOnly && { direction: undefined }) })
        }
      />
      {!mode.tagOnly && (
        <DirectionField
          value={settings.direction ?? "encrypt"}
          onChange={(direction) => setParams({ direction })}
        />
      )}
      {settings.padding && (
        <SelectField
          label="Padding"
          values={PADDINGS}
          value={settings.padding}
          nameOf={(name) => PADDING_NAMES[name]}
          onChange={(padding) => setParams({ padding })}
        />
      )}
      {settings.counterSize && (
        <SelectField
          label="Counter width"
          values={sizes}
          value={settings.counterSize}
          nameOf={(size) => `${8 * size} bits`}
          onChange={(counterBytes) => setParams({ counterBytes })}
        />
      )}
      {settings.counterOrder && (
        <SelectField
          label="Counter order"
          values={COUNTER_ORDERS}
          value={settings.counterOrder}
          nameOf={(order) => `${order}-endian`}
          onChange={(counterOrder) => setParams({ counterOrder })}
        />
      )}
      {settings.tagSize && (
        <SelectField
          label="Tag length"
          values={sizes}
          value={settings.tagSize}
          nameOf={(size) => `${8 * size} bits`}
          onChange={(tagBytes) => setParams({ tagBytes })}
        />
      )}
    </div>
  );
}
