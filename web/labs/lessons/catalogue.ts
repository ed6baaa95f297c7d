/** Every file in content/lessons is a lesson. Its number gives its place, and the rest of its name is its public id. */
import type { MDXContent } from "mdx/types";

export interface LessonMeta {
  readonly title: string;
  readonly summary: string;
  readonly minutes: number;
  readonly goals: readonly string[];
  /** Keys of content/sources.ts, or citations in full. */
  readonly sources: readonly string[];
}

export interface Lesson extends LessonMeta {
  readonly id: string;
  readonly Content: MDXContent;
}

const FILES = import.meta.glob<{ meta: LessonMeta; default: MDXContent }>(
  "../../../content/lessons/*.mdx",
  { eager: true },
);

export const LESSONS: readonly Lesson[] = Object.entries(FILES)
  .sort(([first], [second]) => first.localeCompare(second, "en", { numeric: true }))
  .map(([path, file]) => ({
    ...file.meta,
    id: path.replace(/^.*\/\d*-?|\.mdx$/g, ""),
    Content: file.default,
  }));
