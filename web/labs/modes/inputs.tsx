/** The inputs that the labs of the modes share. */
import type { ReactNode } from "react";
import type { CipherInfo } from "../../engine/crypto/catalogue";
import { countBytes } from "../../engine/crypto/checks";
import { MAX_TRACED_MESSAGE_SIZE } from "../../engine/crypto/crypt";
import { parseBytes, toHex } from "../../engine/formats/bytes";
import { isPrintable } from "../../figures/modes/letters";
import { SelectField } from "../../ui/fields/SelectField";
import { type ByteInput, sizeCheck, useByteInput } from "../../ui/fields/useByteInput";
import type { LabProps } from "../../ui/link/link";
import { cipherTitle } from "../../engine/crypto/titles";

export const textToHex = (text: string): string => toHex(parseBytes(text, "text"));

export function useKeyInput(lab: LabProps, cipher: CipherInfo, example: string): ByteInput {
  const check = sizeCheck(`A key for ${cipherTitle(cipher.name)}`, cipher.keySizes);
  return useByteInput(lab, { name: "key", example, check });
}

export function lengthCheck(
  least: number,
  most: number,
): (bytes: Uint8Array) => string | undefined {
  return ({ length }) => {
    if (length < least)
      return `This experiment needs at least ${countBytes(least)}. Add ${least - length}.`;
    if (length <= most) return undefined;
    return `This view steps through at most ${most} bytes. Remove ${length - most}.`;
  };
}

/** A field for a message, or anything else that is typed as text and can have any length. */
export function useTextInput(lab: LabProps, name: string, example: string): ByteInput {
  return useByteInput(lab, {
    name,
    example,
    format: "text",
    check: lengthCheck(0, MAX_TRACED_MESSAGE_SIZE),
  });
}

/** Whether a message is mostly ASCII, and so worth spelling out over its bytes. */
export function readsAsText(message: Uint8Array): boolean {
  const printable = message.filter(isPrintable);
  return printable.length > 0.7 * message.length;
}

interface CipherFieldProps {
  names: readonly string[];
  value: string;
  onChange: (name: string) => void;
}

export function CipherField({ names, value, onChange }: CipherFieldProps): ReactNode {
  return (
    <SelectField label="Cipher" values={names} nameOf={cipherTitle} {...{ value, onChange }} />
  );
}
