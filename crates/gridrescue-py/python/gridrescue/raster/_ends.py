"""Sources or targets as callers give them: positions, geometries or patches.

Each end has a *rank*, of which the lowest wins a tie: a point's number, or a patch's id.
"""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import NDArray

from ._surface import Decoder, Surface

# A (k, 2) array of cells, and the rank of each.
Ranked = tuple[NDArray[np.intp], NDArray[np.int64]]


class Ends:
    def __init__(self, name: str, given: Any, surface: Surface) -> None:
        self.name = name
        self.patches: xr.DataArray | None = None
        self.points: Ranked = np.empty((0, 2), np.intp), np.empty(0, np.int64)
        self.id_table: NDArray[np.int64] | None = None
        place = surface.place
        if isinstance(given, xr.DataArray):
            self.patches = place.layer(name, given)
            return
        if place.is_other(getattr(given, "crs", None)):
            raise ValueError(f"{name} are in another system than cost: use .to_crs(cost.rio.crs)")
        records = list(_records(name, given))
        ranks = np.repeat(np.arange(len(records)), [len(points) for _, points in records])
        xy = np.array([it[:2] for _, points in records for it in points], float).reshape(-1, 2)
        ids = [_whole(id_) for id_, _ in records]
        if None not in ids:
            self.id_table = np.array(ids, np.int64)
        elif any(id_ is not None for id_, _ in records):
            _warn(f"not all ids of {name} are whole numbers, so they are numbered from 0")
        cells = place.cells(xy)
        inside = cells[:, 0] >= 0
        if not inside.any():
            doubt = "are x and y swapped, or in another system?" if len(xy) else "none was given"
            raise ValueError(f"none of {name} is on the raster: {doubt}")
        if not inside.all():
            _warn(f"{(~inside).sum()} of {len(xy)} {name} are outside the raster, and are left out")
        self.points = cells[inside], ranks[inside]

    def ids(self, ranks: Any) -> Any:
        return ranks if self.id_table is None else self.id_table[ranks]

    def all(self) -> Ranked:
        """In the order of their ranks."""
        if self.patches is None:
            return self.points
        found = patch_cells(Decoder.of(self.patches)(self.patches.to_numpy()))
        if not len(found[1]):
            raise ValueError(f"{self.name} has no patch: every cell is 0 or has no data")
        return found

    def usable(self, costs: NDArray[Any], on_wall: str) -> Ranked:
        cells, ranks = self.all()
        is_open = np.isfinite(costs[tuple(cells.T)]) | (on_wall != "error")
        self.report_walls(ranks[~is_open])
        return cells[is_open], ranks[is_open]

    def groups(self, costs: NDArray[Any], on_wall: str) -> dict[int, NDArray[np.intp]]:
        """The cells of each end, by its rank."""
        cells, ranks = self.usable(costs, on_wall)
        all_ranks = np.unique(self.all()[1])
        parts = np.split(cells, np.searchsorted(ranks, all_ranks[1:]))
        return dict(zip(all_ranks.tolist(), parts, strict=True))

    def report_walls(self, ranks: NDArray[np.int64]) -> None:
        """Refuses points on walls, and warns of the patches' cells there."""
        if len(ranks) and self.patches is None:
            count = f"{len(ranks)} of {self.name}, first {self.ids(ranks.min())},"
            raise ValueError(f'{count} lie on a wall or on no data: on_wall="snap" moves them off')
        if len(ranks):
            _warn(
                f"{len(ranks)} cells of {self.name} lie on a wall or on no data, and are left out"
            )


def patch_cells(ids: NDArray[Any]) -> Ranked:
    cells = np.argwhere((ids != 0) & ~np.isnan(ids))
    found = ids[tuple(cells.T)]
    if (is_bad := ~np.isfinite(found) | (found != np.trunc(found))).any():
        raise ValueError(f"a patch's id is a whole number, and not {found[is_bad][0]}")
    order = np.argsort(found, kind="stable")
    return cells[order], found[order].astype(np.int64)


def _whole(id_: Any) -> int | None:
    is_digits = isinstance(id_, str) and re.fullmatch(r"[+-]?[0-9]+", id_)
    is_whole = is_digits or (isinstance(id_, Real) and id_ % 1 == 0)
    return int(id_) if is_whole and abs(int(id_)) < 2**63 else None


def _records(name: str, given: Any) -> Iterator[tuple[Any, list[Any]]]:
    """Each end's id, if it has one, and its positions."""
    given = getattr(given, "__geo_interface__", given)
    if not isinstance(given, Mapping):
        if isinstance(given, (str, bytes)) or hasattr(given, "columns") or not np.iterable(given):
            forms = "(x, y) pairs, geometries or a DataArray of patch ids"
            raise TypeError(f"{name} must be {forms}, not {type(given).__name__}")
        parts = list(given)
        if parts and isinstance(parts[0], Real):
            if len(parts) != 2:
                raise ValueError(f"each position of {name} is (x, y), and not {len(parts)} numbers")
            yield None, [parts]
        else:
            for part in parts:
                yield from _records(name, part)
    elif "features" in given:
        yield from _records(name, given["features"])
    elif "geometry" in given:
        properties = {str(key).lower(): it for key, it in (given.get("properties") or {}).items()}
        shapes = _records(name, given["geometry"] or [])
        # GeoPandas gives each feature its row's label, as a string, which is no id of the user's.
        id_ = properties.get("id", None if isinstance(given.get("id"), str) else given.get("id"))
        yield id_, [it for _, points in shapes for it in points]
    elif given.get("type") == "Point":
        yield None, [given["coordinates"]]
    elif given.get("type") == "MultiPoint":
        yield from ((None, [point]) for point in given["coordinates"])
    else:
        advice = "make a DataArray of patch ids with rasterio.features.rasterize"
        raise ValueError(f"{name} holds a {given.get('type')}, and no point: {advice}")


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=4)
