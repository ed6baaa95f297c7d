/** A discrete-event simulation of the CryptoManiac's InQ, request scheduler, processors and keystore. Times are in microseconds. */
import { SYSTEM } from "../../../content/published/cryptomaniac";
import { at, required } from "../checked";
import { range } from "../lists";
import { cheapest, sum } from "../vliw/collections";
import { ASSUMED, type Request, type Traffic } from "./traffic";

export interface Service extends Request {
  /** Its place among the traffic's requests. */
  readonly id: number;
  readonly processor: number;
  /** True if the processor last served this session. Otherwise it was the least recently used. */
  readonly hasAffinity: boolean;
  /** Time spent fetching the session from the keystore. */
  readonly loading: number;
  readonly start: number;
  /** When its result enters OutQ. */
  readonly end: number;
}

interface Processor {
  readonly id: number;
  session?: number;
  freeAt: number;
}

const workOf = ({ kind, bytes }: Request, megabytesPerSecond: number): number =>
  kind === "encrypt" ? bytes / megabytesPerSecond : ASSUMED[kind];

/** Every request's service, in order of starting. */
export function serve(
  { requests, isChained }: Traffic,
  processorCount: number,
  megabytesPerSecond: number,
): Service[] {
  const processors = range(processorCount).map((id): Processor => ({ id, freeAt: 0 }));
  const services: Service[] = [];
  // InQ is the part of this from `services.length` up to `arrived`. An overloaded queue is far too long to shift.
  const queue = range(requests.length);
  let arrived = 0;

  function mustWait(id: number, now: number): boolean {
    return (
      isChained &&
      processors.some(({ session, freeAt }) => freeAt > now && session === at(requests, id).session)
    );
  }

  function dispatch(now: number): boolean {
    const head = services.length;
    if (head === arrived || processors.every(({ freeAt }) => freeAt > now)) return false;
    let place = head;
    while (place < arrived && mustWait(at(queue, place), now)) place++;
    if (place === arrived) return false;
    const id = at(queue, place);
    queue.copyWithin(head + 1, head, place);

    const free = processors.filter(({ freeAt }) => freeAt <= now);
    const request = at(requests, id);
    const familiar = cheapest(
      free.filter(({ session }) => session === request.session),
      ({ freeAt }) => -freeAt,
    );
    const processor =
      familiar ??
      required(
        cheapest(free, ({ freeAt }) => freeAt),
        "a free processor",
      );
    const loading = familiar || request.kind !== "encrypt" ? 0 : SYSTEM.keystoreLoad;
    processor.session = request.session;
    processor.freeAt = now + loading + workOf(request, megabytesPerSecond);
    const { kind, arrival, session, bytes } = request;
    services.push({
      kind,
      arrival,
      session,
      bytes,
      id,
      processor: processor.id,
      hasAffinity: familiar !== undefined,
      loading,
      start: now,
      end: processor.freeAt,
    });
    return true;
  }

  for (let now = 0; services.length < requests.length;) {
    while ((requests[arrived]?.arrival ?? Infinity) <= now) arrived++;
    while (dispatch(now));
    const last = now;
    now = requests[arrived]?.arrival ?? Infinity;
    for (const { freeAt } of processors) if (freeAt > last && freeAt < now) now = freeAt;
  }
  return services;
}

export interface Performance {
  /** The work that arrives, as a share of what the processors can do. */
  readonly load: number;
  /** The mean time from InQ to OutQ of data to encrypt. Undefined if the queue is unstable, since it then only measures how long the run was. */
  readonly delay: number | undefined;
  /** The share of that data whose session was already on its processor. */
  readonly affinity: number;
}

/** The first part of a run, while sessions are still building up, is left out. */
export const WARM_UP = 0.1;

export function performanceOf(
  services: readonly Service[],
  processorCount: number,
  duration: number,
): Performance {
  const counted = services.filter(({ arrival }) => arrival >= WARM_UP * duration);
  const load =
    sum(counted.map(({ start, end }) => end - start)) / (processorCount * (1 - WARM_UP) * duration);
  const data = counted.filter(({ kind }) => kind === "encrypt");
  return {
    load,
    delay: load < 1 ? sum(data.map(({ arrival, end }) => end - arrival)) / data.length : undefined,
    affinity: data.filter(({ hasAffinity }) => hasAffinity).length / data.length,
  };
}
