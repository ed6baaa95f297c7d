import { type ReactNode, useMemo } from "react";
import type { TracedCore } from "../../engine/crypto/traced-core";
import { ByteField } from "../../ui/fields/ByteField";
import { Examples } from "../../ui/fields/Examples";
import { sizeCheck, useByteInput } from "../../ui/fields/useByteInput";
import type { LabProps, LinkReader } from "../../ui/link/link";
import { CipherField, useKeyInput, useTextInput } from "../modes/inputs";
import { EXAMPLES, MESSAGE, STARTING_KEYS, startingNonce } from "./examples";
import type { OcbInputs } from "./run";
import { startingValuesOf } from "../modes/examples";
import { SegmentedField } from "../../ui/fields/SegmentedField";

const VERSIONS = [
  { value: "ocb1", label: "OCB1 (2001)" },
  { value: "ocb3", label: "OCB3 (RFC 7253)" },
];

function nonceCheck(version: string, sizes: number[]): (bytes: Uint8Array) => string | undefined {
  const subject = `An ${version.toUpperCase()} nonce`;
  if (sizes.length === 1) return sizeCheck(subject, sizes);
  return ({ length }) =>
    sizes.includes(length)
      ? undefined
      : `${subject} is ${sizes[0]} to ${sizes.at(-1)} bytes, and this is ${length}. The usual is 12.`;
}

interface OcbFields {
  readonly inputs: OcbInputs;
  readonly stale: boolean;
  /** `direction` goes among the fields, for the views that have one. */
  readonly fields: (direction?: ReactNode) => ReactNode;
}

export function useOcbFields(lab: LabProps, link: LinkReader, core: TracedCore): OcbFields {
  const mode = link.choice("version", ["ocb1", "ocb3"]);
  const others = core.ciphers.filter((each) => each.name !== "aes" && core.mode(mode).fits(each));
  const ciphers = ["aes", ...others.map(({ name }) => name)] as const;
  const cipher = link.choice("cipher", ciphers);
  const { blockSize } = core.cipher(cipher);
  const { takesAd, ivSizes } = core.mode(mode);
  const key = useKeyInput(
    lab,
    core.cipher(cipher),
    STARTING_KEYS[cipher] ?? startingValuesOf(core.cipher(cipher)).key,
  );
  const nonce = useByteInput(lab, {
    name: "nonce",
    example: startingNonce(mode, blockSize),
    check: nonceCheck(mode, ivSizes(blockSize)),
  });
  const message = useTextInput(lab, "message", MESSAGE);
  const associated = useTextInput(lab, "ad", "");
  const ad = takesAd ? associated : undefined;

  const inputs = useMemo(
    () => ({
      mode,
      cipher,
      key: key.bytes,
      iv: nonce.bytes,
      message: message.bytes,
      ad: ad?.bytes,
    }),
    [mode, cipher, key.bytes, nonce.bytes, message.bytes, ad?.bytes],
  );
  const fields = (direction?: ReactNode): ReactNode => (
    <>
      <SegmentedField
        label="Version"
        options={VERSIONS}
        value={mode as string}
        onChange={(version) =>
          lab.setParams({
            version,
            cipher: version === "ocb3" && blockSize < 16 ? undefined : lab.params.cipher,
          })
        }
      />
      <CipherField
        names={ciphers}
        value={cipher}
        onChange={(name) => lab.setParams({ cipher: name })}
      />
      <ByteField label="Key" input={key} tone="key" size={3 * key.bytes.length} />
      <ByteField label="Nonce" input={nonce} tone="chain" size={3 * blockSize} />
      <ByteField label="Message" input={message} size={70} />
      {ad && <ByteField label="Associated data" input={ad} size={36} />}
      {direction}
      <Examples examples={EXAMPLES} onPick={lab.loadParams} />
    </>
  );
  return { inputs, fields, stale: [key, nonce, message, ad].some((input) => input?.error) };
}
