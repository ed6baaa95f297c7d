import type { ReactNode } from "react";

export default function Home(): ReactNode {
  return <h1>See how block ciphers work, and how they are made fast</h1>;
}
