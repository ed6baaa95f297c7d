/** The page's side of the worker that runs the papers' programs. */
import { connect, type Running } from "../scheduling/client";
import type { PaperRun, Runner, RunRequest } from "./worker";

let running: Running<Runner> | undefined;

export function runner(): Running<Runner> {
  running ??= connect(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
  return running;
}

let previous: Promise<unknown> = Promise.resolve();
let waiting: { request: RunRequest; readonly answer: Promise<PaperRun> } | undefined;

/** A message takes seconds to simulate, so a new request replaces any that has not yet started. */
export function fetchRun(request: RunRequest): Promise<PaperRun> {
  if (waiting) return Object.assign(waiting, { request }).answer;
  const answer = previous.then(() => {
    const latest = waiting?.request ?? request;
    waiting = undefined;
    return runner().ask((remote) => remote.run(latest));
  });
  waiting = { request, answer };
  previous = answer.catch(() => undefined);
  return answer;
}
