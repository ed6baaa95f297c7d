import { memo, lazy, type ReactNode, Suspense, useState } from "react";
import { CopyButton } from "../ui/controls/CopyButton";
import { linkTo } from "../ui/link/link";
import { type Preferences, setPreferences, usePreferences } from "../ui/preferences";
import { shareableLink } from "./address";
import { ROUTES, SECTIONS } from "./routes";
import styles from "./shell.module.css";
import { Menu } from "./Menu";

const ShareDialog = lazy(() => import("./presenting/ShareDialog"));

interface HeaderProps {
  path: string;
  setPresenting: (isPresenting: boolean) => void;
}

export const Header = memo(function Header({ path, setPresenting }: HeaderProps): ReactNode {
  const [isSharing, setSharing] = useState(false);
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
        <button type="button" onClick={() => setSharing(true)}>
          Share
        </button>
        <button
          type="button"
          className={styles.present}
          title="Full screen, large type, and answers hidden until you step on"
          onClick={() => setPresenting(true)}
        >
          Present
        </button>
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
      <Suspense>{isSharing && <ShareDialog onClose={() => setSharing(false)} />}</Suspense>
    </header>
  );
});
