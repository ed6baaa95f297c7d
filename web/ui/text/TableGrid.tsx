import type { ReactNode } from "react";
import { range } from "../../engine/lists";
import styles from "./TableGrid.module.css";

interface TableGridProps {
  caption: ReactNode;
  cells: readonly (string | number)[];
  columns: number;
  /** The indices of the cells in use. */
  lit?: ReadonlySet<number>;
  /** Gives the rows and columns headings, made from their numbers. */
  heading?: (index: number) => string;
}

/** A standard's table as it is printed, row by row. */
export function TableGrid({ caption, cells, columns, lit, heading }: TableGridProps): ReactNode {
  return (
    <table className={styles.grid} data-dense={columns > 8}>
      <caption>{caption}</caption>
      {heading && (
        <thead>
          <tr>
            <td />
            {range(columns).map((column) => (
              <th key={column} scope="col">
                {heading(column)}
              </th>
            ))}
          </tr>
        </thead>
      )}
      <tbody>
        {range(Math.ceil(cells.length / columns)).map((row) => (
          <tr key={row}>
            {heading && <th scope="row">{heading(row)}</th>}
            {range(columns, row * columns).map((index) => (
              <td key={index}>{lit?.has(index) ? <mark>{cells[index]}</mark> : cells[index]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
