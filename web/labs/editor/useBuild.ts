/** From a draft to its schedule, its input and its run. */
import { useMemo, useState } from "react";
import { required } from "../../engine/checked";
import { InputError } from "../../engine/errors";
import {
  type Argument,
  parseArgument,
  suggestArguments,
  toRunInput,
} from "../../engine/formats/arguments";
import type { Draft } from "../../engine/formats/draft";
import type { Compilation, Run, RunInput } from "../../engine/vliw";
import { type Task, useWorkerTask } from "../../ui/useWorkerTask";
import { type Search, useSearch } from "../pipeline/scheduling/useSearch";
import type { SearchRequest } from "../pipeline/scheduling/worker";
import { RECORDED_CYCLES } from "../pipeline/workbench/bench";
import type { Runner } from "./worker";

export interface ArgumentField {
  readonly name: string;
  readonly text: string;
  readonly parsed?: Argument;
  readonly error?: string;
}

export interface Ran {
  readonly compilation: Compilation;
  readonly fields: readonly ArgumentField[];
  readonly input: RunInput;
  readonly run: Run;
}

export interface Build {
  readonly search: Search | undefined;
  /** These two are the last good ones, which stay while the source has an error. */
  readonly compilation: Compilation | undefined;
  readonly ran: Ran | undefined;
  readonly compileError: string | undefined;
  readonly runError: string | undefined;
  readonly busy: boolean;
}

const startRunner = (): Worker =>
  new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

export function argumentFields(
  compilation: Compilation,
  given: Draft["arguments"],
): ArgumentField[] {
  const procedure = compilation.module.procedures.find(({ name }) => name === compilation.name);
  const suggested = suggestArguments(required(procedure, "the first procedure"));
  return compilation.parameters.map((name) => {
    const text = (Object.hasOwn(given, name) ? given[name] : suggested[name]) ?? "";
    try {
      return { name, text, parsed: parseArgument(text) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { name, text, error: error.message };
    }
  });
}

export function useBuild(draft: Draft, options: Omit<SearchRequest, "source" | "changes">): Build {
  const { machine, channels, mode, seed, effort } = options;
  const { source } = draft;
  const search = useSearch(
    useMemo(
      () => ({ source, machine, channels, mode, seed, effort }),
      [source, machine, channels, mode, seed, effort],
    ),
  );
  const [compilation, setCompilation] = useState<Compilation>();
  if (search?.compilation && search.compilation !== compilation) setCompilation(search.compilation);

  const task = useMemo((): Task<Runner, Ran> | undefined => {
    if (!compilation) return undefined;
    return async (runner) => {
      const fields = argumentFields(compilation, draft.arguments);
      const parsed = fields.map((field) => {
        if (!field.parsed) throw new InputError(`The argument ${field.name} needs correcting.`);
        return field.parsed;
      });
      const input = toRunInput(compilation.parameters, parsed);
      return {
        compilation,
        fields,
        input,
        run: await runner.run(compilation, input, { record: RECORDED_CYCLES }),
      };
    };
  }, [compilation, draft.arguments]);
  const running = useWorkerTask(startRunner, task);

  return {
    search,
    compilation,
    ran: running.value,
    compileError: search?.error,
    runError: search?.compilation && running.error,
    busy: search?.status === "running" || running.status === "running",
  };
}
