import { type ReactNode, useEffect, useState } from "react";
import styles from "./shell.module.css";

/** The first visit's own page comes first, and the rest of the site is fetched after it. */
const DELAY_MS = 3000;

/** Caches the whole site, and calls `onNewRelease` with a worker that holds a newer one. */
async function register(onNewRelease: (worker: ServiceWorker) => void): Promise<void> {
  const registration = await navigator.serviceWorker.register("sw.js");
  const look = (): void => {
    if (registration.waiting && navigator.serviceWorker.controller)
      onNewRelease(registration.waiting);
    registration.installing?.addEventListener("statechange", look, { once: true });
  };
  registration.addEventListener("updatefound", look);
  look();
}

function switchTo(worker: ServiceWorker): void {
  if (worker.state !== "installed") return location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  worker.postMessage({ type: "SKIP_WAITING" });
}

/** A new release waits until it is asked for, or until every tab has closed, so that it never interrupts work. */
export function Offline({ isQuiet }: { isQuiet: boolean }): ReactNode {
  const [release, setRelease] = useState<ServiceWorker>();
  useEffect(() => {
    if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;
    // A private window may refuse. The app then works as before, online.
    const timer = setTimeout(() => void register(setRelease).catch(() => undefined), DELAY_MS);
    return () => clearTimeout(timer);
  }, []);

  if (!release || isQuiet) return null;
  return (
    <p className={styles.release} role="status">
      A new release is ready. Links, drafts, decks and progress carry over; open files and the
      calculator’s fields do not.{" "}
      <button type="button" onClick={() => switchTo(release)}>
        Reload now
      </button>{" "}
      <button type="button" onClick={() => setRelease(undefined)}>
        Later
      </button>
    </p>
  );
}
