/** What a value is, which decides its colour: see theme.css. */
export type Tone = "data" | "key" | "table" | "chain" | "changed" | "plain";
