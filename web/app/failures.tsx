/** What the user sees instead of a blank page. */
import { Component, type ReactNode } from "react";
import { linkTo } from "../ui/link/link";
import { ROUTES } from "./routes";
import styles from "./shell.module.css";

export function NotFound({ path }: { path: string }): ReactNode {
  return (
    <div className={styles.message}>
      <h1>There is no such page</h1>
      <p role="alert">
        The link asks for <code>#{path.slice(0, 80)}</code>. These are the pages there are:
      </p>
      <ul>
        {ROUTES.map((route) => (
          <li key={route.path}>
            <a href={linkTo(route.path)}>{route.title}</a> <code>{linkTo(route.path)}</code>
          </li>
        ))}
      </ul>
    </div>
  );
}

interface CrashGuardProps {
  path: string;
  /** A new link gets a new try. */
  revision: number;
  children: ReactNode;
}

export class CrashGuard extends Component<CrashGuardProps, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: error instanceof Error ? error.message : String(error) };
  }

  override componentDidUpdate(previous: CrashGuardProps): void {
    if (previous.revision !== this.props.revision) this.setState({ message: undefined });
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      <div className={styles.message}>
        <h1>This page could not be shown</h1>
        <p role="alert">{this.state.message}</p>
        <p>Your inputs are still in the address, so reloading loses nothing.</p>
        <p>
          <button type="button" onClick={() => location.reload()}>
            Reload
          </button>{" "}
          or <a href={linkTo(this.props.path)}>open the worked example</a>.
        </p>
      </div>
    );
  }
}
