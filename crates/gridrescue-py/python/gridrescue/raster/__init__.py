"""Fields, routes and matrices on rasters as xarray holds them, in memory or on Dask.

It needs `pip install "gridrescue[raster]"`. Every call shares these rules:

- `cost` is a DataArray of one band. No-data is a wall, and a scale and an offset count.
- In degrees or Web Mercator, a step's length is its metres on the ground. Otherwise it is in the
  unit of the coordinates, unless `cell_size` is given.
- Ends are `(x, y)` pairs, points that have a `__geo_interface__`, or a DataArray of patch ids.
- The options are those of `gridrescue.Grid`, but by default there are 8 moves that pay the mean
  and, without a radius, cut corners; and 0 is a free cell. `legend` maps values, and "else", to
  costs. With `slope` and no `elevation`, `cost` holds the heights, and distances are seconds.
"""

from __future__ import annotations

import dataclasses
from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import rioxarray  # noqa: F401
    import xarray as xr
except ImportError as error:
    raise ImportError('gridrescue.raster needs `pip install "gridrescue[raster]"`') from error

from .._settings import OnWall, settings
from ._ends import Ends
from ._surface import Surface

__all__ = ["Route", "field", "matrix", "route"]


@dataclasses.dataclass(frozen=True, eq=False)
class Route:
    """A cheapest way from a source to a target.

    Attributes:
        cost: The cost of every step.
        xy: A (k, 2) array of the centres of its cells.
        cells: Their rows and columns.
        source: The id of the source.
        target: The id of the target.
    """

    cost: float
    xy: NDArray[np.float64] = dataclasses.field(repr=False)
    cells: NDArray[np.intp] = dataclasses.field(repr=False)
    source: int
    target: int

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """A line; or several, if the route crosses an edge that wraps."""
        leaps = np.flatnonzero(np.abs(np.diff(self.cells, axis=0)).max(axis=1) > 8) + 1
        # A line needs two positions, even if they are the same.
        lines = [np.resize(it, (max(len(it), 2), 2)).tolist() for it in np.split(self.xy, leaps)]
        if len(lines) == 1:
            return {"type": "LineString", "coordinates": lines[0]}
        return {"type": "MultiLineString", "coordinates": lines}


def field(
    cost: xr.DataArray,
    sources: Any,
    *,
    max_cost: float | None = None,
    on_wall: OnWall = "error",
    any_angle: bool = False,
    threads: int | None = 1,
    **options: Any,
) -> xr.Dataset:
    """Each cell's `distance` from the nearest source, and that `source`'s id; nan if not reached.

    If `cost` is backed by Dask, this works out the distances on the rims of its blocks, on the
    present scheduler, and returns a lazy Dataset that fills the blocks in.
    """
    surface = Surface(cost, **options)
    ends = Ends("sources", sources, surface)
    query: dict[str, Any] = {"max_cost": max_cost, "any_angle": any_angle, "threads": threads}
    if surface.is_lazy:
        from ._blocks import field_in_blocks

        return surface.dataset(*field_in_blocks(surface, ends, on_wall, query))
    with surface.in_memory() as (grid, costs):
        cells, ranks = ends.usable(costs, on_wall)
        del costs
        found = grid.field(cells, on_wall=on_wall, **query)
        distance = np.where(found.source < 0, np.nan, found.distance)
        return surface.dataset(distance, np.append(ends.ids(ranks), np.nan)[found.source])


def route(
    cost: xr.DataArray,
    sources: Any,
    targets: Any,
    *,
    max_cost: float | None = None,
    on_wall: OnWall = "error",
    **options: Any,
) -> Route | None:
    """The cheapest route from any of `sources` to any of `targets`, or None. It works in memory."""
    surface = Surface(cost, **options)
    ends = Ends("sources", sources, surface), Ends("targets", targets, surface)
    with surface.in_memory() as (grid, costs):
        (firsts, first_ranks), (lasts, last_ranks) = (it.usable(costs, on_wall) for it in ends)
        found = grid.nearest(firsts, lasts, max_cost=max_cost, on_wall=on_wall)
    if found is None:
        return None
    source, target = ends[0].ids(first_ranks[found.source]), ends[1].ids(last_ranks[found.target])
    return Route(
        found.cost, surface.place.centres(found.cells), found.cells, int(source), int(target)
    )


def matrix(
    cost: xr.DataArray,
    sources: Any,
    targets: Any = None,
    *,
    max_cost: float | None = None,
    on_wall: OnWall = "error",
    threads: int | None = None,
    **options: Any,
) -> xr.DataArray:
    """The cost from each source to each target, or to each source, by their ids; inf for no route.

    A patch counts as one end. It works in memory.
    """
    surface = Surface(cost, **options)
    ends = [Ends("sources", sources, surface)]
    ends += [] if targets is None else [Ends("targets", targets, surface)]
    with surface.in_memory() as (grid, costs):
        groups = [it.groups(costs, on_wall) for it in ends]
    found = grid._compiled.matrix_of_groups(
        [list(groups[side].values()) for side in (0, -1)],
        settings(max_cost, None, on_wall, threads=threads),
    )
    ids = [ends[side].ids(np.array(list(groups[side]))) for side in (0, -1)]
    return xr.DataArray(found, {"source": ids[0], "target": ids[1]}, ("source", "target"), "cost")
