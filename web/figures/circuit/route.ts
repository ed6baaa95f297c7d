/**
 * Finds paths for a circuit's wires. It works on a lattice twice as fine as the circuit's grid: odd
 * coordinates are the centres of cells, and even ones the gutters between them.
 */
import { at } from "../../engine/checked";
import { range } from "../../engine/lists";
import type { Point } from "../../ui/diagram/marks";

export interface Place {
  readonly row: number;
  readonly firstColumn: number;
  readonly lastColumn: number;
}

export interface Link {
  readonly from: Place;
  readonly to: Place;
  /** A word that only changes places crosses on a slant, as in a textbook. */
  readonly slants: boolean;
}

const HEADINGS = [
  [0, 1],
  [1, 0],
  [-1, 0],
  [0, -1],
] as const;
const DOWN = 0;
const UP = 3;
/** In steps of the lattice. Running along another value's wire would make the two look joined. */
const COSTS = {
  ownWire: 0.35,
  bend: 2.5,
  crossing: 2,
  touching: 25,
  overlap: 60,
  sideExit: 1,
  upwards: 3,
};

const pointKey = ([x, y]: Point): string => `${x} ${y}`;
const edgeKey = (a: Point, b: Point): string => `${a[0] + b[0]} ${a[1] + b[1]}`;
const cellsOf = ({ row, firstColumn, lastColumn }: Place): Point[] =>
  range(2 * (lastColumn - firstColumn) + 1, 2 * firstColumn + 1).map((x) => [x, 2 * row + 1]);

interface Tip {
  readonly point: Point;
  readonly heading: number | undefined;
  readonly cost: number;
  readonly estimate: number;
  readonly before: Tip | undefined;
}

class Board {
  private readonly boxes = new Map<string, Place>();
  private readonly edges = new Map<string, Place>();
  private readonly points = new Map<string, Place>();

  constructor(
    places: readonly Place[],
    private readonly size: Point,
  ) {
    for (const place of places)
      for (const cell of cellsOf(place)) this.boxes.set(pointKey(cell), place);
  }

  claim(path: readonly Point[], owner: Place): void {
    path.forEach((point, index) => {
      if (!this.points.has(pointKey(point))) this.points.set(pointKey(point), owner);
      if (index > 0) this.edges.set(edgeKey(at(path, index - 1), point), owner);
    });
  }

  /** Straight down, then across the row above the target; undefined if a box is in the way. */
  slant({ from, to }: Link): Point[] | undefined {
    const [[x, top], [endX, bottom]] = [at(cellsOf(from), 0), at(cellsOf(to), 0)];
    const fall = range(bottom - 2 - top, top).map((y): Point => [x, y]);
    if (fall.length < 2 || fall.slice(1).some((point) => this.boxes.has(pointKey(point))))
      return undefined;
    return [...fall, [endX, bottom - 1], [endX, bottom]];
  }

  private stepCost(tip: Tip, heading: number, next: Point, owner: Place): number {
    const isForeign = (other: Place | undefined): boolean => other !== undefined && other !== owner;
    const edge = this.edges.get(edgeKey(tip.point, next));
    const bends = tip.heading !== undefined && tip.heading !== heading;
    const meets = tip.before !== undefined && isForeign(this.points.get(pointKey(tip.point)));
    return (
      (edge === owner ? COSTS.ownWire : 1) +
      (isForeign(edge) ? COSTS.overlap : 0) +
      (bends ? COSTS.bend : 0) +
      (meets ? (bends ? COSTS.touching : COSTS.crossing) : 0) +
      (heading === UP ? COSTS.upwards : 0) +
      (tip.heading === undefined && heading !== DOWN ? COSTS.sideExit : 0)
    );
  }

  /** The cheapest path of right angles, by A*. */
  search({ from, to }: Link): Point[] {
    const distance = ([x, y]: Point): number =>
      Math.abs(y - 2 * to.row - 1) +
      Math.max(0, 2 * to.firstColumn + 1 - x, x - 2 * to.lastColumn - 1);
    const open = cellsOf(from).map((point): Tip => ({
      point,
      heading: undefined,
      cost: 0,
      estimate: distance(point),
      before: undefined,
    }));
    const closed = new Set<string>();
    for (;;) {
      const best = open.reduce(
        (least, tip, index) => (tip.estimate < at(open, least).estimate ? index : least),
        0,
      );
      const tip = at(open.splice(best, 1), 0);
      if (this.boxes.get(pointKey(tip.point)) === to) return pathTo(tip);
      const state = `${pointKey(tip.point)} ${tip.heading}`;
      if (closed.has(state)) continue;
      closed.add(state);
      HEADINGS.forEach(([dx, dy], heading) => {
        const point: Point = [tip.point[0] + dx, tip.point[1] + dy];
        const isInside = point.every(
          (coordinate, axis) => coordinate > 0 && coordinate < at(this.size, axis),
        );
        if (!isInside || (this.boxes.get(pointKey(point)) ?? to) !== to) return;
        const cost = tip.cost + this.stepCost(tip, heading, point, from);
        open.push({ point, heading, cost, estimate: cost + distance(point), before: tip });
      });
    }
  }
}

function pathTo(tip: Tip | undefined): Point[] {
  return tip ? [...pathTo(tip.before), tip.point] : [];
}

/** A path for each link, from a point inside its source to one inside its target. */
export function routeLinks(
  places: readonly Place[],
  links: readonly Link[],
  columns: number,
  rows: number,
): Point[][] {
  const board = new Board(places, [2 * columns, 2 * rows]);
  const across = ({ from, to }: Link): number =>
    Math.max(0, to.firstColumn - from.lastColumn, from.firstColumn - to.lastColumn);
  // The wires with only one natural path take it first.
  const urgency = (link: Link): number =>
    (link.slants || across(link) === 0 ? 0 : 100) +
    across(link) +
    2 * Math.abs(link.to.row - link.from.row);
  const paths = new Map<Link, Point[]>();
  for (const link of links.toSorted((first, second) => urgency(first) - urgency(second))) {
    const path = (link.slants && across(link) > 0 && board.slant(link)) || board.search(link);
    board.claim(path, link.from);
    paths.set(link, path);
  }
  return links.map((link) => paths.get(link) ?? []);
}

/** Where paths that start from one place part company. */
export function forksOf(paths: readonly (readonly Point[])[]): Point[] {
  const onward = new Map<string, { point: Point; next: Set<string> }>();
  for (const path of paths) {
    path.slice(1, -1).forEach((point, index) => {
      const entry = onward.get(pointKey(point)) ?? { point, next: new Set() };
      onward.set(pointKey(point), entry);
      entry.next.add(pointKey(at(path, index + 2)));
    });
  }
  return [...onward.values()].filter(({ next }) => next.size > 1).map(({ point }) => point);
}
