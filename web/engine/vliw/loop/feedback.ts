/** The SOFTWARE PIPELINE INFORMATION block, laid out as TI's tools print it. */

import type {
  Attempt,
  AttemptOutcome,
  FeedbackLine,
  LoopReport,
  PartitionRowId,
} from "../types/loop";

type Facts = Omit<LoopReport, "feedback">;

const only = (unit: string, what: string): string =>
  `Instructions that only a ${unit} unit can run: ${what}.`;

const ROWS: readonly (readonly [id: PartitionRowId, label: string, help: string, note?: string])[] =
  [
    ["L", ".L units", only(".L", "comparisons and long arithmetic")],
    ["S", ".S units", only(".S", "shifts, bit fields and the branch")],
    ["D", ".D units", only(".D", "loads and stores, on the side of their pointer")],
    ["M", ".M units", only(".M", "multiplies")],
    [
      "X",
      ".X cross paths",
      "Operands that this side's units read from the other side's registers, at one a cycle.",
    ],
    [
      "T",
      ".T address paths",
      "Loads and stores whose data register is on this side, at one a cycle.",
    ],
    ["longRead", "Long read paths", "40-bit sources, and the stores that share their port."],
    ["longWrite", "Long write paths", "40-bit results, at one a cycle."],
    ["LS", "Logical  ops (.LS)", "Instructions that can run on .L or .S.", "(.L or .S unit)"],
    [
      "LSD",
      "Addition ops (.LSD)",
      "Instructions that can run on .L, .S or .D.",
      "(.L or .S or .D unit)",
    ],
    ["boundLS", "Bound(.L .S .LS)", "The .L, .S and .LS rows together, shared between two units."],
    [
      "boundLSD",
      "Bound(.L .S .D .LS .LSD)",
      "The .L, .S, .D, .LS and .LSD rows together, shared between three units.",
    ],
  ];

const FAILURES: Partial<Record<AttemptOutcome, string>> = {
  registers: "Cannot allocate machine registers",
  "live-too-long": "Register is live too long",
};

function heading(id: string, label: string, help: string, text = `   ${label}`): FeedbackLine {
  return { id, label, values: [], starred: [], text, help };
}

function figure(id: string, label: string, value: number, help: string): FeedbackLine {
  return {
    id,
    label,
    values: [value],
    starred: [false],
    text: `   ${label.padEnd(33)}: ${value}`,
    help,
  };
}

function resourceRows({ bounds }: Facts): FeedbackLine[] {
  return ROWS.map(([id, label, help, note]) => {
    const values = bounds.partition[id];
    const starred = values.map((value) => !note && value === bounds.partitioned);
    const cells = values.map(
      (value, side) => `${String(value).padStart(5)}${starred[side] ? "*" : " "}   `,
    );
    return {
      id,
      label,
      values,
      starred,
      help,
      text: `   ${label.padEnd(25)}${cells.join("")}${note ?? ""}`.trimEnd(),
    };
  });
}

function attemptLine({ ii, outcome, explanation }: Attempt, { schedule }: Facts): FeedbackLine {
  const found = outcome === "scheduled";
  const label = found
    ? `Schedule found with ${schedule.stages} iterations in parallel`
    : (FAILURES[outcome] ?? "Did not find schedule");
  const help = found
    ? `A new iteration starts every ${ii === 1 ? "cycle" : `${ii} cycles`}, and the kernel holds parts of ${schedule.stages}.`
    : explanation;
  return {
    id: `attempt-${ii}`,
    label,
    values: [ii],
    starred: [false],
    text: `      ii = ${String(ii).padEnd(2)} ${label}`,
    help,
  };
}

function searchLines(facts: Facts): FeedbackLine[] {
  const { attempts, schedule, pipelined } = facts;
  const searching = heading(
    "search",
    "Searching for software pipeline schedule at ...",
    "The search starts at the larger bound.",
  );
  const lines =
    pipelined || schedule.listScheduled
      ? attempts.map((attempt) => attemptLine(attempt, facts))
      : [];
  const result = pipelined
    ? figure(
        "minimumSafeTrip",
        "Minimum safe trip count",
        schedule.minimumTrip,
        "With fewer iterations, a copy of the loop without overlap runs instead.",
      )
    : figure(
        "unpipelined",
        "Not pipelined; cycles each time",
        schedule.ii,
        "Each iteration finishes before the next one starts.",
      );
  return [...(lines.length > 0 ? [searching, ...lines] : []), result];
}

export function feedbackOf(facts: Facts): FeedbackLine[] {
  const { trip, bounds } = facts;
  const maximum =
    trip.maximum === undefined
      ? []
      : [
          figure(
            "maximumTrip",
            "Known Maximum Trip Count",
            trip.maximum,
            "The most iterations that the loop can run.",
          ),
        ];
  return [
    heading(
      "title",
      "SOFTWARE PIPELINE INFORMATION",
      "What the scheduler knew about the loop, and what it tried.",
      "SOFTWARE PIPELINE INFORMATION",
    ),
    figure("line", "Loop source line", facts.line, "The line of the loop's label."),
    figure(
      "minimumTrip",
      "Known Minimum Trip Count",
      trip.minimum,
      "The fewest iterations that the loop can run, from .trip or from its counter.",
    ),
    ...maximum,
    figure(
      "tripFactor",
      "Known Max Trip Count Factor",
      trip.factor,
      "The number of iterations is a multiple of this.",
    ),
    figure(
      "dependency",
      "Loop Carried Dependency Bound(^)",
      bounds.dependency,
      "The longest chain from a value in one iteration to the same value in the next. No ii can be smaller.",
    ),
    figure(
      "unpartitioned",
      "Unpartitioned Resource Bound",
      bounds.unpartitioned,
      "The cycles that the busiest kind of unit needs, with both sides pooled.",
    ),
    figure(
      "partitioned",
      "Partitioned Resource Bound(*)",
      bounds.partitioned,
      "The same once every operation has a side: the largest entry below, which is starred.",
    ),
    heading(
      "partition",
      "Resource Partition:",
      "One iteration's needs, under the most even split between the sides that was found.",
    ),
    heading(
      "sides",
      "A-side B-side",
      "Each side has its own registers and four units.",
      `${" ".repeat(29)}A-side   B-side`,
    ),
    ...resourceRows(facts),
    ...searchLines(facts),
  ];
}
