/** Synthetic traffic at the CryptoManiac thesis's rates. Times are in microseconds. */
import { SYSTEM } from "../../../content/published/cryptomaniac";
import { at } from "../checked";
import { range } from "../lists";
import { Random } from "../random";

export interface Request {
  readonly kind: "create" | "encrypt" | "delete";
  /** When it enters InQ. */
  readonly arrival: number;
  readonly session: number;
  readonly bytes: number;
}

/** A session's turn on a public-key engine, which comes before its requests. */
export interface Handshake {
  readonly session: number;
  readonly arrival: number;
  readonly start: number;
  readonly engine: number;
}

export interface Traffic {
  /** In order of arrival. */
  readonly requests: readonly Request[];
  readonly handshakes: readonly Handshake[];
  /** Whether a session's requests are one CBC chain, and so must run one at a time. */
  readonly isChained: boolean;
  readonly duration: number;
}

/** What the thesis does not say. */
export const ASSUMED = {
  requestsPerSession: 8,
  pauseBetweenRequests: 10_000,
  sectorsPerAccess: 8,
  create: 20,
  delete: 1,
} as const;

const MICROSECONDS = 1e6;
const exponential = (random: Random, mean: number): number =>
  -mean * Math.log(1 - random.fraction());

export function poissonTimes(random: Random, perSecond: number, duration: number): number[] {
  const times: number[] = [];
  for (let time = 0; (time += exponential(random, MICROSECONDS / perSecond)) < duration;)
    times.push(time);
  return times;
}

/** The share of their time that the public-key engines would need. */
export function publicKeyLoad(requestsPerSession: number): number {
  return (
    ((SYSTEM.web.requestsPerSecond / requestsPerSession) * SYSTEM.publicKeyStep) /
    (SYSTEM.publicKeyEngines * MICROSECONDS)
  );
}

/** Sessions arrive at random. Each shakes hands, sends its requests as packets, and is deleted. */
export function webTraffic(seed: number, duration: number, requestsPerSession: number): Traffic {
  const { requestsPerSecond, megabytesPerSecond, packetBytes } = SYSTEM.web;
  const random = new Random(seed);
  const freeAt = range(SYSTEM.publicKeyEngines).map(() => 0);
  const requests: Request[] = [];
  const handshakes = poissonTimes(random, requestsPerSecond / requestsPerSession, duration).map(
    (arrival, session): Handshake => {
      const engine = freeAt.indexOf(Math.min(...freeAt));
      const start = Math.max(arrival, at(freeAt, engine));
      let time = (freeAt[engine] = start + SYSTEM.publicKeyStep);
      requests.push({ kind: "create", arrival: time, session, bytes: 0 });
      for (let count = 0; count < requestsPerSession; count++) {
        time += exponential(random, ASSUMED.pauseBetweenRequests);
        const size = Math.ceil(exponential(random, (megabytesPerSecond * 1e6) / requestsPerSecond));
        for (let sent = 0; sent < size; sent += packetBytes)
          requests.push({
            kind: "encrypt",
            arrival: time,
            session,
            bytes: Math.min(packetBytes, size - sent),
          });
      }
      requests.push({ kind: "delete", arrival: time, session, bytes: 0 });
      return { session, arrival, start, engine };
    },
  );
  const inTime = requests
    .filter(({ arrival }) => arrival < duration)
    .sort((a, b) => a.arrival - b.arrival);
  return { requests: inTime, handshakes, isChained: true, duration };
}

/** One session, whose sectors are independent of each other. */
export function diskTraffic(seed: number, duration: number): Traffic {
  const { megabytesPerSecond, sectorBytes } = SYSTEM.disk;
  const times = poissonTimes(
    new Random(seed),
    (megabytesPerSecond * 1e6) / (sectorBytes * ASSUMED.sectorsPerAccess),
    duration,
  );
  const requests = times.flatMap((arrival) =>
    range(ASSUMED.sectorsPerAccess).map((): Request => ({
      kind: "encrypt",
      arrival,
      session: 0,
      bytes: sectorBytes,
    })),
  );
  return { requests, handshakes: [], isChained: false, duration };
}
