import type { ReactNode } from "react";
import { publishedSpeeds } from "../../../../content/published/cipher-speeds";
import type { CipherInfo } from "../../../engine/crypto/catalogue";
import { cipherTitle } from "../../../engine/crypto/titles";
import { roughly } from "../../../engine/speed/estimates";
import { rateOf } from "../../../engine/speed/sampling";
import { modesFor, usualKeySize, workloadName } from "../../../engine/speed/workloads";
import { RateChart } from "../../../figures/speed/RateChart";
import { RateTable } from "../../../figures/speed/RateTable";
import { DirectionField } from "../../../ui/controls/DirectionField";
import { SelectField } from "../../../ui/fields/SelectField";
import { Explanation, Hint, Working } from "../../../ui/text/Explanation";
import { type Bench, MEGABITS, type Scene, spreadOf } from "../view";

const INDEPENDENT = "No block waits for another, so the cipher takes many at once.";
const CHAINED = "Each block waits for the one before, so the cipher takes them singly.";
const GIVEN = "The chain is ciphertext that is already there, so no block waits.";
const AUTHENTICATED = `${INDEPENDENT} The tag costs only a few xors for each.`;
const bySegment = (segment: string, rest: string) =>
  `Every ${segment} costs a whole cipher call. ${rest}`;

/** Why a mode is as fast as it is: when encrypting, and if it differs, when decrypting. */
const REASONS: Partial<Record<string, readonly [string, string?]>> = {
  ecb: [INDEPENDENT],
  ctr: [INDEPENDENT],
  ocb1: [AUTHENTICATED],
  ocb3: [AUTHENTICATED],
  cbc: [CHAINED, GIVEN],
  cfb: [CHAINED, GIVEN],
  cfb8: [bySegment("byte", "Each call waits for the last."), bySegment("byte", GIVEN)],
  cfb1: [bySegment("bit", "Each call waits for the last."), bySegment("bit", GIVEN)],
  ofb: ["Each pad is the encryption of the last one, so both directions wait."],
  "cbc-mac": [CHAINED],
  stream: ["It takes no mode. Each byte needs the swap that the last one made."],
};

function readChoice(bench: Bench) {
  const { core, link, direction, samples, setParams } = bench;
  const blockModes = core.modes.filter(({ name }) => name !== "stream");
  const [first = "ecb", ...rest] = blockModes.map(({ name }) => name);
  const mode = link.choice("mode", [first, ...rest]);
  const modeOf = (cipher: CipherInfo) => (cipher.isStream ? "stream" : mode);
  const rateAt = (cipher: string, name: string) =>
    rateOf(samples, workloadName.mode(cipher, name, direction), MEGABITS);

  /** Why a cipher has no rate in this mode, if it cannot have one. */
  const obstacle = ({ name }: CipherInfo): string | undefined => {
    const cipher = core.cipher(name);
    if (modesFor(core, cipher, direction).some((each) => each.name === modeOf(cipher))) return;
    return `${mode.toUpperCase()} ${core.mode(mode).tagOnly ? "has no decryption" : "needs 128-bit blocks"}.`;
  };
  const inputs = (
    <>
      <SelectField
        label="Mode"
        values={[first, ...rest]}
        value={mode}
        nameOf={(name) => name.toUpperCase()}
        onChange={(name) => setParams({ mode: name })}
      />
      <DirectionField value={direction} onChange={(value) => setParams({ direction: value })} />
    </>
  );
  return { modeOf, rateAt, obstacle, inputs };
}

function explain({ cipher, direction }: Bench, choice: ReturnType<typeof readChoice>): ReactNode {
  const mode = choice.modeOf(cipher);
  const rate = choice.rateAt(cipher.name, mode);
  const obstacle = choice.obstacle(cipher);
  const published = obstacle ? [] : publishedSpeeds(cipher.name, mode, direction);
  const [encrypting, decrypting = encrypting] = REASONS[mode] ?? [];
  const [oldest] = published;
  const inMode = cipher.isStream ? "" : ` in ${mode.toUpperCase()}`;
  return (
    <Explanation title={`${cipherTitle(cipher.name)}${inMode}, ${direction}ing`}>
      <p>{obstacle ?? (direction === "encrypt" ? encrypting : decrypting)}</p>
      {rate && (
        <>
          <h3>Measured here</h3>
          <Working lines={spreadOf(rate, "Mbit/s")} />
        </>
      )}
      {oldest ? (
        <>
          <h3>Published</h3>
          <Working
            lines={published.map(({ processor, clockMhz, megabits }) => ({
              label: `${processor}, ${clockMhz} MHz`,
              value: `${megabits.toFixed(1)} Mbit/s`,
              tone: "key",
            }))}
          />
          {rate && (
            <p>
              Your browser runs at <strong>{roughly(rate.best / oldest.megabits, 2)} times</strong>{" "}
              the {oldest.processor}’s rate. Much of that is the clock, which today runs at 2,000 to
              5,000 MHz.
            </p>
          )}
          <Hint>
            {oldest.citation}. {published.map(({ processor, place }) => `${processor}: ${place}. `)}
            {oldest.remark}
          </Hint>
        </>
      ) : (
        !obstacle && <p>None of the papers times this on the C6201, the C64x or the Pentium Pro.</p>
      )}
      <Hint>
        One core runs the tuned C as WebAssembly, with a key of {usualKeySize(cipher)} bytes already
        set up and the data in its cache. It has no access to your processor’s AES instructions.
        Divide Mbit/s by 8 for MB/s.
      </Hint>
    </Explanation>
  );
}

export function ratesScene(bench: Bench): Scene {
  const choice = readChoice(bench);
  const rows = bench.ciphers.map((cipher) => {
    const [mode, note] = [choice.modeOf(cipher), choice.obstacle(cipher)];
    const published = note ? [] : publishedSpeeds(cipher.name, mode, bench.direction);
    return { cipher: cipher.name, rate: choice.rateAt(cipher.name, mode), note, published };
  });
  return {
    inputs: choice.inputs,
    stage: (
      <RateChart
        rows={rows}
        current={bench.cipher.name}
        onPick={(cipher) => bench.setParams({ cipher })}
      />
    ),
    explanation: explain(bench, choice),
  };
}

export function tableScene(bench: Bench): Scene {
  const { core, ciphers, cipher, direction, setParams } = bench;
  const choice = readChoice(bench);
  const modes = core.modes.filter(({ tagOnly }) => !tagOnly || direction === "encrypt");
  return {
    inputs: choice.inputs,
    stage: (
      <RateTable
        ciphers={ciphers.map(({ name }) => name)}
        modes={modes.map(({ name }) => name)}
        rateAt={(name, mode) => choice.rateAt(name, mode)?.best}
        current={{ cipher: cipher.name, mode: choice.modeOf(cipher) }}
        onPick={(name, mode) =>
          setParams(mode === "stream" ? { cipher: name } : { cipher: name, mode })
        }
      />
    ),
    explanation: explain(bench, choice),
  };
}
