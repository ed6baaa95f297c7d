/** parse → rename → graph → bounds → schedule → allocate → emit → check. */

import { InputError } from "../errors";
import { assemble, BrokenSchedule } from "./assemble";
import { Winners } from "./block";
import { cheapest } from "./collections";
import { LoopSearch } from "./loop/search";
import { prepare, type Prepared } from "./prepare";
import { restore, staleSchedule } from "./saved";
import type { Compilation, CompileOptions, SavedSchedule } from "./types/program";

/** About what an ordinary core manages. It is fixed, so that a budget gives one schedule everywhere. */
export const MOVES_PER_SECOND = 500_000;
const DEFAULT_SECONDS = 2;
const PROGRESS_INTERVAL = MOVES_PER_SECOND / 30;

export const movesFor = (seconds: number): number => Math.round(seconds * MOVES_PER_SECOND);

function rebuild(prepared: Prepared, saved: SavedSchedule): Compilation {
  try {
    return assemble(prepared, restore(prepared, saved), saved.seed, 0, new Winners(saved.passes));
  } catch (error) {
    throw error instanceof BrokenSchedule ? staleSchedule(error.message.replace(/\.$/, "")) : error;
  }
}

function search(prepared: Prepared, options: CompileOptions): Compilation {
  const { seed = 1, budget = movesFor(DEFAULT_SECONDS), onProgress, onImprovement } = options;
  if (!Number.isInteger(seed))
    throw new InputError(`The seed cannot be ${seed}. Use a whole number.`);
  if (!(budget >= 0 && budget < Infinity))
    throw new InputError(`The budget cannot be ${budget}. Use 0 or more moves.`);
  let moves = 0;
  let reported = 0;
  const searches: LoopSearch[] = prepared.loops.map(
    (each, loop) =>
      new LoopSearch(each, seed, (spent, ii) => {
        moves += spent;
        if (moves - reported < PROGRESS_INTERVAL) return;
        reported = moves;
        onProgress?.({ moves, budget, loop, ii, best: searches[loop]?.best?.ii });
      }),
  );
  const build = (): Compilation =>
    assemble(
      prepared,
      searches.map(({ best, attempts }) => ({ scheduled: best, attempts })),
      seed,
      moves,
    );

  for (const each of searches) each.start();
  onImprovement?.(build());
  const open = new Set(searches);
  for (let next; moves < budget && (next = cheapest(open, (each) => each.moves));) {
    const before = next.best;
    if (!next.improve(budget - moves)) open.delete(next);
    if (next.best !== before) onImprovement?.(build());
  }
  return build();
}

/** The first schedule is found whatever the budget; the budget is what may be spent in all to better it. */
export function compile(source: string, options: CompileOptions = {}): Compilation {
  const prepared = prepare(source, options);
  if (options.listSchedules) {
    const unsearched = prepared.loops.map(() => ({ attempts: [] }));
    return assemble(prepared, unsearched, 0, 0);
  }
  return options.saved ? rebuild(prepared, options.saved) : search(prepared, options);
}
