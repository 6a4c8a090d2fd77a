"""A raster with its options, and how any window of it becomes a grid."""

from __future__ import annotations

import contextlib
import dataclasses
import math
import os
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import NDArray

from .. import _native, _rule, _terrain
from .._grid import Grid, _wrap
from ._place import Place, one_band

# What a field takes at its peak, with the raster and the result.
_BYTES_A_CELL = 40


@dataclasses.dataclass(frozen=True)
class Decoder:
    """Turns stored values into numbers, with nan for no data."""

    marks: tuple[float, ...]
    scale: float
    offset: float

    @staticmethod
    def of(array: xr.DataArray, wall: float | None = None) -> Decoder:
        marks = [array.attrs.get(key) for key in ("_FillValue", "missing_value", "nodata")]
        found = tuple(it for mark in [*marks, wall] if mark is not None for it in np.ravel(mark))
        return Decoder(found, array.attrs.get("scale_factor", 1), array.attrs.get("add_offset", 0))

    def __call__(self, stored: NDArray[Any], *, scales: bool = True) -> NDArray[Any]:
        scales = scales and (self.scale, self.offset) != (1, 0)
        kind = np.float32 if np.can_cast(stored.dtype, np.float32) else np.float64
        numbers = stored.astype(kind)
        with np.errstate(over="ignore"):
            for mark in self.marks:
                numbers[numbers == kind(mark)] = np.nan
        return numbers.astype(np.float64) * self.scale + self.offset if scales else numbers


@dataclasses.dataclass(frozen=True)
class Recipe:
    """All that a worker needs to know, beside a window's stored values."""

    rule: _rule.Rule
    decoder: Decoder
    height_decoder: Decoder | None
    legend: Mapping[Any, Any] | None
    latitudes: NDArray[np.float64] | None
    spacing: float
    # The cost of every cell, where the raster itself holds the heights.
    flat_pace: float

    def ground(
        self, stored: NDArray[Any], elevation: NDArray[Any] | None
    ) -> tuple[NDArray[Any], Any]:
        """The costs, with inf for a wall; and any heights."""
        costs, heights = self.decoder(stored, scales=self.legend is None), None
        if self.height_decoder and elevation is not None:
            heights = self.height_decoder(elevation)
        elif self.rule.slope:
            costs, heights = np.full(costs.shape, self.flat_pace), costs
        if self.legend is not None:
            costs = _by_legend(costs, self.legend)
        costs[np.isnan(costs) if heights is None else np.isnan(costs + heights)] = math.inf
        if (least := costs.min(initial=0)) < 0:
            raise ValueError(
                f"cost holds {least}, which is negative: if it marks walls, give wall="
            )
        return costs, heights

    def grid(
        self, costs: NDArray[Any], heights: Any, rows: NDArray[np.intp], **changes: Any
    ) -> Grid:
        """The grid of a window, which has these `rows` of the raster."""
        degrees = None
        if self.latitudes is not None:
            degrees = self.latitudes.take(rows, mode="clip").tolist(), self.spacing
        compiled, layout = _terrain.from_costs(
            costs, self.rule._replace(**changes), heights, degrees
        )
        compiled.round_each_step()
        return _wrap(compiled, layout)


def _by_legend(values: NDArray[Any], legend: Mapping[Any, Any]) -> NDArray[np.float64]:
    costs = {key: math.inf if cost == "wall" else float(cost) for key, cost in legend.items()}
    found = np.full(values.shape, costs.pop("else", math.nan))
    found[np.isnan(values)] = math.inf
    if costs:
        known = np.array([*costs], values.dtype)
        order = np.argsort(known)
        entries = order.take(np.searchsorted(known[order], values), mode="clip")
        found = np.where(known[entries] == values, np.take([*costs.values()], entries), found)
    if len(lacking := np.unique(values[np.isnan(found)])):
        raise ValueError(f"the legend has no cost for {lacking[:8].tolist()}")
    return found


class Surface:
    def __init__(
        self,
        cost: xr.DataArray,
        *,
        moves: _rule.Moves = 8,
        cut_corners: _rule.Corners | None = None,
        step: _rule.Step = "mean",
        cell_size: _rule.CellSize | None = None,
        diagonal: float | None = None,
        wall: float | None = None,
        radius: float = 0,
        size: int = 1,
        turn_cost: float = 0,
        wrap: _rule.Wrap | bool = True,
        elevation: xr.DataArray | None = None,
        slope: _rule.Slope = None,
        legend: Mapping[Any, Any] | None = None,
        **unknown: object,
    ) -> None:
        if unknown:
            raise TypeError(f"{min(unknown)} is not an option of gridrescue.raster")
        self.cost = one_band("cost", cost)
        self.place = place = Place(self.cost)
        self.elevation = None if elevation is None else place.layer("elevation", elevation)
        if elevation is not None and slope is None:
            raise ValueError('elevation needs a slope, such as slope="tobler"')
        if slope is not None and elevation is None and legend is not None:
            raise ValueError("with a legend the cells are costs, so slope needs elevation")
        latitudes, spacing = (place.degrees() if cell_size is None else None) or (None, 0.0)
        metres = place.metres_per_unit if cell_size is None and isinstance(slope, str) else 1
        if cut_corners is None:
            cut_corners = not radius
        if cell_size is None:
            cell_size = 1 if spacing else (abs(place.transform.e), abs(place.transform.a))
        if isinstance(wrap, bool):
            wrap = "cols" if wrap and abs(spacing * place.shape[1] - 360) < spacing / 4 else None
        rule = _rule.checked(moves, cut_corners, step, cell_size, diagonal, None, radius, size,
                             turn_cost, wrap, slope)  # fmt: skip
        heights = None if self.elevation is None else Decoder.of(self.elevation)
        decoder, pace = Decoder.of(self.cost, wall), _native.flat_pace(rule.slope or ()) * metres
        self.recipe = Recipe(rule, decoder, heights, legend, latitudes, spacing, pace)

    @property
    def is_lazy(self) -> bool:
        return self.cost.chunks is not None and self.cost.size > 0

    def window(self, rows: Any, cols: Any) -> tuple[NDArray[Any], Any]:
        """The costs and any heights of a part."""
        elevation = None if self.elevation is None else self.elevation[rows, cols].to_numpy()
        return self.recipe.ground(self.cost[rows, cols].to_numpy(), elevation)

    @contextlib.contextmanager
    def in_memory(self) -> Iterator[tuple[Grid, NDArray[Any]]]:
        """The whole grid, and its costs."""
        (rows, cols), need = self.place.shape, self.cost.size * _BYTES_A_CELL
        too_large = MemoryError(
            f"a raster of {rows} x {cols} needs about {need / 1e9:.1f} GB in memory, and at most"
            " 2^30 cells fit a grid. For a field, open it with chunks=2048, so that Dask works it"
            " out in blocks: see docs/rasters.md"
        )
        memory = (
            os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
            if hasattr(os, "sysconf")
            else need
        )
        if self.cost.size > _native.MAX_CELLS or need > memory:
            raise too_large
        try:
            costs, heights = self.window(slice(None), slice(None))
            yield self.recipe.grid(costs, heights, np.arange(rows)), costs
        except MemoryError:
            raise too_large from None

    def dataset(self, distance: Any, source: Any) -> xr.Dataset:
        dims, place = self.cost.dims, self.place
        coords = {dim: self.cost[dim].variable for dim in dims if dim in self.cost.coords}
        layers = {"distance": distance, "source": source}
        found = xr.Dataset(
            {name: (dims, it, {"_FillValue": np.nan}) for name, it in layers.items()}, coords
        )
        for dim, axis in zip(dims, "YX", strict=True):
            if dim in coords:
                found[dim].attrs = {**found[dim].attrs, "axis": axis}
        found.rio.set_spatial_dims(dims[1], dims[0], inplace=True)
        if place.crs:
            found.rio.write_crs(place.crs, inplace=True)
        found.rio.write_transform(place.transform, inplace=True)
        return found
