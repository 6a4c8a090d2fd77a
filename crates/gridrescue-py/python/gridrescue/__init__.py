"""Who gets there first, and by which way? Exact routes and fields on weighted grids.

>>> cost = [[1, 1, 9, 1],
...         [1, 0, 0, 1],
...         [1, 1, 1, 1]]
>>> nearest(cost, sources=[(0, 0), (2, 0)], targets=(0, 3))
<Route: cost 5.0, 6 cells, from source 1 at (2, 0) to target 0 at (0, 3)>

Every call shares these rules:

- A cell is `(row, col)`, from 0. By default there are 4 moves, a step costs the cell that it
  enters, and 0 is a wall. `Grid` has the options that change this.
- `cost` is any 2-D array-like of bools, integers or floats. It is never changed. inf and masked
  cells are walls; NaN and negative costs are errors, unless `wall` names them.
- `sources` and `targets` are one cell, a sequence or (k, 2) array of cells, or a boolean mask
  whose cells count row by row. A cell outside the grid is an error.
- Among sources at equal cost the lowest index wins, then the lowest target index.
- `start_costs` holds what each source has spent before its first step. They may be negative.
- What costs more than `max_cost`, start cost included, is out of reach.
- `on_wall` says what a source or a target on a wall is: an "error", an end that reaches nothing
  ("skip"), one where a route may start or end ("allow"), or one that moves to the nearest cell
  on which the unit can stand ("snap").
- With a turn cost, `facing=(down, right)` is the unit's direction before its first step.
- With `closest=True`, if no target can be reached, the route goes to the reachable cell that is
  nearest to one, and its `reached` is False.
- `method` is "auto" for the tuned engine, or one of the textbook searches "dfs", "bfs", "heap"
  (also "dijkstra") and "astar". All give the same costs.
- Ctrl-C stops any search, and a lack of memory is a MemoryError.
"""

from __future__ import annotations

import numpy.typing as npt

from . import _cells, _costs, _native, _rule, _settings, _terrain
from ._grid import Grid
from ._index import Index
from ._judge import solve
from ._results import Field, Flow, Route

__all__ = ["Field", "Flow", "Grid", "Index", "Route", "field", "nearest", "solve"]
__version__: str = _native.VERSION

# A pickle names its class by module, and must still open when the files here are rearranged.
for _kind in (Field, Flow, Grid, Index, Route):
    _kind.__module__ = __name__


def nearest(
    cost: npt.ArrayLike,
    sources: npt.ArrayLike,
    targets: npt.ArrayLike,
    *,
    moves: _rule.Moves = 4,
    cut_corners: _rule.Corners = False,
    step: _rule.Step = "enter",
    cell_size: _rule.CellSize = 1,
    diagonal: float | None = None,
    wall: float | None = 0,
    radius: float = 0,
    size: int = 1,
    turn_cost: float = 0,
    wrap: _rule.Wrap = None,
    elevation: npt.ArrayLike | None = None,
    slope: _rule.Slope = None,
    max_cost: float | None = None,
    start_costs: npt.ArrayLike | None = None,
    on_wall: _settings.OnWall = "error",
    closest: bool = False,
    method: _settings.Method = "auto",
    facing: _settings.Facing = None,
) -> Route | None:
    """The cheapest route from any of `sources` to any of `targets`, or None if there is none.

    It reads all of `cost`; to ask one grid often, make a `Grid`. That and the module explain the
    options.

    >>> nearest([[1, 5, 1], [1, 1, 1]], (0, 0), (0, 2)).cells.tolist()
    [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    >>> print(nearest([[1, 0, 1]], (0, 0), (0, 2)))
    None
    """
    # A `Grid` around the compiled one would add a tenth to a call on a small array.
    rule = _rule.checked(
        moves, cut_corners, step, cell_size, diagonal, wall, radius, size, turn_cost, wrap, slope
    )
    costs, marker = _costs.native_costs(cost, rule.wall)
    relief = _terrain.relief(elevation, rule, costs.shape)
    found = _native.Grid(costs, marker, rule.if_any(), True, relief).nearest(
        _cells.cells("sources", sources, costs.shape),
        _cells.cells("targets", targets, costs.shape),
        _settings.settings(max_cost, start_costs, on_wall, closest, method=method, facing=facing),
    )
    return Route(*found) if found else None


def field(
    cost: npt.ArrayLike,
    sources: npt.ArrayLike,
    *,
    moves: _rule.Moves = 4,
    cut_corners: _rule.Corners = False,
    step: _rule.Step = "enter",
    cell_size: _rule.CellSize = 1,
    diagonal: float | None = None,
    wall: float | None = 0,
    radius: float = 0,
    size: int = 1,
    turn_cost: float = 0,
    wrap: _rule.Wrap = None,
    elevation: npt.ArrayLike | None = None,
    slope: _rule.Slope = None,
    max_cost: float | None = None,
    start_costs: npt.ArrayLike | None = None,
    on_wall: _settings.OnWall = "error",
    threads: int | None = 1,
    method: _settings.Method = "auto",
    facing: _settings.Facing = None,
    any_angle: bool = False,
) -> Field:
    """For every cell, the nearest of `sources` and the way from it.

    `Grid` and the module explain the options. More `threads`, or None for all cores, give the same
    field, and on large grids give it sooner. With 8 moves, `any_angle` lets the front travel in any
    direction, which is not exact but far nearer to the true distance.

    >>> field([[1, 1, 1, 1]], [(0, 0), (0, 3)], start_costs=[0, 2]).source.tolist()
    [[0, 0, 0, 1]]
    """
    grid = Grid(cost, moves=moves, cut_corners=cut_corners, step=step, cell_size=cell_size,
                diagonal=diagonal, wall=wall, radius=radius, size=size, turn_cost=turn_cost,
                wrap=wrap, elevation=elevation, slope=slope)  # fmt: skip
    return grid.field(
        sources,
        max_cost=max_cost,
        start_costs=start_costs,
        on_wall=on_wall,
        threads=threads,
        method=method,
        facing=facing,
        any_angle=any_angle,
    )


# The first search finds NumPy's C interface and the processor's vector instructions, under locks.
# Made here, it cannot be under way on some thread while another forks.
field([[1]], (0, 0)).route_to((0, 0))
nearest([[1, 1]], (0, 0), (0, 1))
