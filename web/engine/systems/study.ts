/** One kind of traffic on 1 to 8 processors, and a stretch of one run to animate. */
import { at } from "../checked";
import { range } from "../lists";
import { type Performance, performanceOf, serve, type Service, WARM_UP } from "./requests";
import { diskTraffic, type Handshake, webTraffic } from "./traffic";

export const MOST_PROCESSORS = 8;
export const SECONDS = 2;
const DURATION = SECONDS * 1e6;
const MOST_EVENTS = 240;

export interface Setting {
  readonly traffic: "web" | "disk";
  readonly requestsPerSession: number;
  readonly megabytesPerSecond: number;
  readonly processors: number;
  readonly seed: number;
}

export interface Event {
  readonly kind: "arrival" | "start" | "end";
  readonly time: number;
  readonly service: Service;
}

export interface Study {
  readonly setting: Setting;
  /** For 1 processor, 2, and so on. */
  readonly performances: readonly Performance[];
  readonly events: readonly Event[];
  /** The requests that are in the system at any time during `events`, in order of arrival. */
  readonly services: readonly Service[];
  readonly handshakes: readonly Handshake[];
}

/** At one instant, a request ends or arrives before another can start. */
const EVENT_ORDER = ["end", "arrival", "start"] as const;

export function study(setting: Setting): Study {
  const { seed, requestsPerSession, megabytesPerSecond } = setting;
  const traffic =
    setting.traffic === "web"
      ? webTraffic(seed, DURATION, requestsPerSession)
      : diskTraffic(seed, DURATION);
  const runs = range(MOST_PROCESSORS, 1).map((count) => serve(traffic, count, megabytesPerSecond));
  const from = WARM_UP * DURATION;
  const later = at(runs, setting.processors - 1)
    .filter(({ end }) => end >= from)
    .sort((a, b) => a.id - b.id);
  const events = EVENT_ORDER.flatMap((kind) =>
    later
      .filter((service) => service[kind] >= from)
      .sort((a, b) => a[kind] - b[kind])
      .slice(0, MOST_EVENTS)
      .map((service): Event => ({ kind, time: service[kind], service })),
  )
    .sort((a, b) => a.time - b.time)
    .slice(0, MOST_EVENTS);
  const until = events.at(-1)?.time ?? from;
  return {
    ...{
      setting,
      events,
      handshakes: traffic.handshakes.filter(({ arrival }) => arrival <= until),
    },
    performances: runs.map((services, index) => performanceOf(services, index + 1, DURATION)),
    services: later.filter(({ arrival }) => arrival <= until),
  };
}

export interface Snapshot {
  readonly event: Event;
  readonly waiting: readonly Service[];
  readonly running: readonly Service[];
  /** Newest first. */
  readonly finished: readonly Service[];
}

/** Where every request is just after event number `index`. */
export function snapshotAt({ events, services }: Study, index: number): Snapshot {
  const event = at(events, index);
  const seen = events.slice(0, index + 1);
  const has = (service: Service, kind: Event["kind"]): boolean =>
    service[kind] < event.time ||
    (service[kind] === event.time &&
      seen.some((each) => each.kind === kind && each.service.id === service.id));
  return {
    event,
    waiting: services.filter((service) => has(service, "arrival") && !has(service, "start")),
    running: services.filter((service) => has(service, "start") && !has(service, "end")),
    finished: seen
      .filter(({ kind }) => kind === "end")
      .map(({ service }) => service)
      .reverse(),
  };
}
