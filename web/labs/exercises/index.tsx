import type { ReactNode } from "react";
import { KINDS, LARGEST_SEED } from "../../engine/exercises/exercise";
import { download } from "../../ui/download";
import { type LabProps, LinkReader } from "../../ui/link/link";
import { ClassDesk } from "./ClassDesk";
import { Contents } from "./Contents";
import styles from "./exercises.module.css";
import { readSet } from "./links";
import { Solve } from "./Solve";
import { replaceUnreadable, useProgress } from "./useProgress";
import { Problem, Problems } from "../../ui/text/Problem";

function StorageNotice(): ReactNode {
  const { problem, unreadable } = useProgress();
  if (!problem) return null;
  function replace(text: string): void {
    download("cipherscope-progress.json", text);
    replaceUnreadable();
  }
  return (
    <Problem>
      {problem}{" "}
      {unreadable !== undefined && (
        <button type="button" onClick={() => replace(unreadable)}>
          Download it and start afresh
        </button>
      )}
    </Problem>
  );
}

export default function ExercisesLab({ params, setParams }: LabProps): ReactNode {
  const link = new LinkReader(params);
  const view = link.choice("view", ["screen", "sheet", "class"]);
  const listed = readSet(link, params.set);
  const opening = listed?.[0] ?? KINDS[0];
  const kind = link.choice("kind", [opening, ...KINDS.filter((each) => each !== opening)]);
  const seed = link.integer("seed", 1, 0, LARGEST_SEED);
  const set = listed && KINDS.filter((each) => each === kind || listed.includes(each));
  const isSolving = view !== "class" && (params.kind !== undefined || set !== undefined);

  return (
    <div className={styles.page} data-fitted={isSolving && view === "screen"}>
      <Problems texts={link.problems} />
      {view === "class" ? (
        <ClassDesk />
      ) : (
        <>
          <StorageNotice />
          {isSolving ? (
            <Solve
              {...{ kind, seed, set }}
              onPaper={view === "sheet"}
              onView={(next) => setParams({ view: next })}
            />
          ) : (
            <Contents />
          )}
        </>
      )}
    </div>
  );
}
