/** What a record is called, for a student, and what a student's label may be calling it. */
import type { TraceRecord } from "../crypto/trace";
import { isOfKeySchedule } from "./reference";

interface Meaning {
  /** `#` is the number in the record's name. */
  readonly title: string;
  readonly label: RegExp;
}

const meaning = (title: string, label: RegExp): Meaning => ({ title, label });
const ROUND_KEY = /k_sch|(?<!add[ _]?(?:round[ _]?)?)key|\b(?:r?k|sk)[_ ]?\d/;

/** By the record's name without its number. */
const MEANINGS: Partial<Record<string, Partial<Record<string, Meaning>>>> = {
  aes: {
    start: meaning("the state at the start", /start|begin|^round[ _]\d+$/),
    s_box: meaning("the state after InvSubBytes", /sub|s_?box/),
    s_row: meaning("the state after InvShiftRows", /shift|s_row/),
    m_col: meaning("the state after InvMixColumns", /mix|m_col/),
    k_add: meaning("the state after AddRoundKey", /add|\bark\b|after round|end of/),
    k_sch: meaning("the round key", ROUND_KEY),
    K: meaning("round key #", ROUND_KEY),
    w: meaning("word #", /\bw[_\d]|word/),
    rot: meaning("RotWord for word #", /rot/),
    sub: meaning("SubWord for word #", /sub/),
    rcon: meaning("Rcon for word #", /rcon/),
    temp: meaning("temp for word #", /temp/),
  },
  des: {
    IP: meaning("the block after IP", /\bip\b|initial/),
    L: meaning("L#", /left|\bl\b/),
    R: meaning("R#", /right|\br\b/),
    K: meaning("the subkey K#", ROUND_KEY),
    E: meaning("the expansion E", /expan|\be\b/),
    X: meaning("E xor the subkey", /xor/),
    S: meaning("the S-boxes' output", /s[ _]?box|subst/),
    f: meaning("f, after the permutation P", /perm|\bp\b|p_?box|feistel/),
    C: meaning("C#", /left|\bc\b/),
    D: meaning("D#", /right|\bd\b/),
    CD: meaning("C# and D#", /pc|shift/),
    preoutput: meaning("the block before FP", /pre_?out|swap|before|r16 ?l16/),
  },
  rc4: {
    S: meaning("the array S", /ksa|\bs\b/),
    z: meaning("the keystream byte", /\bk\b|stream/),
    state: meaning("the output byte", /out|cipher/),
    keystream: meaning("the keystream", /stream/),
  },
};

const EVERY_CIPHERS: Partial<Record<string, Meaning>> = {
  key: meaning("the key", /^(the |cipher |master )?key$/),
  input: meaning("the input", /input|^(plain ?text|message|block|pt)$/),
  output: meaning("the output", /cipher ?text|^cipher$|output|result|crypted|^ct$/),
  state: meaning("the state", /state|round/),
};

/** A round's K is a copy of a numbered subkey, and goes by that one's number. */
function numberIn({ name, operation, operands: [original] }: TraceRecord): string {
  return /\d+$/.exec(name)?.[0] ?? (operation === "copy" && original ? numberIn(original) : "");
}

function meaningOf({ name, call }: TraceRecord): Meaning | undefined {
  const [cipher = ""] = call.name.split(".");
  const kind = name.replace(/\d+$/, "");
  const isKeyWord = /^[KSPZk]$/.test(kind) && cipher !== "rc4";
  return (
    MEANINGS[cipher]?.[kind] ??
    EVERY_CIPHERS[name] ??
    (isKeyWord ? meaning(name, ROUND_KEY) : undefined)
  );
}

/** How strongly a label suggests the record, from 0 to 2. Values decide; this only breaks ties. */
export function labelSuggests(label: string, record: TraceRecord): number {
  const words = label.replace(/_(?=\d)/g, "").split(" ");
  if (words.includes(record.name.toLowerCase())) return 2;
  return meaningOf(record)?.label.test(label) ? 1 : 0;
}

/** Which of triple DES's passes the record is in, from 0. Undefined for any other cipher. */
export function passOf({ call }: TraceRecord): number | undefined {
  return call.parent?.name.startsWith("3des") ? call.parent.children.indexOf(call) : undefined;
}

/** "Round 3: the state after ShiftRows". */
export function titleOf(record: TraceRecord): string {
  const { name, call, round } = record;
  const [cipher = "", direction] = call.name.split(".");
  const isKey = isOfKeySchedule(record);
  const what = (meaningOf(record)?.title ?? name)
    .replaceAll("#", numberIn(record))
    .replace("Inv", direction === "decrypt" ? "Inv" : "");
  const pass = passOf(record);
  const isInRound =
    round > 0 && !["output", "preoutput", "keystream"].includes(name) && cipher !== "3des";
  const hasRounds = cipher === "aes" || cipher === "des";
  const place = [
    pass !== undefined && `${isKey ? "key" : "pass"} ${pass + 1}`,
    isKey && name !== "key" && "key schedule",
    isInRound &&
      (isKey
        ? `${hasRounds ? "round" : "step"} ${round}`
        : `${cipher === "rc4" ? "byte" : "round"} ${round}`),
    round === 0 && !isKey && cipher === "aes" && name !== "input" && "round 0",
  ].filter(Boolean);
  const title = place.length > 0 ? `${place.join(", ")}: ${what}` : what;
  return title.charAt(0).toUpperCase() + title.slice(1);
}
