import type { ReactNode } from "react";
import { type LabProps, linkTo } from "../../ui/link/link";
import { LESSONS } from "./catalogue";
import styles from "./lessons.module.css";
import { Reader } from "./Reader";

export default function Lessons({ params }: LabProps): ReactNode {
  const lesson = LESSONS.find(({ id }) => id === params.lesson?.toLowerCase());
  if (lesson) return <Reader key={lesson.id} lesson={lesson} />;
  return (
    <div className={styles.lesson}>
      <h1>Lessons</h1>
      {params.lesson !== undefined && (
        <p role="alert">
          ⚠ There is no lesson called “{params.lesson.slice(0, 40)}”. These are the ones there are.
        </p>
      )}
      <p>
        From one round of one cipher to the processor that runs it. Every figure is a live lab.
        There are <a href={linkTo("/exercises")}>exercises</a> to follow,{" "}
        <a href={linkTo("/decks")}>decks</a> to present, and a{" "}
        <a href={linkTo("/glossary")}>glossary</a>.
      </p>
      <ol className={styles.contents}>
        {LESSONS.map(({ id, title, summary, minutes }) => (
          <li key={id}>
            <a href={linkTo("/lessons", { lesson: id })}>{title}</a>
            <p>
              {summary} <span>{minutes} min</span>
            </p>
          </li>
        ))}
      </ol>
    </div>
  );
}
