/** What an instructor takes away: links, worksheets and the answer key. */
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { linksToCsv, type Seat } from "../../engine/exercises/assignment";
import { folded } from "../../engine/exercises/class-list";
import type { Exercise, Kind } from "../../engine/exercises/exercise";
import { CopyButton } from "../../ui/controls/CopyButton";
import { Progress } from "../../ui/controls/Progress";
import { download } from "../../ui/download";
import { type Task, useWorkerTask } from "../../ui/useWorkerTask";
import styles from "./class.module.css";
import shared from "./exercises.module.css";
import { setLink } from "./links";
import { Sheet } from "./Sheet";
import type { Setter } from "./worker";

/** More than this on one page makes a browser's print preview crawl. */
const EXERCISES_PER_BATCH = 200;

const startSetter = (): Worker =>
  new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

interface HandoutsProps {
  title: string;
  seats: readonly Seat[];
  kinds: readonly Kind[];
}

function Worksheets({ title, seats, kinds }: HandoutsProps): ReactNode {
  const { status, value, share, error, cancel } = useWorkerTask(
    startSetter,
    useMemo(
      (): Task<Setter, Exercise[][]> => (setter, report) => setter.sheets(seats, kinds, report),
      [seats, kinds],
    ),
  );
  const printButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    printButton.current?.focus({ preventScroll: true });
    printButton.current?.scrollIntoView();
  }, [status]);

  if (status === "running")
    return <Progress label="Making the worksheets" share={share} onCancel={cancel} />;
  if (status !== "done" || !value) return error && <p role="alert">⚠ {error}</p>;
  return (
    <div>
      <p className={styles.print} data-screen-only>
        <button ref={printButton} type="button" className={shared.primary} onClick={() => print()}>
          Print {seats.length === 1 ? "this worksheet" : `these ${seats.length} worksheets`}
        </button>
      </p>
      {seats.map(({ name, id, email }, index) => (
        <Sheet
          key={index}
          student={name}
          detail={id || email}
          assignment={title}
          exercises={value[index] ?? []}
        />
      ))}
    </div>
  );
}

/** The caller gives it a new key for a new class, so that nothing of the last one stays. */
export function Handouts({ title, seats, kinds }: HandoutsProps): ReactNode {
  const [printing, setPrinting] = useState<readonly Seat[]>();
  const [keyTask, setKeyTask] = useState<Task<Setter, void>>();
  const keying = useWorkerTask(startSetter, keyTask);
  const linkOf = ({ seed }: Seat): string => setLink(kinds, seed);
  const fileName = (what: string): string =>
    `${folded(`${title} ${what}`).replaceAll(" ", "-")}.csv`;
  const makeKey = (): void =>
    setKeyTask(
      (): Task<Setter, void> => async (setter, report) =>
        download(fileName("key"), await setter.key(seats, kinds, report)),
    );

  const batchSize = Math.floor(EXERCISES_PER_BATCH / kinds.length);
  const batchStarts = seats.flatMap((_, index) => (index % batchSize === 0 ? [index] : []));

  return (
    <>
      <section className={styles.handouts} aria-label="Handouts" data-screen-only>
        <div className={shared.actions}>
          <h2>
            {seats.length} {seats.length === 1 ? "student" : "students"}
          </h2>
          <CopyButton
            text={() =>
              seats
                .map(
                  (seat) =>
                    `${[seat.name, seat.id || seat.email].filter(Boolean).join(", ")}: ${linkOf(seat)}\n`,
                )
                .join("")
            }
          >
            Copy the links
          </CopyButton>
          <button
            type="button"
            onClick={() => download(fileName("links"), linksToCsv(seats, linkOf))}
          >
            Links as CSV
          </button>
          <button type="button" disabled={keying.status === "running"} onClick={makeKey}>
            Answer key as CSV
          </button>
          {batchStarts.map((first) => (
            <button
              key={first}
              type="button"
              onClick={() => setPrinting(seats.slice(first, first + batchSize))}
            >
              {batchStarts.length === 1
                ? "All worksheets"
                : `Worksheets ${first + 1} to ${Math.min(first + batchSize, seats.length)}`}
            </button>
          ))}
        </div>
        {keying.status === "running" && (
          <Progress label="Working out the answers" share={keying.share} onCancel={keying.cancel} />
        )}
        {keying.error && <p role="alert">⚠ {keying.error}</p>}
        <div className={styles.roster} role="group" aria-label="Students" tabIndex={0}>
          <table>
            <thead>
              <tr>
                {["Student", "ID and address", "Link", "On paper"].map((heading) => (
                  <th key={heading} scope="col">
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {seats.map((seat, index) => (
                <tr key={index}>
                  <th scope="row">{seat.name}</th>
                  <td>{[seat.id, seat.email].filter(Boolean).join(" · ")}</td>
                  <td>
                    <a href={linkOf(seat)} target="_blank">
                      Seed {seat.seed}
                    </a>
                  </td>
                  <td>
                    <button
                      type="button"
                      aria-label={`Worksheet for ${seat.name}`}
                      onClick={() => setPrinting([seat])}
                    >
                      Worksheet
                    </button>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </section>
      {printing && <Worksheets title={title} seats={printing} kinds={kinds} />}
    </>
  );
}
