/** The inputs that the labs of the modes share. */
import type { ReactNode } from "react";
import type { CipherInfo } from "../../engine/crypto/catalogue";
import { MAX_TRACED_MESSAGE_SIZE } from "../../engine/crypto/crypt";
import { parseBytes, toHex } from "../../engine/formats/bytes";
import { Field } from "../../ui/fields/Field";
import { type ByteInput, sizeCheck, useByteInput } from "../../ui/fields/useByteInput";
import type { LabProps } from "../../ui/link/link";

export const textToHex = (text: string): string => toHex(parseBytes(text, "text"));

export function useKeyInput(lab: LabProps, cipher: CipherInfo, example: string): ByteInput {
  const check = sizeCheck(`A key for ${cipher.name.toUpperCase()}`, cipher.keySizes);
  return useByteInput(lab, { name: "key", example, check });
}

function checkLength({ length }: Uint8Array): string | undefined {
  const excess = length - MAX_TRACED_MESSAGE_SIZE;
  if (excess <= 0) return undefined;
  return `This lab steps through at most ${MAX_TRACED_MESSAGE_SIZE} bytes. Remove ${excess}.`;
}

/** A field for a message, or anything else that is typed as text and can have any length. */
export function useTextInput(lab: LabProps, name: string, example: string): ByteInput {
  return useByteInput(lab, { name, example, format: "text", check: checkLength });
}

/** Whether a message is mostly ASCII, and so worth spelling out over its bytes. */
export function readsAsText(message: Uint8Array): boolean {
  const printable = message.filter((byte) => byte >= 0x20 && byte < 0x7f);
  return printable.length > 0.7 * message.length;
}

interface CipherFieldProps {
  names: readonly string[];
  value: string;
  onChange: (name: string) => void;
}

export function CipherField({ names, value, onChange }: CipherFieldProps): ReactNode {
  return (
    <Field label="Cipher">
      <select aria-label="Cipher" value={value} onChange={(event) => onChange(event.target.value)}>
        {names.map((name) => (
          <option key={name} value={name}>
            {name.toUpperCase()}
          </option>
        ))}
      </select>
    </Field>
  );
}
