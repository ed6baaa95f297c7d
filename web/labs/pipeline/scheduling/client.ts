/** The page's side of the scheduling worker. */
import { type Remote, wrap } from "comlink";
import type { Compilation } from "../../../engine/vliw";
import type { KernelChoice, Scheduler } from "./worker";

export interface Running<Service> {
  /** Rejects, where a bare call would wait for ever, if the worker's script does not load. */
  readonly ask: <Answer>(call: (remote: Remote<Service>) => Promise<Answer>) => Promise<Answer>;
  readonly stop: () => void;
}

export type RunningScheduler = Running<Scheduler>;

export function startScheduler(): RunningScheduler {
  return connect(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
}

export function connect<Service>(worker: Worker): Running<Service> {
  const remote = wrap<Service>(worker);
  const failure = new Promise<never>((_, reject) => {
    worker.addEventListener("error", () =>
      reject(new Error("The scheduler did not start. Reload the page to try again.")),
    );
  });
  return { ask: (call) => Promise.race([call(remote), failure]), stop: () => worker.terminate() };
}

let librarian: RunningScheduler | undefined;

/** Shipped schedules never change, so each is asked for once. */
function remembered<Answer>(
  call: (remote: Remote<Scheduler>, choice: KernelChoice) => Promise<Answer>,
): (choice: KernelChoice) => Promise<Answer> {
  const answers = new Map<string, Promise<Answer>>();
  return (choice) => {
    const key = [choice.kernel, choice.machine, choice.channels, choice.mode].join(" ");
    librarian ??= startScheduler();
    const answer = answers.get(key) ?? librarian.ask((remote) => call(remote, choice));
    answers.set(key, answer);
    return answer;
  };
}

export const fetchShipped = remembered<Compilation>((remote, choice) => remote.shipped(choice));
export const fetchCycles = remembered<number>((remote, choice) => remote.cycles(choice));
