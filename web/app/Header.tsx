import type { ReactNode } from "react";
import { CopyButton } from "../ui/controls/CopyButton";
import { linkTo } from "../ui/link/link";
import { type Preferences, setPreferences, usePreferences } from "../ui/preferences";
import { shareableLink } from "./address";
import { ROUTES, SECTIONS } from "./routes";
import styles from "./shell.module.css";
import { Menu } from "./Menu";

export function Header({ path }: { path: string }): ReactNode {
  const { theme } = usePreferences();
  return (
    <header className={styles.header}>
      <a className={styles.brand} href={linkTo("/")}>
        <img src="icon.svg" alt="" />
        Cipherscope
      </a>
      <nav aria-label="Labs">
        {SECTIONS.map((section) => (
          <Menu
            key={section}
            title={section}
            routes={ROUTES.filter((route) => route.section === section)}
            path={path}
          />
        ))}
      </nav>
      <div className={styles.tools}>
        <CopyButton text={shareableLink}>Copy link</CopyButton>
        <select
          aria-label="Theme"
          value={theme}
          onChange={(event) =>
            setPreferences({ theme: event.target.value as Preferences["theme"] })
          }
        >
          <option value="system">Auto theme</option>
          <option value="light">Light</option>
          <option value="dark">Dark</option>
        </select>
      </div>
    </header>
  );
}
