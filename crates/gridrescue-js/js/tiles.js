// Maps as callers have them, into costs. Whether a cost is legal is for the library to say.

import { integer, isList, isObject, number, shown, wrongType } from "./checks.js";

/** WebAssembly has 4 GB of memory at most, and a search takes up to 32 bytes a cell. */
const MAX_CELLS = 2 ** 26;

/** Tiled marks a flipped or turned tile in the top four bits of its number. */
const FIRST_FLAG = 2 ** 28;

/**
 * @typedef {object} Legend
 * @property {(tile: unknown) => number | undefined} cost A tile's cost, if it has one.
 * @property {(tile: string) => boolean} [names] Whether a word is a tile of its own.
 * @property {string} lack What is wrong with a tile that has none.
 */

/** @type {Legend} */
export const COSTS = {
  cost: (tile) => (typeof tile === "number" || typeof tile === "boolean" ? +tile : undefined),
  lack: "is not a number, and there is no legend",
};

/** @type {Legend} */
export const STEP_COSTS = {
  cost: (tile) => (tile === false ? Infinity : COSTS.cost(tile)),
  lack: "is not a number",
};

/**
 * @param {unknown} legend
 * @returns {Legend}
 */
export function readLegend(legend) {
  if (legend === undefined) return COSTS;
  if (!isObject(legend) || legend instanceof Map) {
    throw wrongType("legend", "a plain object, such as { 0: 1, else: Infinity }", legend);
  }
  /** @type {Record<string, number | undefined>} */
  const costs = Object.create(null);
  for (const [tile, cost] of Object.entries(legend)) {
    costs[tile] = cost === "wall" ? Infinity : number(`legend[${tile}]`, cost);
  }
  const cost = (/** @type {unknown} */ tile) => {
    if (tile === Infinity) return tile;
    if (typeof tile === "number") {
      return costs[tile] ?? costs[tile >= FIRST_FLAG ? tile % FIRST_FLAG : tile] ?? costs.else;
    }
    const isTile = typeof tile === "string" || typeof tile === "boolean";
    return isTile ? (costs[String(tile)] ?? costs.else) : undefined;
  };
  return { cost, names: (tile) => tile in costs, lack: "is not in the legend" };
}

/**
 * @param {Legend} legend
 * @param {unknown} tile
 * @param {number} x
 * @param {number} y
 */
export function costOf(legend, tile, x, y) {
  const cost = legend.cost(tile);
  if (cost !== undefined) return cost;
  const what = `the tile ${shown(tile)} at { x: ${x}, y: ${y} }`;
  throw new TypeError(`${what} ${legend.lack}`);
}

/**
 * A map's size, and its costs row by row.
 * @param {string} name
 * @param {unknown} tiles
 * @param {unknown} givenWidth
 * @param {Legend} legend
 */
export function readTiles(name, tiles, givenWidth, legend) {
  const { width, height, rowAt } = layout(name, tiles, givenWidth, legend);
  if (width * height > MAX_CELLS) {
    throw new RangeError(`${name} has ${width} x ${height} cells, past the limit of 2^26`);
  }
  const costs = new Float64Array(width * height);
  for (let y = 0; y < height; y++) {
    const [row, start] = rowAt(y);
    for (let x = 0; x < width; x++) costs[y * width + x] = costOf(legend, row[start + x], x, y);
  }
  return { width, height, costs };
}

/**
 * `rowAt` gives the array that holds a row, and where in it the row starts.
 * @param {string} name
 * @param {unknown} tiles
 * @param {unknown} givenWidth
 * @param {Legend} legend
 * @returns {{ width: number, height: number, rowAt: (y: number) => [ArrayLike<unknown>, number] }}
 */
function layout(name, tiles, givenWidth, legend) {
  if (isObject(tiles) && "data" in tiles) {
    if (isList(tiles.data)) return layout(name, tiles.data, givenWidth ?? tiles.width, legend);
    throw wrongType(`${name}.data`, "an array (in Tiled, choose the CSV layer format)", tiles.data);
  }
  if (!isList(tiles)) throw wrongType(name, "an array of rows, or a flat array", tiles);
  const isRow = (/** @type {unknown} */ it) =>
    typeof it === "string" && [...it].length === givenWidth && !legend.names?.(it);
  if (givenWidth !== undefined && !isList(tiles[0]) && !Array.prototype.every.call(tiles, isRow)) {
    const width = integer("width", givenWidth, 1);
    if (tiles.length % width !== 0) {
      throw new RangeError(`${name} has ${tiles.length} cells, which fill no rows of ${width}`);
    }
    return { width, height: tiles.length / width, rowAt: (y) => [tiles, y * width] };
  }
  const cellsOf = (/** @type {number} */ y) => {
    const row = tiles[y];
    if (typeof row === "string") return [...row];
    if (isList(row)) return row;
    throw wrongType(`${name}[${y}]`, "a row (a flat array needs the option width)", row);
  };
  const width = integer("width", givenWidth ?? (tiles.length > 0 ? cellsOf(0).length : 0), 0);
  const rowAt = (/** @type {number} */ y) => {
    const row = cellsOf(y);
    if (row.length === width) return /** @type {[ArrayLike<unknown>, number]} */ ([row, 0]);
    throw new RangeError(`${name}[${y}] has ${row.length} cells, but the grid is ${width} wide`);
  };
  return { width, height: tiles.length, rowAt };
}
