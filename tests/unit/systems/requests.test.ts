import { expect, test } from "vitest";
import { Random } from "../../../web/engine/random";
import { performanceOf, serve } from "../../../web/engine/systems/requests";
import { snapshotAt, study } from "../../../web/engine/systems/study";
import {
  diskTraffic,
  poissonTimes,
  publicKeyLoad,
  webTraffic,
} from "../../../web/engine/systems/traffic";

const DURATION = 20e6;
/** At 10 MB/s each of these takes 100 µs. */
const packet = (arrival, session = 0) => ({ kind: "encrypt", arrival, session, bytes: 1000 });
const trafficOf = (requests, isChained = true) => ({
  requests,
  isChained,
  handshakes: [],
  duration: DURATION,
});
const poisson = (load, duration = DURATION) =>
  trafficOf(poissonTimes(new Random(1), load * 1e4, duration).map((time) => packet(time)));

test.each([0.3, 0.6, 0.8])(
  "one processor at load %f has the delay of the M/D/1 formula",
  (load) => {
    const { delay } = performanceOf(serve(poisson(load), 1, 10), 1, DURATION);
    expect(delay / (100 * (1 + load / (2 * (1 - load))))).toBeCloseTo(1, 1);
  },
);

test("an overloaded queue is unstable, and has no mean delay", () => {
  expect(performanceOf(serve(poisson(1.05, 1e6), 1, 10), 1, 1e6)).toMatchObject({
    delay: undefined,
    load: expect.closeTo(1.05, 1),
  });
});

test("a request goes where its session was, or else to the least recently used processor", () => {
  const services = serve(
    trafficOf([packet(0, 1), packet(10, 2), packet(200, 2), packet(400, 3), packet(600, 1)]),
    2,
    10,
  );
  expect(services.map(({ processor, loading }) => [processor, loading])).toEqual([
    [0, 0.72],
    [1, 0.72],
    [1, 0],
    [0, 0.72],
    [1, 0.72],
  ]);
  expect(services[0].end).toBeCloseTo(100.72);
});

test("a chain's packets wait for each other and let other sessions by, but sectors do not wait", () => {
  const requests = [packet(0, 1), packet(0, 1), packet(0, 2)];
  const startsOf = (isChained) =>
    serve(trafficOf(requests, isChained), 3, 10)
      .sort((a, b) => a.id - b.id)
      .map(({ start }) => Math.round(start));
  expect(startsOf(true)).toEqual([0, 101, 0]);
  expect(startsOf(false)).toEqual([0, 0, 0]);
});

test("the synthetic traffic has the thesis's rates, and sessions that begin and end", () => {
  const rateOf = ({ requests }) => requests.reduce((sum, { bytes }) => sum + bytes, 0) / DURATION;
  const web = webTraffic(1, DURATION, 8);
  expect(rateOf(web) / 8.75).toBeCloseTo(1, 1);
  expect(rateOf(diskTraffic(1, DURATION)) / 16.7).toBeCloseTo(1, 1);
  const own = web.requests.filter(({ session }) => session === 5);
  expect(own.map(({ kind }) => kind).join(" ")).toMatch(/^create( encrypt){8,} delete$/);
  expect(own[0].arrival).toBe(web.handshakes[5].start + 3200);
  // Two engines of 3.2 ms serve 625 sessions a second.
  expect(publicKeyLoad(1971 / 625)).toBeCloseTo(1);
});

test("a study repeats with its seed, and its snapshots never overfill the processors", () => {
  const setting = {
    traffic: "web",
    requestsPerSession: 8,
    megabytesPerSecond: 8.5,
    processors: 2,
    seed: 3,
  };
  const result = study(setting);
  expect(study(setting).performances).toEqual(result.performances);
  for (const index of result.events.keys()) {
    const processors = snapshotAt(result, index).running.map(({ processor }) => processor);
    expect(new Set(processors).size).toBe(processors.length);
  }
});
