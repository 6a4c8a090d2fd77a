"""Who gets there first, and by which way? Exact routes and fields on weighted grids.

>>> cost = [[1, 1, 9, 1],
...         [1, 0, 0, 1],
...         [1, 1, 1, 1]]
>>> nearest(cost, sources=[(0, 0), (2, 0)], targets=(0, 3))
<Route: cost 5.0, 6 cells, from source 1 at (2, 0) to target 0 at (0, 3)>

Every call shares these rules:

- A cell is `(row, col)`, from 0. A step costs the cell that it enters; the start cell is free.
- `cost` is any 2-D array-like of bools, integers or floats. 0, False, inf and masked cells are
  walls; NaN and negative costs are errors. It is never changed.
- `sources` and `targets` are one cell, a sequence or (k, 2) array of cells, or a boolean mask
  whose cells count row by row. A cell outside the grid or on a wall is an error.
- Among sources at equal cost the lowest index wins, then the lowest target index.
- `moves` is 4 or 8. A diagonal step costs sqrt(2) times its cell, and needs both cells beside it
  open unless `cut_corners` is true.
- `start_costs` holds what each source has spent before its first step.
- What costs more than `max_cost`, start cost included, is out of reach.
"""

from __future__ import annotations

import dataclasses
import typing

import numpy as np
import numpy.typing as npt

from . import _arguments, _native, _pickles
from ._judge import solve

__all__ = ["Field", "Grid", "Route", "field", "nearest", "solve"]
__version__: str = _native.VERSION

# A pickle names its class by module, so the three classes are defined here and must stay here.


def nearest(
    cost: npt.ArrayLike,
    sources: npt.ArrayLike,
    targets: npt.ArrayLike,
    *,
    moves: int = 4,
    cut_corners: bool = False,
    max_cost: float | None = None,
    start_costs: npt.ArrayLike | None = None,
) -> Route | None:
    """The cheapest route from any of `sources` to any of `targets`, or None if there is none.

    It reads all of `cost`; to ask one grid often, make a `Grid`. See the module for the rules.

    >>> nearest([[1, 5, 1], [1, 1, 1]], (0, 0), (0, 2)).cells.tolist()
    [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    >>> print(nearest([[1, 0, 1]], (0, 0), (0, 2)))
    None
    """
    grid = Grid(cost, moves=moves, cut_corners=cut_corners)
    return grid.nearest(sources, targets, max_cost=max_cost, start_costs=start_costs)


def field(
    cost: npt.ArrayLike,
    sources: npt.ArrayLike,
    *,
    moves: int = 4,
    cut_corners: bool = False,
    max_cost: float | None = None,
    start_costs: npt.ArrayLike | None = None,
) -> Field:
    """For every cell, the nearest of `sources` and the way from it. See the module for the rules.

    >>> field([[1, 1, 1, 1]], [(0, 0), (0, 3)], start_costs=[0, 2]).source.tolist()
    [[0, 0, 0, 1]]
    """
    grid = Grid(cost, moves=moves, cut_corners=cut_corners)
    return grid.field(sources, max_cost=max_cost, start_costs=start_costs)


@typing.final
class Grid:
    """A checked copy of `cost`, to ask many times. It never changes, and threads can share it.

    It takes one byte a cell if all costs are whole and at most 255, and eight otherwise, and
    keeps its searches' working memory. See the module for the rules.

    >>> Grid(np.ones((2, 3)), moves=8)
    <Grid: 2 x 3, moves=8, cut_corners=False>
    """

    __slots__ = ("__weakref__", "_cut_corners", "_grid", "_moves", "_shape")

    def __init__(self, cost: npt.ArrayLike, *, moves: int = 4, cut_corners: bool = False) -> None:
        diagonal = _arguments.is_diagonal(moves, cut_corners)
        costs = _arguments.costs(cost)
        self._shape: tuple[int, int] = costs.shape
        self._moves = int(moves)
        self._cut_corners = bool(cut_corners)
        self._grid = _native.Grid(costs, diagonal, self._cut_corners)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return self._shape

    @property
    def moves(self) -> int:
        """4 or 8."""
        return self._moves

    @property
    def cut_corners(self) -> bool:
        """Whether a diagonal step may pass a wall."""
        return self._cut_corners

    def nearest(
        self,
        sources: npt.ArrayLike,
        targets: npt.ArrayLike,
        *,
        max_cost: float | None = None,
        start_costs: npt.ArrayLike | None = None,
    ) -> Route | None:
        """As `gridrescue.nearest`. On a large grid, a short route takes a short time.

        >>> Grid([[1, 2, 1]]).nearest((0, 0), (0, 2), max_cost=3).cost
        3.0
        """
        found = self._grid.nearest(
            _arguments.cells("sources", sources, self._shape),
            _arguments.cells("targets", targets, self._shape),
            _arguments.settings(max_cost, start_costs),
        )
        return Route(*found) if found else None

    def field(
        self,
        sources: npt.ArrayLike,
        *,
        max_cost: float | None = None,
        start_costs: npt.ArrayLike | None = None,
    ) -> Field:
        """As `gridrescue.field`, in time proportional to the grid's cells.

        >>> Grid([[1, 2, 1]]).field((0, 0), max_cost=2).distance.tolist()
        [[0.0, 2.0, inf]]
        """
        cells = _arguments.cells("sources", sources, self._shape)
        return Field(self._grid.field(cells, _arguments.settings(max_cost, start_costs)))

    def routes(
        self,
        starts: npt.ArrayLike,
        goals: npt.ArrayLike,
        *,
        threads: int | None = None,
        max_cost: float | None = None,
        start_costs: npt.ArrayLike | None = None,
    ) -> list[Route | None]:
        """What `nearest(starts[i], goals[i])` gives for each i, on up to `threads` threads.

        By default it uses all cores. Start costs are one for each pair. Ctrl-C stops it.

        >>> Grid([[1, 1, 0, 1]]).routes([(0, 0), (0, 0)], [(0, 1), (0, 3)])
        [<Route: cost 1.0, 2 cells, from source 0 at (0, 0) to target 0 at (0, 1)>, None]
        """
        routes = self._grid.routes(
            _arguments.cells("starts", starts, self._shape),
            _arguments.cells("goals", goals, self._shape),
            _arguments.settings(max_cost, start_costs),
            _arguments.threads(threads),
        )
        return [Route(*found) if found else None for found in routes]

    def __repr__(self) -> str:
        rows, cols = self._shape
        return f"<Grid: {rows} x {cols}, moves={self._moves}, cut_corners={self._cut_corners}>"

    def __getstate__(self) -> _pickles.State:
        return _pickles.seal(_pickles.pack_grid(self._grid.costs(), self._moves, self._cut_corners))

    def __setstate__(self, state: _pickles.State) -> None:
        with _pickles.unsealed(state) as data:
            costs, moves, cut_corners = _pickles.unpack_grid(data)
            Grid.__init__(self, costs, moves=moves, cut_corners=cut_corners)


@typing.final
@dataclasses.dataclass(eq=False, repr=False, slots=True, match_args=False)
class Route:
    """A cheapest way from a source to a target. Only searches make one.

    Attributes:
        cost: The source's start cost plus the cost of every step.
        cells: A (k, 2) array of the cells from the source to the target, both included.
        source: The index of the source among those asked about.
        target: The index of the target; 0 where one cell was asked about.

    >>> cost = np.array([[1, 2, 3]])
    >>> route = nearest(cost, (0, 0), (0, 2))
    >>> route.cost, cost[tuple(route.cells.T)].tolist()
    (5.0, [1, 2, 3])
    """

    cost: float
    cells: npt.NDArray[np.intp]
    source: int
    target: int

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        ends = (self.cost, self.source, self.target) == (other.cost, other.source, other.target)
        return ends and np.array_equal(self.cells, other.cells)

    def __repr__(self) -> str:
        first, last = map(tuple, self.cells[[0, -1]].tolist())
        cells = "1 cell" if len(self.cells) == 1 else f"{len(self.cells)} cells"
        return (
            f"<Route: cost {self.cost}, {cells}, "
            f"from source {self.source} at {first} to target {self.target} at {last}>"
        )

    def __getstate__(self) -> _pickles.State:
        return _pickles.seal(_pickles.pack_route(self.cost, self.cells, self.source, self.target))

    def __setstate__(self, state: _pickles.State) -> None:
        with _pickles.unsealed(state) as data:
            self.cost, self.cells, self.source, self.target = _pickles.unpack_route(data)


@typing.final
class Field:
    """For every cell: its distance, its nearest source and the way from there.

    `field` makes one. It takes 13 bytes a cell, and its arrays are read-only views of those.

    >>> reach = field([[1, 2, 0, 1]], (0, 0))
    >>> reach
    <Field: 1 x 4, 2 reached>
    >>> reach.distance.tolist(), reach.source.tolist()
    ([[0.0, 2.0, inf, inf]], [[0, 0, -1, -1]])
    """

    __slots__ = ("__weakref__", "_distance", "_field", "_source")

    def __init__(self, _field: _native.Field, /) -> None:
        if not isinstance(_field, _native.Field):
            raise TypeError("to make a Field, call gridrescue.field")
        self._field = _field
        self._distance = _field.distances()
        self._source = _field.sources()

    @property
    def distance(self) -> npt.NDArray[np.float64]:
        """The cost from the nearest source to each cell; inf where it is not reached."""
        return self._distance

    @property
    def source(self) -> npt.NDArray[np.int32]:
        """The index of each cell's nearest source; -1 where it is not reached."""
        return self._source

    def route_to(self, cell: npt.ArrayLike) -> Route | None:
        """The route from the nearest source to `cell`, in time proportional to its length.

        It is None for a wall or a cell that is not reached. A cell outside is a ValueError.

        >>> field([[1, 1, 1]], (0, 2)).route_to((0, 1)).cells.tolist()
        [[0, 2], [0, 1]]
        """
        found = self._field.route_to(_arguments.cell(cell, self._source.shape))
        return Route(*found) if found else None

    def __repr__(self) -> str:
        rows, cols = self._source.shape
        return f"<Field: {rows} x {cols}, {np.count_nonzero(self._source >= 0)} reached>"

    def __getstate__(self) -> _pickles.State:
        return _pickles.seal(self._field.to_bytes())

    def __setstate__(self, state: _pickles.State) -> None:
        with _pickles.unsealed(state) as data:
            Field.__init__(self, _pickles.unpack_field(data))
