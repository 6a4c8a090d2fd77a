"""How each library is asked, and how its answer is read in our conventions.

Each entry has two stages. The first is not timed: it gives the library the array that suits it
best. The second is timed, from that array to the answer.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from skimage.graph import MCP

import gridrescue

Cell = tuple[int, int]
Array = NDArray[Any]


@dataclass(frozen=True)
class Entry:
    """One way to ask a library. `prepare` takes uint8 costs with 0 for a wall."""

    library: str
    call: str
    prepare: Callable[[Array], Array]
    run: Callable[..., Any]


def as_type(dtype: type) -> Callable[[Array], Array]:
    return lambda cost: cost.astype(dtype)


def with_infinite_walls(dtype: type, order: str = "C") -> Callable[[Array], Array]:
    return lambda cost: np.where(cost, cost, np.inf).astype(dtype, order=order)


def cheapest(cost: Array, routes: Iterable[Any]) -> Array | None:
    """For a library that takes one source a call."""
    found = [np.asarray(route) for route in routes if route is not None and len(route) > 1]
    if len(found) == 1:
        return found[0]
    return min(found, key=lambda route: cost[tuple(route[1:].T)].sum(), default=None)


# Each of these gives the cells from the nearest source to the target, or None.


def our_route(cost: Array, sources: list[Cell], target: Cell) -> Array | None:
    route = gridrescue.nearest(cost, sources, target)
    return route.cells if route else None


def tcod_pathfinder(cost: Array, sources: list[Cell], target: Cell) -> Array | None:
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=cost, cardinal=1, diagonal=0))
    for source in sources:
        finder.add_root(source)
    route = finder.path_to(target)
    return route if len(route) > 1 else None


def tcod_astar(cost: Array, sources: list[Cell], target: Cell) -> Array | None:
    astar = tcod.path.AStar(cost, diagonal=0)
    return cheapest(cost, ([source, *astar.get_path(*source, *target)] for source in sources))


def pyastar(cost: Array, sources: list[Cell], target: Cell) -> Array | None:
    return cheapest(cost, (pyastar2d.astar_path(cost, source, target) for source in sources))


def dijkstra(cost: Array, sources: list[Cell], target: Cell, **options: bool) -> Array | None:
    search = partial(dijkstra3d.dijkstra, cost, target=target, connectivity=4, **options)
    return cheapest(cost, map(search, sources))


def mcp_route(cost: Array, sources: list[Cell], target: Cell) -> Any:
    # It charges for the start cell, which is the same for every friend.
    mcp = MCP(cost, fully_connected=False)
    distance, _ = mcp.find_costs(sources, [target])
    return mcp.traceback(target) if np.isfinite(distance[target]) else None


# Each of these gives every cell's distance. Ours alone works out labels too.


def our_field(cost: Array, sources: list[Cell]) -> Array:
    return gridrescue.field(cost, sources).distance


def tcod_field(cost: Array, sources: list[Cell]) -> Array:
    distance = tcod.path.maxarray(cost.shape, np.int32)
    distance[tuple(np.transpose(sources))] = 0
    return tcod.path.dijkstra2d(distance, cost, 1, 0, out=distance)


def dijkstra_field(cost: Array, sources: list[Cell]) -> Array:
    return dijkstra3d.distance_field(cost, sources, connectivity=4)


def mcp_field(cost: Array, sources: list[Cell]) -> Array:
    # It charges for the start cell, so the workload makes every source cost 1.
    distance, _ = MCP(cost, fully_connected=False).find_costs(sources)
    distance -= 1
    return distance


OURS = "gridrescue"
FLOAT32, FORTRAN = with_infinite_walls(np.float32), with_infinite_walls(np.float32, "F")

ROUTES = [
    Entry(OURS, "from uint8", as_type(np.uint8), our_route),
    Entry(OURS, "from float64", as_type(np.float64), our_route),
    Entry("tcod", "Pathfinder", as_type(np.uint8), tcod_pathfinder),
    Entry("tcod", "AStar", as_type(np.uint8), tcod_astar),
    Entry("pyastar2d", "astar_path", FLOAT32, pyastar),
    Entry("dijkstra3d", "dijkstra", FORTRAN, dijkstra),
    Entry("dijkstra3d", "compass", FORTRAN, partial(dijkstra, compass=True)),
    Entry("dijkstra3d", "bidirectional", FORTRAN, partial(dijkstra, bidirectional=True)),
    Entry("scikit-image", "MCP", with_infinite_walls(np.float64, "F"), mcp_route),
]

# pyastar2d has no fields.
FIELDS = [
    Entry(OURS, "from uint8", as_type(np.uint8), our_field),
    Entry(OURS, "from float64", as_type(np.float64), our_field),
    Entry("tcod", "dijkstra2d", as_type(np.uint8), tcod_field),
    Entry("dijkstra3d", "distance_field", np.asfortranarray, dijkstra_field),
    Entry("scikit-image", "MCP", with_infinite_walls(np.float64, "F"), mcp_field),
]
