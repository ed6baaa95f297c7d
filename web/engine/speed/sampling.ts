// Timing on a machine that is doing other things: many short samples, taken in turn.
import { descending, greatest, max, median, min } from "d3-array";

export interface Workload {
  readonly name: string;
  /** What one step gets through: bytes, or keys. */
  readonly units: number;
  /** Sets up, and hands the step to `time`, which repeats it. */
  readonly within: <Result>(time: (step: () => void) => Result) => Result;
}

/** Each workload's samples, in units a second. */
export type Samples = Readonly<Record<string, readonly number[]>>;

/** Interruptions only ever slow a sample down, so the best one is nearest the truth. */
export interface Rate {
  readonly best: number;
  readonly median: number;
  readonly worst: number;
  readonly samples: readonly number[];
}

export const TURNS = 15;
/**
 * A short sample is seldom interrupted, but a sample is uncertain by a tick of the clock. Eighty
 * ticks keep that near 1%.
 */
const SAMPLE = { ticks: 80, leastMilliseconds: 4, mostMilliseconds: 10 };
/** Rates this close could differ by the clock alone. */
const TIE = 0.03;

/** A browser's clock is coarse, so a sample starts on one of its ticks and ends on another. */
function stepsPerSecond(step: () => void, now: () => number): number {
  const before = now();
  let start = before;
  while (start === before) start = now();
  const { ticks, leastMilliseconds, mostMilliseconds } = SAMPLE;
  const wanted = Math.min(mostMilliseconds, Math.max(leastMilliseconds, ticks * (start - before)));
  for (let steps = 1; ; steps++) {
    step();
    const elapsed = now() - start;
    if (elapsed >= wanted) return (1000 * steps) / elapsed;
  }
}

export interface SamplingOptions {
  /** In milliseconds. */
  readonly now?: () => number;
  readonly onShare?: (share: number) => void;
  /** Gets the samples so far, after each turn. */
  readonly onTurn?: (samples: Samples) => void;
}

/** The first turn is thrown away: it is while the browser compiles its optimised code. */
export function takeSamples(
  workloads: readonly Workload[],
  options: SamplingOptions = {},
): Samples {
  const { now = () => performance.now(), onShare, onTurn } = options;
  let samples: Samples = {};
  for (let turn = 0; turn <= TURNS; turn++) {
    const taken = workloads.map(({ name, units, within }, index) => {
      if (index % 16 === 0) onShare?.((turn + index / workloads.length) / (TURNS + 1));
      const rate = units * within((step) => stepsPerSecond(step, now));
      return [name, [...(samples[name] ?? []), rate]] as const;
    });
    if (turn === 0) continue;
    samples = Object.fromEntries(taken);
    onTurn?.(samples);
  }
  return samples;
}

/** A workload's samples times `scale`, or undefined while it has none. */
export function rateOf(all: Samples, name: string, scale = 1): Rate | undefined {
  const samples = all[name]?.map((sample) => sample * scale) ?? [];
  const [best, middle, worst] = [max(samples), median(samples), min(samples)];
  if (best === undefined || middle === undefined || worst === undefined) return undefined;
  return { best, median: middle, worst, samples };
}

/** The fastest, with all that come close to it or match its second-best sample. */
export function fastestOf<Item>(
  items: readonly Item[],
  rateFor: (item: Item) => Rate | undefined,
): Item[] {
  const top = greatest(
    items.flatMap((item) => rateFor(item) ?? []),
    ({ best }) => best,
  );
  if (!top) return [];
  const [, second = top.best] = top.samples.toSorted(descending);
  const bar = Math.min(second, top.best * (1 - TIE));
  return items.filter((item) => (rateFor(item)?.best ?? 0) >= bar);
}

/** The names are our own, and hold nothing that needs quoting. */
export function samplesToCsv(samples: Samples): string {
  const rows = Object.entries(samples).flatMap(([name, rates]) => {
    const unit = name.includes(" key ") ? "keys/s" : "bytes/s";
    return rates.map((rate, index) => `${name},${index + 1},${Math.round(rate)},${unit}`);
  });
  return `${["workload,sample,rate,unit", ...rows].join("\n")}\n`;
}
