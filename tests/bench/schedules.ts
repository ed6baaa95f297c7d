// Every built-in kernel: its bounds, what a fresh search reaches and how soon, and what is shipped.
import { publishedDesLoop } from "../../content/published/des-report";
import { findKernel, type Kernel, KERNELS, loadKernel } from "../../web/engine/kernels";
import { range } from "../../web/engine/lists";
import { compile, type CompileOptions, type LoopReport, movesFor } from "../../web/engine/vliw";
import { printTable } from "./support/site";

const EFFORT = 2;
const LONG_EFFORT = 30;

/** The CPU seconds at which each better ii was reached. Other programs do not add to CPU time. */
function search(source: string, options: CompileOptions) {
  const start = process.cpuUsage();
  const reached: { ii: number; seconds: number }[] = [];
  compile(source, {
    ...options,
    onImprovement: ({ loops }) =>
      reached.push({ ii: loops[0]!.schedule.ii, seconds: process.cpuUsage(start).user / 1e6 }),
  });
  return reached;
}

const marked = ({ schedule, optimal }: LoopReport) => `${schedule.ii}${optimal ? "*" : ""}`;

function kernelRow({ id, source, publishedIi }: Kernel, channels: number) {
  const loop = loadKernel(id, { channels }).loops[0]!;
  const { ii, seconds } = search(source, { channels, budget: movesFor(EFFORT) }).at(-1)!;
  const published = id === "des" ? publishedDesLoop(channels)?.ii : publishedIi;
  return [
    ...[id, channels, loop.operations.length, loop.bounds.dependency, loop.bounds.partitioned],
    ...[ii, seconds.toFixed(2), marked(loop), published ?? ""],
    marked(loadKernel(id, { channels, machine: "c64x" }).loops[0]!),
  ];
}

function seedRow(seed: number) {
  const reached = search(findKernel("des")!.source, {
    channels: 3,
    seed,
    budget: movesFor(LONG_EFFORT),
  });
  return [
    seed,
    ...[20, 18].map(
      (target) => reached.find(({ ii }) => ii <= target)?.seconds.toFixed(1) ?? "not reached",
    ),
  ];
}

console.log(
  `The C62x unless stated. A search has seed 1 and an effort of ${EFFORT}; * is optimal.\n`,
);
printTable(
  [
    "Kernel",
    "Channels",
    "Operations",
    "Dependency bound",
    "Resource bound",
    "Search",
    "CPU s",
    "Shipped",
    "Published",
    "Shipped, C64x",
  ],
  KERNELS.flatMap((kernel) =>
    range(kernel.group === "des" ? kernel.maxChannels : 1, 1).map((channels) =>
      kernelRow(kernel, channels),
    ),
  ),
);
console.log("Three channels of DES: CPU seconds until the search reaches each ii.\n");
printTable(["Seed", "20 or less", "18"], range(10, 1).map(seedRow));
