import { type ComponentType, lazy } from "react";
import type { LabProps } from "../ui/link/link";
import { cipherTitle } from "../engine/crypto/titles";

export const SECTIONS = ["Ciphers", "Modes", "Machines", "Tools", "Course"] as const;

export interface Route {
  /** Public: links to it end up in slides and scripts. */
  readonly path: string;
  readonly title: string;
  /** Where the header lists it. */
  readonly section?: (typeof SECTIONS)[number];
  readonly Page: ComponentType<LabProps>;
}

export const ROUTES: readonly Route[] = [
  { path: "/", title: "Home", Page: lazy(() => import("../labs/home")) },
  {
    path: "/cipher/des",
    title: "DES",
    section: "Ciphers",
    Page: lazy(() => import("../labs/des")),
  },
  {
    path: "/cipher/3des",
    title: "3DES",
    section: "Ciphers",
    Page: lazy(() => import("../labs/3des")),
  },
  {
    path: "/cipher/aes",
    title: "AES",
    section: "Ciphers",
    Page: lazy(() => import("../labs/aes")),
  },
  ...["twofish", "serpent", "rc6", "mars", "blowfish", "idea", "rc4"].map((cipher): Route => ({
    path: `/cipher/${cipher}`,
    title: cipherTitle(cipher),
    section: "Ciphers",
    Page: lazy(async () => (await import("../labs/ciphers")).loadStoryLab(cipher)),
  })),
  {
    path: "/avalanche",
    title: "Avalanche",
    section: "Ciphers",
    Page: lazy(() => import("../labs/avalanche")),
  },
  {
    path: "/modes",
    title: "Modes lab",
    section: "Modes",
    Page: lazy(() => import("../labs/modes")),
  },
  { path: "/ocb", title: "OCB", section: "Modes", Page: lazy(() => import("../labs/ocb")) },
  {
    path: "/pipeline",
    title: "Pipeline",
    section: "Machines",
    Page: lazy(() => import("../labs/pipeline")),
  },
  {
    path: "/pipeline/editor",
    title: "Your own loop",
    section: "Machines",
    Page: lazy(() => import("../labs/editor")),
  },
  {
    path: "/pipeline/by-hand",
    title: "By hand",
    section: "Machines",
    Page: lazy(() => import("../labs/by-hand")),
  },
  {
    path: "/results",
    title: "The papers, rerun",
    section: "Machines",
    Page: lazy(() => import("../labs/results")),
  },
  {
    path: "/speed",
    title: "Speed",
    section: "Machines",
    Page: lazy(() => import("../labs/speed")),
  },
  {
    path: "/cryptomaniac",
    title: "CryptoManiac",
    section: "Machines",
    Page: lazy(() => import("../labs/cryptomaniac")),
  },
  {
    path: "/hardware",
    title: "Hardware",
    section: "Machines",
    Page: lazy(() => import("../labs/hardware")),
  },
  {
    path: "/calculator",
    title: "Calculator",
    section: "Tools",
    Page: lazy(() => import("../labs/calculator")),
  },
  {
    path: "/vectors",
    title: "Test vectors",
    section: "Tools",
    Page: lazy(() => import("../labs/vectors")),
  },
  {
    path: "/debug",
    title: "Debugger",
    section: "Tools",
    Page: lazy(() => import("../labs/debug")),
  },
  {
    path: "/lessons",
    title: "Lessons",
    section: "Course",
    Page: lazy(() => import("../labs/lessons")),
  },
  {
    path: "/exercises",
    title: "Exercises",
    section: "Course",
    Page: lazy(() => import("../labs/exercises")),
  },
  {
    path: "/glossary",
    title: "Glossary",
    section: "Course",
    Page: lazy(() => import("../labs/glossary")),
  },
  { path: "/decks", title: "Decks", section: "Course", Page: lazy(() => import("../labs/decks")) },
];
