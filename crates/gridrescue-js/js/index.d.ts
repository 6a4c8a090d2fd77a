/** A cell, counted from 0 at the top left; or a direction, with `x` right and `y` down. */
export interface Cell {
  x: number;
  y: number;
}

/** One cell, or a list of them. */
export type Cells = Readonly<Cell> | readonly Readonly<Cell>[];

/** A cost; or, on a grid with a legend, a key of that. */
export type Tile = number | boolean | string;

/** An array of rows; or a flat array, with the option `width`; or a Tiled layer. */
export type Tiles =
  readonly ArrayLike<Tile>[] | ArrayLike<Tile> | { data: ArrayLike<Tile>; width: number };

/** A step of at most 8 cells each way. Without a `length`, it is as long as the straight line. */
export interface Move extends Cell {
  length?: number;
}

export interface GridOptions {
  /** The number of columns of a flat array. */
  width?: number;
  /** The cost of each tile, and under `else` that of all others. `Infinity` is a wall. */
  legend?: Readonly<Record<string | number, number | "wall">>;
  /** The cost that marks a wall; 0 by default. With any other, or `null`, a cost of 0 is free. */
  wall?: number | null;
  /** 4 by default. 16 adds the knight's. A listed move needs only its two ends open. */
  moves?: 4 | 8 | 16 | readonly Move[];
  /** Whether a diagonal step may have a wall beside it; "one" lets it pass one, but not two. */
  cutCorners?: boolean | "one";
  /** A step costs its length times the cell that it enters, or times the mean of its two cells. */
  step?: "enter" | "mean";
  /** A step's length is the straight line between the centres of its cells. */
  cellSize?: number | { width: number; height: number };
  /** A diagonal step's length instead of that. */
  diagonal?: number;
  /** The unit is a disc of this radius, in the unit of `cellSize`. */
  radius?: number;
  /** The unit is a square of so many cells a side. It is named by its top left one. */
  size?: number;
  /** What a right angle costs; other turns cost in proportion. */
  turnCost?: number;
  /** "cols" if the last column is next to the first; likewise "rows" or "both". */
  wrap?: "rows" | "cols" | "both" | null;
}

export interface SearchOptions {
  /** What costs more is out of reach. */
  maxCost?: number;
  /** What each source has spent before its first step. */
  startCosts?: ArrayLike<number>;
  /** An end on a wall throws, reaches nothing, is allowed, or moves to the nearest open cell. */
  onWall?: "error" | "skip" | "allow" | "snap";
  /** The tuned engine, or a textbook search. All give the same costs. */
  method?: "auto" | "dfs" | "bfs" | "heap" | "dijkstra" | "astar";
  /** The direction in which the unit faces before its first step, where turns cost something. */
  facing?: Readonly<Cell>;
}

export interface RouteOptions extends SearchOptions {
  /** Whether to go as near as possible if no target can be reached. */
  closest?: boolean;
}

export interface FieldOptions extends SearchOptions {
  /** With 8 moves, whether distances are measured in any direction, and not only along moves. */
  anyAngle?: boolean;
}

export interface FlowOptions extends Omit<FieldOptions, "startCosts"> {
  /** What it costs to end at each target. */
  endCosts?: ArrayLike<number>;
}

/** A cheapest way from a source to a target. */
export interface Route {
  cost: number;
  /** From the source to the target, both included. */
  cells: Cell[];
  /** The index of the source among those asked about. */
  source: number;
  /** The index of the target. */
  target: number;
  /** False if `closest` ended the route short of its target. */
  reached: boolean;
}

/** Every cell's way from its nearest source. A cell's place in an array is `y * width + x`. */
export interface Field {
  readonly width: number;
  readonly height: number;
  /** `Infinity` where a cell is not reached. */
  readonly distance: Float64Array;
  /** The index of the nearest source, or -1. */
  readonly source: Int32Array;
  routeTo(cell: Readonly<Cell>): Route | null;
}

/** Every cell's way to its nearest target. A cell's place in an array is `y * width + x`. */
export interface Flow {
  readonly width: number;
  readonly height: number;
  /** `Infinity` where there is no way. */
  readonly distance: Float64Array;
  /** The index of the nearest target, or -1. */
  readonly target: Int32Array;
  /** Two numbers a cell: its move's x and y. Both are 0 at the end, at a link, or with no way. */
  readonly step: Int8Array;
  /**
   * Where a unit goes next, under any rule. It stays at its target, and where there is no way.
   * With a turn cost, give its last move as `facing`.
   */
  next(cell: Readonly<Cell>, facing?: Readonly<Cell>): Cell;
  next(cells: readonly Readonly<Cell>[], facing?: Cells): Cell[];
  routeFrom(cell: Readonly<Cell>): Route | null;
}

/** What both a grid and its index answer. */
export interface Router {
  readonly width: number;
  readonly height: number;
  /** The cheapest route from any source to any target. */
  nearest(sources: Cells, targets: Cells, options?: RouteOptions): Route | null;
  /** A route for each pair. A single cell on one side goes with every cell on the other. */
  routes(starts: Cells, goals: Cells, options?: RouteOptions): (Route | null)[];
  /** For each source, the cost to each target, or to each source; `Infinity` for no route. */
  matrix(sources: Cells, targets?: Cells | null, options?: SearchOptions): Float64Array[];
}

/** Answers as its grid did when it was made, only sooner. */
export interface Index extends Router {
  /** The memory that it takes. */
  readonly nbytes: number;
}

export interface Grid extends Router {}

/** A checked copy of a map, to ask many times and to edit. */
export class Grid {
  constructor(tiles: Tiles, options?: GridOptions);
  /**
   * A grid from what each move costs from each cell. `Infinity` and `false` bar it, and 0 is
   * free. It has no walls, and refuses edits.
   */
  static fromSteps(steps: readonly (Cell & { costs: Tiles })[], options?: { width?: number }): Grid;
  readonly moves: 4 | 8 | 16 | readonly Move[];
  readonly cutCorners: boolean | "one";
  /** Every cell's way from its nearest source. */
  field(sources: Cells, options?: FieldOptions): Field;
  /** Every cell's way to its nearest target. */
  flow(targets: Cells, options?: FlowOptions): Flow;
  /** The cells in reach and their costs, cheapest first. */
  within(
    sources: Cells,
    maxCost: number,
    options?: Omit<SearchOptions, "maxCost">,
  ): { cells: Cell[]; costs: Float64Array };
  /** Waypoints. The straight lines between them cross no wall, and cost no more than the route. */
  smooth(route: Route | readonly Readonly<Cell>[]): Cell[];
  /** Row by row, the distance from each centre to the nearest wall or edge. */
  clearance(): Float64Array;
  /** What a cell costs; `Infinity` for a wall. */
  cost(cell: Readonly<Cell>): number;
  /** Gives the cells one tile, or one each. A bad one changes nothing. */
  set(cells: Cells, tiles: Tile | ArrayLike<Tile>): void;
  /** Adds a one-way step between two open cells, at exactly `cost`. `Infinity` removes it. */
  link(from: Readonly<Cell>, to: Readonly<Cell>, cost: number): void;
  /** Works ahead, for many routes on the grid as it is now. */
  index(): Index;
  /** An equal grid that shares no edit with this one. */
  copy(): Grid;
}
