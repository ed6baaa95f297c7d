/** First steps in reading stored JSON, which may be anything at all. */

/** Undefined if the text is not JSON. */
export function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** What is not an object has no fields. */
export function fieldsOf(value: unknown): Partial<Record<string, unknown>> {
  return Object(value) as object;
}
