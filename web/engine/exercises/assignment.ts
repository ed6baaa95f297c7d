/** Gives each student of a class a seed, and writes the links and the answer key. */
import { at } from "../checked";
import { hexOf } from "../crypto/values";
import { type Cell, hexCell, toCsv } from "../formats/csv";
import { folded, type Student } from "./class-list";
import { type Exercise, type Field, fieldsOf, LARGEST_SEED, TITLES } from "./exercise";
import { hashOf } from "./generate";
import { solve } from "./mark";

export interface Seat extends Student {
  readonly seed: number;
}

/**
 * A seed follows from the assignment's title and the student's name, so the key can be made again
 * later, and a latecomer changes nobody else's. Namesakes are numbered in the order of the list.
 */
export function seatClass(students: readonly Student[], title: string): Seat[] {
  const counts = new Map<string, number>();
  return students.map((student) => {
    // "Lovelace, Ada" in one export is "Ada Lovelace" in the next.
    const name = folded(student.name).split(" ").sort().join(" ");
    const namesake = counts.get(name) ?? 0;
    counts.set(name, namesake + 1);
    return {
      ...student,
      seed: 1 + (hashOf([folded(title), name, namesake].join("\n")) % LARGEST_SEED),
    };
  });
}

/** Without it Excel reads UTF-8 as Windows-1252, and mangles every accent. */
const BYTE_ORDER_MARK = "\ufeff";

/** A spreadsheet would drop the zeros from an ID such as 00123, and round a long one. */
const idCell = (id: string): string => (/^(0\d+|\d{12,}|\d+e\d+)$/i.test(id) ? `'${id}` : id);

const STUDENT_COLUMNS = ["name", "id", "email", "seed"];
const cellsOf = ({ name, id, email, seed }: Seat): Cell[] => [name, idCell(id), email, seed];

export function linksToCsv(seats: readonly Seat[], linkOf: (seat: Seat) => string): string {
  const rows = seats.map((seat) => [...cellsOf(seat), linkOf(seat)]);
  return BYTE_ORDER_MARK + toCsv([[...STUDENT_COLUMNS, "link"], ...rows]);
}

/** In forms that no spreadsheet takes for a number or a date, and that the page accepts. */
function answerCell(field: Field, answer: string): string {
  if (field.type === "numbers") return `{${answer}}`;
  if (field.type !== "bits") return answer;
  return field.base === "binary"
    ? `0b${answer}`
    : hexCell(hexOf({ width: field.width, value: field.expected }));
}

/** One row for each answer that a student is asked for. */
export function keyRows(seat: Seat, exercise: Exercise): Cell[][] {
  const answers = solve(exercise);
  const fields = fieldsOf(exercise);
  return exercise.steps.flatMap((step, index) =>
    step.fields.map((field) => [
      ...cellsOf(seat),
      TITLES[exercise.kind],
      index + 1,
      field.label.replaceAll("_", ""),
      answerCell(field, at(answers, fields.indexOf(field))),
      field.type === "slot" ? "One of many legal schedules" : "",
    ]),
  );
}

export function keyToCsv(rows: readonly Cell[][]): string {
  return (
    BYTE_ORDER_MARK +
    toCsv([[...STUDENT_COLUMNS, "exercise", "step", "question", "answer", "note"], ...rows])
  );
}
