import {
  PROFILE_CITATION,
  PUBLISHED_RELIANCE,
} from "../../../../content/published/cipher-profiles";
import { required } from "../../../engine/checked";
import type { Form } from "../../../engine/crypto/catalogue";
import { cipherTitle } from "../../../engine/crypto/titles";
import type { TracedCore } from "../../../engine/crypto/traced-core";
import { KINDS, type OperationMix, operationMix } from "../../../engine/speed/operation-mix";
import { MixChart } from "../../../figures/speed/MixChart";
import { Explanation, Hint, Working } from "../../../ui/text/Explanation";
import type { Bench, Scene } from "../view";
import { SegmentedField } from "../../../ui/fields/SegmentedField";

const DES_NOTE =
  "The standard permutes bits in every round, which a processor does badly. Software folds E and P " +
  "into its tables, and only IP and FP are left.";
const NOTES: Partial<Record<string, string>> = {
  des: DES_NOTE,
  "3des": DES_NOTE,
  aes: "Software folds the matrix and the permutation into its tables, leaving look-ups and xors.",
  twofish:
    "The trace works g out in full. The tuned code folds each byte’s chain and the matrix into one look-up.",
  serpent:
    "Serpent needs no tables. A few logic operations on whole words do a round’s 32 S-boxes at once, and are counted as the tuned code has them.",
  rc6: "RC6 has no tables. It needs a fast multiplier and a rotate instruction, and the C62x has only a 16-bit multiplier and no rotate.",
  mars: "MARS uses a little of everything, so no one new instruction speeds it up much.",
  blowfish: "Four look-ups a round, joined by additions and xors. Its speed is that of the cache.",
  idea: "IDEA has no tables. Each of its multiplications is modulo 65,537, which takes several instructions.",
  rc4: "Each byte takes three reads of the table and a swap, counted here as two more.",
};

/** Ten traces take a moment, and are the same every time. */
const counted = new Map<Form, OperationMix[]>();

function mixesOf(core: TracedCore, form: Form): OperationMix[] {
  const mixes = counted.get(form) ?? core.ciphers.map(({ name }) => operationMix(core, name, form));
  counted.set(form, mixes);
  return mixes;
}

export function operationsScene({ core, cipher, link, setParams }: Bench): Scene {
  const form = link.choice("form", ["software", "textbook"]);
  const mixes = mixesOf(core, form);
  const { counts, total, bytes } = required(
    mixes.find((mix) => mix.cipher === cipher.name),
    "mix",
  );
  const reliance = PUBLISHED_RELIANCE[cipher.name];

  return {
    inputs: (
      <SegmentedField
        label="DES and AES as"
        options={[
          { value: "software", label: "Software does them" },
          { value: "textbook", label: "The standards write them" },
        ]}
        value={form}
        onChange={(value) => setParams({ form: value })}
      />
    ),
    stage: (
      <MixChart
        mixes={mixes}
        current={cipher.name}
        onPick={(name) => setParams({ cipher: name })}
      />
    ),
    explanation: (
      <Explanation title={`What ${cipherTitle(cipher.name)} is made of`}>
        <p>{NOTES[cipher.name]}</p>
        <Working
          lines={[
            ...KINDS.filter((kind) => counts[kind] > 0).map((kind) => ({
              label: kind,
              value: String(counts[kind]),
            })),
            { label: `For ${bytes} bytes`, value: String(total), isResult: true },
          ]}
        />
        <h3>Published</h3>
        <p>
          CryptoManiac’s Figure 7 finds two families: ciphers that lean on multiplication, and those
          that lean on look-ups. {reliance && `${cipherTitle(cipher.name)} leans on ${reliance}. `}
          So few kinds of operation are needed that a handful of new instructions serves them all.
        </p>
        <Hint>
          One encryption, in operations on up to 32 bits. Rotate includes shifts, and Matrix is one
          column of a product in a field. Copying and cutting out bytes are not counted. The figure
          in {PROFILE_CITATION}, counts a processor’s instructions, with their moves and branches.
        </Hint>
      </Explanation>
    ),
  };
}
