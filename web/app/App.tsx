import { type ReactNode, Suspense, useEffect, useLayoutEffect } from "react";
import { usePreferences } from "../ui/preferences";
import { loadParams, setParams, useAddress } from "./address";
import { CrashGuard, NotFound } from "./failures";
import { Header } from "./Header";
import { ROUTES } from "./routes";
import styles from "./shell.module.css";

export function App(): ReactNode {
  const { path, params, revision } = useAddress();
  const { theme, largeType } = usePreferences();
  const route = ROUTES.find((candidate) => candidate.path === path);

  useLayoutEffect(() => {
    Object.assign(document.documentElement.dataset, { theme, largeType });
  }, [theme, largeType]);

  useEffect(() => {
    document.title = path === "/" ? "Cipherscope" : `${route?.title ?? "Not found"} · Cipherscope`;
    scrollTo(0, 0);
  }, [path, route]);

  return (
    <div className={styles.shell}>
      <Header path={path} />
      <main>
        <CrashGuard key={path} path={path} revision={revision}>
          <Suspense
            fallback={
              <p className={styles.message} role="status">
                Loading…
              </p>
            }
          >
            {route ? (
              <route.Page
                params={params}
                setParams={setParams}
                loadParams={loadParams}
                revision={revision}
              />
            ) : (
              <NotFound path={path} />
            )}
          </Suspense>
        </CrashGuard>
      </main>
    </div>
  );
}
