import { PROFILE_CITATION, PUBLISHED_SET_UP } from "../../../../content/published/cipher-profiles";
import type { CipherInfo } from "../../../engine/crypto/catalogue";
import { cipherTitle } from "../../../engine/crypto/titles";
import { range } from "../../../engine/lists";
import { describeBytes, roughly, setUpInBytes } from "../../../engine/speed/estimates";
import { rateOf } from "../../../engine/speed/sampling";
import { sessionMode, workloadName } from "../../../engine/speed/workloads";
import { SetUpChart } from "../../../figures/speed/SetUpChart";
import { SelectField } from "../../../ui/fields/SelectField";
import { Explanation, Hint, Working } from "../../../ui/text/Explanation";
import type { Bench, Scene } from "../view";

const LENGTHS = range(9).map((step) => 16 * 4 ** step);
const USUAL_LENGTH = 4096;

const DES_NOTE =
  "Round keys are only a choice of the key’s bits, which tables make in a few steps.";
const NOTES: Partial<Record<string, string>> = {
  des: DES_NOTE,
  "3des": DES_NOTE,
  aes: "The key is stretched by xors and a few S-box look-ups, for both directions.",
  twofish:
    "Set-up folds the key into four tables of 256 words. That is what makes the rounds fast.",
  serpent: "A recurrence makes 132 words, which pass through the cipher’s own S-boxes.",
  rc6: "The key and the round keys are stirred into each other, in 132 steps that each wait for the last.",
  mars: "Four passes stir the key through the S-box, and then the multiplying keys are repaired.",
  blowfish:
    "Blowfish makes its S-boxes by encrypting 521 blocks in a chain, so every new key costs as much " +
    "as a message of about 4 KiB. That also slows down anyone who is guessing keys.",
  idea:
    "The encrypting keys are just the key, rotated. This code also makes the decrypting keys, and " +
    "their 18 inverses take nearly all of the time.",
  rc4: "Set-up is 256 swaps, each much like the step that makes one byte of the stream.",
};

export function setUpScene({ ciphers, cipher, samples, link, setParams }: Bench): Scene {
  const lengths = [USUAL_LENGTH, ...LENGTHS.filter((each) => each !== USUAL_LENGTH)].map(String);
  const length = Number(link.choice("length", lengths as [string, ...string[]]));
  const measure = (each: CipherInfo) => {
    const keys = rateOf(samples, workloadName.setUp(each.name));
    const bytes = rateOf(samples, workloadName.mode(each.name, sessionMode(each), "encrypt"));
    return (
      keys && bytes && { cipher: each.name, keys, setUpBytes: setUpInBytes(keys.best, bytes.best) }
    );
  };
  const chosen = measure(cipher);
  const micro = (keysPerSecond: number) => `${roughly(1e6 / keysPerSecond)} µs`;
  const published = PUBLISHED_SET_UP[cipher.name];

  return {
    inputs: (
      <SelectField
        label="Message length"
        values={LENGTHS}
        value={length}
        nameOf={describeBytes}
        onChange={(value) => setParams({ length: value })}
      />
    ),
    stage: (
      <SetUpChart
        curves={ciphers.flatMap((each) => measure(each) ?? [])}
        lengths={LENGTHS}
        length={length}
        current={cipher.name}
        onPick={(name) => setParams({ cipher: name })}
      />
    ),
    explanation: (
      <Explanation title={`What ${cipherTitle(cipher.name)}’s key costs`}>
        <p>A key is set up once, however long the message. {NOTES[cipher.name]}</p>
        {chosen && (
          <>
            <h3>Measured here</h3>
            <Working
              lines={[
                { label: "Set-up, best", value: micro(chosen.keys.best) },
                { label: "Median", value: micro(chosen.keys.median) },
                { label: "Slowest", value: micro(chosen.keys.worst) },
                {
                  label: "Half the time at",
                  value: describeBytes(Math.round(chosen.setUpBytes)),
                  isResult: true,
                },
                {
                  label: "Under 10% from",
                  value: describeBytes(Math.round(9 * chosen.setUpBytes)),
                },
              ]}
            />
          </>
        )}
        {published && (
          <>
            <h3>Published</h3>
            <p>In CryptoManiac’s Figure 6, its set-up is {published}.</p>
          </>
        )}
        <Hint>
          Each curve is set-up ÷ (set-up + length ÷ rate), from the best samples. The rate is that
          of encrypting in CBC, as in {PROFILE_CITATION}.
        </Hint>
      </Explanation>
    ),
  };
}
