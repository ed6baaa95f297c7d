/** The calculator's fields, read from its parameters. */
import { useMemo } from "react";
import { at } from "../../engine/checked";
import { applicable } from "../../engine/calculator/calculation";
import type { CipherInfo, ModeInfo } from "../../engine/crypto/catalogue";
import type { Core } from "../../engine/crypto/core";
import { COUNTER_ORDERS, PADDINGS } from "../../engine/crypto/crypt";
import { ivName } from "../../engine/crypto/mode-checks";
import { DIRECTIONS } from "../../ui/controls/DirectionField";
import { type ByteInput, sizeCheck, useByteInput } from "../../ui/fields/useByteInput";
import type { LabProps, LinkReader } from "../../ui/link/link";
import { STARTING_VALUES } from "./examples";
import type { Settings } from "./worker";
import { cipherTitle } from "../../engine/crypto/titles";

export interface Form {
  readonly cipher: CipherInfo;
  readonly mode: ModeInfo;
  readonly key: ByteInput;
  /** Each is undefined if the mode has none. */
  readonly iv: ByteInput | undefined;
  readonly ad: ByteInput | undefined;
  readonly input: ByteInput;
  /** From the last good value of each field. It keeps its identity until one changes. */
  readonly settings: Settings;
}

const USUAL_KEY_SIZE = { "3des": 24, des: 8 } as Partial<Record<string, number>>;
const USUAL_NONCE_SIZE = 12;

/** The modes that a cipher can run in. */
export function modesFor(core: Core, cipher: CipherInfo): ModeInfo[] {
  return core.modes.filter((mode) => mode.fits(cipher));
}

/** `choice`, with `usual` as the default. */
function choose<Name extends string>(
  link: LinkReader,
  parameter: string,
  usual: Name,
  names: readonly Name[],
): Name {
  return link.choice(parameter, [usual, ...names.filter((name) => name !== usual)]);
}

export function useForm(core: Core, lab: LabProps, link: LinkReader): Form {
  const namesOf = (rows: readonly { name: string }[]): string[] => rows.map(({ name }) => name);
  const cipher = core.cipher(choose(link, "cipher", "aes", namesOf(core.ciphers)));
  const mode = core.mode(
    choose(link, "mode", cipher.isStream ? "stream" : "cbc", namesOf(modesFor(core, cipher))),
  );
  const direction = link.choice("direction", mode.tagOnly ? ["encrypt"] : DIRECTIONS);
  const padding = choose(link, "padding", "pkcs7", PADDINGS);
  const counterOrder = link.choice("counterOrder", COUNTER_ORDERS);
  const counterSize = link.integer("counterBytes", cipher.blockSize, 1, cipher.blockSize);
  const tagSize = link.integer("tagBytes", cipher.blockSize, 1, cipher.blockSize);

  const ivSizes = mode.ivSizes(cipher.blockSize);
  const ivSize = ivSizes.includes(USUAL_NONCE_SIZE) ? USUAL_NONCE_SIZE : at(ivSizes, 0);
  const key = useByteInput(lab, {
    name: "key",
    example: STARTING_VALUES.key.slice(0, 2 * (USUAL_KEY_SIZE[cipher.name] ?? 16)),
    check: sizeCheck(`A key for ${cipherTitle(cipher.name)}`, cipher.keySizes),
  });
  const iv = useByteInput(lab, {
    name: "iv",
    example: STARTING_VALUES.iv.slice(0, 2 * ivSize),
    check: ivSize ? sizeCheck(`The ${ivName(mode)} here`, ivSizes) : undefined,
  });
  const ad = useByteInput(lab, { name: "ad", example: "", format: "text" });
  const input = useByteInput(lab, {
    name: "input",
    example: STARTING_VALUES.input,
    format: "text",
  });

  const settings = useMemo(() => {
    const chosen = {
      cipher: cipher.name,
      mode: mode.name,
      direction,
      padding,
      counterOrder,
      counterSize,
      tagSize,
    };
    return applicable(core, {
      ...chosen,
      key: key.bytes,
      iv: iv.bytes,
      ad: ad.bytes,
      data: new Uint8Array(),
    });
  }, [
    core,
    cipher,
    mode,
    direction,
    padding,
    counterOrder,
    counterSize,
    tagSize,
    key.bytes,
    iv.bytes,
    ad.bytes,
  ]);

  return { cipher, mode, key, iv: settings.iv && iv, ad: settings.ad && ad, input, settings };
}
