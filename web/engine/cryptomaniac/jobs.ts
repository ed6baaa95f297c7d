/** What each kernel runs on, and what it must give after every round. All of it comes from the C's trace. */
import type { ThesisCipher } from "../../../content/published/cryptomaniac";
import { type Call, recordOf, type TraceRecord } from "../crypto/trace";
import type { TracedCore } from "../crypto/traced-core";
import { bytesOf } from "../crypto/values";
import { range } from "../lists";

export type KernelName = ThesisCipher["cipher"];

/** One call of a kernel, for as many rounds as `expected` has. */
export interface Job {
  readonly tables: Uint32Array;
  readonly keys: Uint32Array;
  readonly state: readonly number[];
  readonly expected: readonly (readonly number[])[];
  /** RC4's message takes the place of the keys, and is encrypted there. */
  readonly expectedKeys?: Uint32Array;
  /** The bits of a word that count, if not all 32. */
  readonly mask?: number;
}

function wordsIn(record: TraceRecord): number[] {
  const view = new DataView(bytesOf(record).buffer);
  return range(record.width / 32).map((index) => view.getUint32(4 * index));
}

const valuesOf = (call: Call, names: string, round: number): number[] =>
  names.split(" ").map((name) => Number(recordOf(call, name, round).value));

interface Recipe {
  readonly tables?: Iterable<number>;
  readonly first?: number;
  readonly rounds: number;
  readonly keysOf: (round: number) => number[];
  readonly stateAfter: (round: number) => number[];
}

function jobOf({ tables = [], first = 1, rounds, keysOf, stateAfter }: Recipe): Job {
  const numbers = range(rounds, first);
  return {
    tables: Uint32Array.from(tables),
    keys: Uint32Array.from(numbers.flatMap(keysOf)),
    state: stateAfter(first - 1),
    expected: numbers.map(stateAfter),
  };
}

/** For a cipher whose keys and state are records of the same names in every round. */
function byNames(call: Call, keys: string, state: string): Pick<Recipe, "keysOf" | "stateAfter"> {
  return {
    keysOf: (round) => valuesOf(call, keys, round),
    stateAfter: (round) => valuesOf(call, state, round),
  };
}

function twofishTables(core: TracedCore, key: Uint8Array): Uint32Array {
  const { c, memory } = core;
  return memory.scoped(() => {
    const tables = memory.allocate(4 * 1024);
    c.twofish_keyed_tables(tables, core.setKey({ cipher: "twofish", key, form: "textbook" }).keys);
    return memory.readWords(tables, 1024);
  });
}

const MAKERS: Readonly<
  Record<KernelName, (call: Call, core: TracedCore, key: Uint8Array) => Job[]>
> = {
  "3des"(call, core) {
    const tables = range(8, 1).flatMap((box) =>
      range(4).flatMap(() => core.table("des", `SP${box}`).entries),
    );
    return call.children.map((pass) =>
      jobOf({ tables, rounds: 16, ...byNames(pass, "k0 k1", "l r") }),
    );
  },
  blowfish: (call) => [
    jobOf({
      tables: range(4, 1).flatMap((box) => wordsIn(recordOf(call, `S${box}`))),
      rounds: 16,
      keysOf: (round) => valuesOf(call, round < 16 ? "p" : "pr", round + 1),
      stateAfter: (round) => [
        ...valuesOf(call, round < 16 ? "x" : "outR", round + 1),
        ...valuesOf(call, "R", round),
      ],
    }),
  ],
  idea: (call) => [
    { ...jobOf({ rounds: 8, ...byNames(call, "z1 z2 z3 z4 z5 z6", "X1 X2 X3 X4") }), mask: 0xffff },
  ],
  mars(call, core) {
    const recipe = {
      tables: core.table("mars", "S").entries,
      ...byNames(call, "ka kb", "A B C D"),
    };
    // The second eight keyed rounds are the same code with the names B and D exchanged.
    const exchanged = range(8, 17).map((first) => ({
      ...jobOf({ ...recipe, first, rounds: 1 }),
      state: valuesOf(call, "A D C B", first - 1),
      expected: [valuesOf(call, "C B A D", first)],
    }));
    return [jobOf({ ...recipe, first: 9, rounds: 8 }), ...exchanged];
  },
  rc4(call) {
    const job = jobOf({
      tables: bytesOf(recordOf(call, "S", 256)),
      rounds: recordOf(call, "input").width / 8,
      ...byNames(call, "in", "i j"),
    });
    return [{ ...job, expectedKeys: Uint32Array.from(bytesOf(recordOf(call, "output"))) }];
  },
  rc6: (call) => [jobOf({ rounds: 20, ...byNames(call, "ka kc", "A B C D") })],
  aes: (call, core) => [
    jobOf({
      tables: range(4).flatMap((table) => core.table("aes", `T${table}`).entries),
      // The last round has no MixColumns, and so other tables.
      rounds: recordOf(call, "output").round - 1,
      keysOf: (round) => wordsIn(recordOf(call, "k_sch", round)),
      stateAfter: (round) => wordsIn(recordOf(call, "k_add", round)),
    }),
  ],
  twofish: (call, core, key) => [
    jobOf({
      tables: twofishTables(core, key),
      rounds: 16,
      ...byNames(call, "ka kb", "R0 R1 R2 R3"),
    }),
  ],
};

/** The kernel's calls for one block, in order. RC4 takes a message of under 256 bytes. */
export function jobsFor(
  core: TracedCore,
  cipher: KernelName,
  key: Uint8Array,
  block: Uint8Array,
): Job[] {
  const form = core.cipher(cipher).forms.software ? "software" : "textbook";
  return MAKERS[cipher](core.traceBlock({ cipher, key, block, form }).cipher, core, key);
}
