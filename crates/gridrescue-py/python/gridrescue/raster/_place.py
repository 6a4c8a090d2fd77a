"""Where a DataArray's cells lie, and how long a step between them is on the ground."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import Any

import numpy as np
import xarray as xr
from affine import Affine
from numpy.typing import NDArray
from rioxarray.exceptions import MissingSpatialDimensionError

# The equatorial radius of WGS 84, which is also that of Web Mercator's sphere.
_RADIUS = 6_378_137.0
_AXES = [("y", "x"), ("lat", "lon"), ("latitude", "longitude")]


def one_band(name: str, array: Any) -> xr.DataArray:
    """The array with just its rows and its columns, in that order."""
    if not isinstance(array, xr.DataArray):
        raise TypeError(f"{name} must be an xarray.DataArray, not {type(array).__name__}")
    try:
        axes: tuple[Hashable, ...] = array.rio.y_dim, array.rio.x_dim
    except MissingSpatialDimensionError:
        axes = next((it for it in _AXES if set(it) <= set(array.dims)), array.dims[-2:])
    others = [dim for dim in array.dims if dim not in axes]
    if len(axes) < 2 or any(array.sizes[dim] != 1 for dim in others):
        raise ValueError(
            f"{name} must have one band, but has {dict(array.sizes)}: pick one with .isel"
        )
    return array.squeeze(others, drop=True).transpose(*axes)


class Place:
    def __init__(self, array: xr.DataArray) -> None:
        rows, cols = array.dims
        rio = array.rio
        self.shape: tuple[int, int] = array.shape[0], array.shape[1]
        self.crs = rio.crs
        self.has_degree_names = (rows, cols) in _AXES[1:]
        stored = rio._cached_transform() or Affine.translation(-0.5, -0.5)
        if stored.b or stored.d:
            raise ValueError("the raster is rotated: turn it north up with .rio.reproject")
        left, width = _axis(array, cols, stored.c, stored.a)
        top, height = _axis(array, rows, stored.f, stored.e)
        self.transform = Affine(width, 0, left, 0, height, top)

    @property
    def is_in_degrees(self) -> bool:
        return bool(self.crs and self.crs.is_geographic)

    @property
    def metres_per_unit(self) -> float:
        return float(self.crs.linear_units_factor[1]) if self.crs and self.crs.is_projected else 1

    def degrees(self) -> tuple[NDArray[np.float64], float] | None:
        """Each row's latitude and a column's width in longitude, if its steps are measured so."""
        ys = self.transform.f + (np.arange(self.shape[0]) + 0.5) * self.transform.e
        width = abs(self.transform.a)
        if self.has_degree_names and not self.crs:
            raise ValueError(
                "its axes are latitude and longitude, but it names no system:"
                " use .rio.write_crs(4326), or give cell_size"
            )
        if self.is_in_degrees:
            import pyproj

            system = pyproj.CRS(self.crs)
            is_earth = (
                system.ellipsoid and abs(system.ellipsoid.semi_major_metre / _RADIUS - 1) < 0.01
            )
            if not is_earth or not system.axis_info[0].unit_name.lower().startswith("degree"):
                raise ValueError(
                    "the cells are not degrees on the earth: reproject, or give cell_size"
                )
            return np.where(abs(ys) < 90 + 1e-4, ys.clip(-90, 90), ys), width
        if self.crs and self.crs.to_dict().items() >= {
            ("proj", "merc"),
            ("a", _RADIUS),
            ("b", _RADIUS),
        }:
            return np.degrees(np.arctan(np.sinh(ys / _RADIUS))), math.degrees(width / _RADIUS)
        return None

    def centres(self, cells: NDArray[np.intp]) -> NDArray[np.float64]:
        rows, cols, it = cells[:, 0] + 0.5, cells[:, 1] + 0.5, self.transform
        return np.column_stack([it.a * cols + it.b * rows + it.c, it.d * cols + it.e * rows + it.f])

    def cells(self, xy: NDArray[np.float64]) -> NDArray[np.intp]:
        """The cell at each position, whose edge is part of it; -1 outside."""
        cells = np.full((len(xy), 2), -1)
        # Some maps count longitude from 0 to 360.
        for turn in (-360, 360, 0) if self.is_in_degrees else (0,):
            at = np.column_stack(~self.transform * (xy[:, 0] + turn, xy[:, 1]))[:, ::-1]
            inside = ((at >= -1e-8) & (at <= np.add(self.shape, 1e-8))).all(axis=1)
            cells[inside] = np.minimum(at[inside] + 1e-8, np.subtract(self.shape, 1))
        return cells

    def layer(self, name: str, array: Any) -> xr.DataArray:
        """Another raster, which must have these cells."""
        layer = one_band(name, array)
        other, (rows, cols) = Place(layer), self.shape
        gaps = [
            np.subtract(self.transform * it, other.transform * it) for it in [(0, 0), (cols, rows)]
        ]
        is_placed = any(dim in layer.coords for dim in layer.dims)
        is_elsewhere = np.abs(gaps).max() > abs(self.transform.a) / 100 or self.is_other(other.crs)
        if other.shape != self.shape or (is_placed and is_elsewhere):
            raise ValueError(f"{name} is not on the grid of cost: use .rio.reproject_match(cost)")
        return layer

    def is_other(self, crs: Any) -> bool:
        import pyproj

        return bool(self.crs and crs) and not pyproj.CRS(self.crs).equals(
            crs, ignore_axis_order=True
        )


def _axis(array: xr.DataArray, dim: Any, edge: float, step: float) -> tuple[float, float]:
    """Where an axis starts, and its step. The stored ones are exact, but a slice outdates them."""
    if dim not in array.coords:
        return edge, step
    centres = array[dim].to_numpy().astype(np.float64)
    places = np.arange(len(centres)) + 0.5
    if (
        len(centres) > 1
        and abs(centres[-1] - centres[0] - step * (len(centres) - 1)) > abs(step) * 1e-6
    ):
        step = (centres[-1] - centres[0]) / (len(centres) - 1)
    if abs(centres[0] - edge - step / 2) > abs(step) * 1e-6:
        edge = centres[0] - step / 2
    if not (step and np.abs(edge + places * step - centres).max() <= abs(step) / 20):
        raise ValueError(f"the coordinates of {dim} are not evenly spaced")
    return float(edge), float(step)
