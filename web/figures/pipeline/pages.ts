/** Cuts a run into the stretches of cycles that the figures show at once. */
import { at } from "../../engine/checked";
import type { Compilation, CycleRecord, Section } from "../../engine/vliw";

/** Cycles `first` to `last`, both included. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

export interface SectionSpan extends Span {
  readonly section: Section;
  readonly loop: number | undefined;
}

/** More rows than this cannot be read on a laptop. */
const MOST_ROWS = 32;
/** Passes shorter than this share a page, so that a tight loop is seen filling and draining. */
const SHORT_PASS = 10;
const SHARED_PAGE_ROWS = 20;

export const lengthOf = ({ first, last }: Span): number => last - first + 1;

export function spanAt<Kind extends Span>(spans: readonly Kind[], cycle: number): Kind {
  return spans.find(({ last }) => cycle <= last) ?? at(spans, spans.length - 1);
}

export function sectionsOf(records: readonly CycleRecord[]): SectionSpan[] {
  const spans: SectionSpan[] = [];
  for (const { cycle, section, loop } of records) {
    const open = spans.at(-1);
    if (open?.section === section && open.loop === loop) {
      spans[spans.length - 1] = { ...open, last: cycle };
    } else {
      spans.push({ first: cycle, last: cycle, section, loop });
    }
  }
  return spans;
}

/** Each pass is one trip through a loop's kernel, or the same length of its prologue or epilogue. */
export function passesOf(compilation: Compilation, records: readonly CycleRecord[]): SectionSpan[] {
  return sectionsOf(records).flatMap((span) => {
    const inLoop = ["prologue", "kernel", "epilogue"].includes(span.section);
    const ii = inLoop ? compilation.loops[span.loop ?? -1]?.schedule.ii : undefined;
    if (!ii) return [span];
    const passes: SectionSpan[] = [];
    let first = span.first;
    let issued = 0;
    for (let cycle = span.first; cycle <= span.last; cycle++) {
      if (!at(records, cycle).stalled) issued++;
      if (issued < ii && cycle < span.last) continue;
      passes.push({ ...span, first, last: cycle });
      [first, issued] = [cycle + 1, 0];
    }
    return passes;
  });
}

function cutEvenly(span: Span): Span[] {
  const count = Math.ceil(lengthOf(span) / MOST_ROWS);
  const rows = Math.ceil(lengthOf(span) / count);
  return Array.from({ length: count }, (_, page) => ({
    first: span.first + page * rows,
    last: Math.min(span.last, span.first + (page + 1) * rows - 1),
  }));
}

/** A long kernel gets a page for each pass, so that it stands still while the run plays. */
export function pagesOf(compilation: Compilation, records: readonly CycleRecord[]): Span[] {
  const isShort = ({ loop }: SectionSpan): boolean =>
    (compilation.loops[loop ?? 0]?.schedule.ii ?? 0) < SHORT_PASS;
  const pages: Span[] = [];
  let shares = false;
  for (const pass of passesOf(compilation, records)) {
    const open = pages.at(-1);
    if (open && shares && isShort(pass) && pass.last - open.first < SHARED_PAGE_ROWS) {
      pages[pages.length - 1] = { first: open.first, last: pass.last };
    } else {
      pages.push(...cutEvenly(pass));
      shares = isShort(pass);
    }
  }
  return pages;
}

/** Where a run is best seen first: the first cycle of its first kernel. */
export function firstKernelCycle(records: readonly CycleRecord[]): number {
  return records.find(({ section }) => section === "kernel")?.cycle ?? 0;
}
