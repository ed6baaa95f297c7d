/** Pieces that several views share. */
import type { ReactNode } from "react";
import type { LoopReport } from "../../../../engine/vliw";
import { BoundBars } from "../../../../figures/pipeline/BoundBars";
import { Explanation } from "../../../../ui/text/Explanation";
import type { Bench, Scene } from "../bench";
import styles from "../workbench.module.css";

/** Both bounds, and the sentence on which one binds. */
export function Limits({ loop }: { loop: LoopReport }): ReactNode {
  return (
    <>
      <BoundBars loop={loop} />
      <p>{loop.bounds.explanation}</p>
    </>
  );
}

/** Says what kind of number something is. */
export function Origin({ kind }: { kind: "published" | "simulated" }): ReactNode {
  return (
    <span className={styles.origin} data-kind={kind}>
      {kind}
    </span>
  );
}

const NO_LOOP: Scene = {
  figure: (
    <Explanation title="No loop to pipeline">
      <p>This view is about a loop whose body is one straight run of code, and there is none.</p>
    </Explanation>
  ),
  explanation: (
    <Explanation>
      <p>Units, Datapath and Listing show how the code was scheduled and how it runs.</p>
    </Explanation>
  ),
};

/** For a view that has nothing to show without a loop. */
export function aboutLoop(
  scene: (bench: Bench, loop: LoopReport) => Scene,
): (bench: Bench) => Scene {
  return (bench) => (bench.loop ? scene(bench, bench.loop) : NO_LOOP);
}

/** The operations of the bench's loop that issue in the current cycle. */
export function issuing({ record, loopIndex }: Bench): number[] {
  return record.loop === loopIndex ? record.issued.flatMap(({ operation }) => operation ?? []) : [];
}
