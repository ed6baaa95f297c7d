export type * from "./types/loop";
export type * from "./types/machine";
export type * from "./types/program";
export type * from "./types/run";
export type * from "./types/source";
