import assert from "node:assert/strict";
import { test } from "node:test";

import { Grid } from "./installed.js";

const at = (x, y) => ({ x, y });
const [a, b, wall] = [at(0, 0), at(2, 0), at(1, 0)];
const TILES = [
  [1, 0, 1],
  [1, 1, 1],
];
const grid = new Grid(TILES);
const assertIntact = () => assert.equal(grid.nearest(a, b).cost, 4);

const REFUSED = [
  [() => new Grid(), /tiles must be an array of rows, or a flat array, not undefined/],
  [() => new Grid([1, 1]), /a flat array needs the option width/],
  [() => new Grid([1, 1, 1], { width: 2 }), /3 cells, which fill no rows of 2/],
  [() => new Grid([[1, 1], [1]]), /tiles\[1\] has 1 cells, but the grid is 2 wide/],
  [() => new Grid([[1, "1"]]), /the tile "1" at { x: 1, y: 0 } is not a number/],
  [() => new Grid([[1, -3]]), /the cost -3.* at cell { x: 1, y: 0 } is negative/],
  [() => new Grid([[1, 5]], { legend: { 1: 1 } }), /tile 5 at { x: 1, y: 0 } is not in the legend/],
  [() => new Grid({ data: "eJw=", width: 2 }), /choose the CSV layer format/],
  [() => new Grid(new Array(2 ** 14).fill(new Uint8Array(2 ** 14))), /past the limit of 2\^26/],
  [() => new Grid(TILES, { allowDiagonal: true }), /"allowDiagonal" is not an option.*moves/],
  [() => new Grid(TILES, { moves: 6 }), /moves must be 4, 8, 16 or a list/],
  [() => new Grid(TILES, { moves: [at(9, -1)] }), /the move { x: 9, y: -1 }/],
  [() => new Grid(TILES, { turnCost: -1 }), /turn cost -1/],
  [() => grid.nearest([0, 0], b), /sources\[0\] must be a cell { x, y }/],
  [() => grid.nearest(a, at(0.5, 0)), /two whole numbers, not { x: 0.5, y: 0 }/],
  [() => grid.nearest(a, at(2 ** 32, 0)), /targets, .* is outside the grid, which is 3 wide/],
  [() => grid.nearest(a, [b, wall]), /target 1, cell { x: 1, y: 0 }, is on a wall/],
  [() => grid.nearest(a, b, { onWall: "jump" }), /onWall must be "error" or "skip"/],
  [() => grid.nearest(a, b, { startCosts: [1, 2] }), /2 start costs for 1 sources/],
  [() => grid.routes([a, b], [a, b, a]), /must pair up, but hold 2 and 3/],
  [() => grid.within(a), /maxCost must be a number/],
  [() => grid.smooth(null), /nothing to smooth/],
  [() => grid.smooth([a, b]), /cannot go to its cell 1, { x: 2, y: 0 }/],
  [() => grid.set([at(1, 1), a], [0, NaN]), /the cost NaN at cell { x: 0, y: 0 }/],
  [() => grid.link(a, wall, 1), /{ x: 1, y: 0 } is on a wall/],
  [() => grid.matrix(new Array(30_000).fill(a)), /not enough memory/],
];

for (const [call, message] of REFUSED) {
  test(`refused: ${message.source}`, () => {
    assert.throws(call, message);
    assertIntact();
  });
}

test("no odd value, in any place, crashes the engine", () => {
  const numbers = [0, -1, 0.5, 3, 2 ** 30, -(2 ** 30), 2 ** 32, 1e308, 5e-324, NaN, Infinity];
  const others = [undefined, null, true, "", "8", 1n, Symbol(), () => {}, {}, [], [[]], [a, null]];
  const odd = [...numbers, ...others, ...numbers.flatMap((it) => [at(it, 1), [it], [at(1, it)]])];
  const rules =
    "width legend wall moves cutCorners step cellSize diagonal radius size turnCost wrap";
  const options = "maxCost startCosts endCosts onWall method facing closest anyAngle";
  const turning = new Grid(TILES, { moves: 8, turnCost: 1 });
  const ask = (it, given) => [
    () => it.nearest(a, b, given),
    () => it.index().routes(a, b, given),
    () => it.matrix([a, b], null, given),
    () => it.field(a, given).routeTo(b),
    () => it.flow(a, given).routeFrom(b),
    () => it.within(a, 9, given),
  ];
  const attempt = (call) => {
    try {
      return call();
    } catch (error) {
      assert.ok(error instanceof TypeError || error instanceof RangeError, `${call}: ${error}`);
      assert.doesNotMatch(error.message, /Cannot (read|convert)|is not (a function|iterable)/);
    }
  };
  for (const value of odd) {
    const made = [
      () => new Grid(value),
      () => new Grid([[1, value, 1]]),
      () => Grid.fromSteps(value),
      () => Grid.fromSteps([{ x: 1, y: 0, costs: value }]),
      ...rules.split(" ").map((name) => () => new Grid(TILES, { moves: 8, [name]: value })),
    ];
    for (const it of made.map(attempt).filter(Boolean)) {
      ask(it, { onWall: "snap" }).forEach(attempt);
      [() => it.clearance(), () => it.smooth([a]), () => it.field([])].forEach(attempt);
    }
    for (const it of [grid, turning]) {
      for (const name of options.split(" ")) ask(it, { [name]: value }).forEach(attempt);
      for (const name of "nearest routes matrix field flow within smooth cost set".split(" ")) {
        attempt(() => it.copy()[name](value, b));
        attempt(() => it.copy()[name](a, value));
      }
      attempt(() => it.copy().link(a, b, value));
      attempt(() => it.flow(a).next(value));
      attempt(() => it.flow(a).next(b, value));
    }
  }
  assertIntact();
});

test("a legend neither opens a wall nor takes a row for a tile", () => {
  const legend = { "#": "wall", grass: 2, else: 1 };
  const rows = new Grid([".#.", "...", "..."], { width: 3, legend });
  assert.equal(rows.nearest(a, b).cost, 4);
  rows.set(at(1, 1), Infinity);
  assert.equal(rows.nearest(a, b).cost, 6);
  assert.equal(new Grid(Array(5).fill("grass"), { width: 5, legend }).height, 1);
});
