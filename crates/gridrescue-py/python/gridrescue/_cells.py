"""Cells as callers name them: one, many, a mask, or a block.

This file checks types and shapes. Whether a query's cells are legal is for the library to say.
"""

from __future__ import annotations

import operator
import sys
from numbers import Integral
from reprlib import repr as _short
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import as_array, plain, unmasked
from ._native import are_plain_cells

Pair = tuple[int, int]
Cells = Pair | list[Pair] | NDArray[np.intp]

_CELL_FORMS = "a (row, col) cell, a sequence or (k, 2) array of cells, or a boolean mask"


class OutsideError(ValueError, IndexError):
    """A subscript lies outside the grid: bad input like any other, and what Python expects."""


def cells(name: str, value: Any, shape: Pair) -> Cells:
    """The cells in a form that the compiled module reads. A mask counts row by row."""
    if are_plain_cells(value):
        return value
    array = as_array(name, value)
    kind = array.dtype.kind
    if kind == "b":
        if array.shape != shape:
            raise ValueError(f"{name} is a mask of shape {array.shape}, but the grid's is {shape}")
        return np.stack(np.divmod(np.flatnonzero(unmasked(array, False)), shape[1]), axis=1)
    if array.shape[-1:] != (2,) or array.ndim > 2:
        if array.shape == (0,):
            return np.empty((0, 2), np.intp)
        raise _not_cells(name, value, array.shape, shape)
    if array.shape == (2, 2) and type(value) is tuple and all(map(_is_column, value)):
        raise ValueError(
            f"{name} could be two cells, or their rows and their columns: for cells pass"
            f" list({name}), and for what np.nonzero gives, np.transpose({name})"
        )
    if type(array) is not np.ndarray and np.ma.is_masked(array):
        raise ValueError(f"{name} holds a cell whose row or column is masked")
    if kind in "mM":
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    if array.dtype != np.intp and not np.can_cast(array.dtype, np.intp):
        array = _checked_indices(name, value)
    return plain(array, np.intp)


def cell(value: Any, shape: Pair, name: str = "cell") -> Pair:
    """Exactly one cell, inside the grid."""
    found = cells(name, value, shape)
    indices = found if isinstance(found, tuple) else np.ravel(found).tolist()
    if len(indices) != 2:
        raise ValueError(f"{name} must be one (row, col), not {len(indices) // 2} cells")
    row, col = indices
    if not (0 <= row < shape[0] and 0 <= col < shape[1]):
        raise ValueError(f"{name} {row, col} is outside the grid of {shape[0]} x {shape[1]}")
    return row, col


def inside(name: str, value: Any, shape: Pair) -> NDArray[np.intp]:
    """The cells as a (k, 2) array. All must lie inside the grid."""
    array = np.asarray(cells(name, value, shape), np.intp).reshape(-1, 2)
    if (is_outside := ((array < 0) | (array >= shape)).any(axis=1)).any():
        found = tuple(array[is_outside.argmax()].tolist())
        raise OutsideError(f"the cell {found} is outside the grid of {shape[0]} x {shape[1]}")
    return array


def block(key: Any, shape: Pair) -> tuple[Pair, Pair, tuple[int, ...]]:
    """For `grid[key]`: the first cell, the rows and columns, and the shape as NumPy would have it.

    Unlike NumPy, it neither counts from the end nor cuts a slice short, since an edit that lands
    elsewhere, or in part, would go unnoticed.
    """
    try:
        down, across = key
        (top, bottom), (left, right) = _bounds(down, shape[0]), _bounds(across, shape[1])
    except (TypeError, ValueError):
        forms = "[row, col], each an integer or a slice without a step; a list of cells; or a mask"
        raise TypeError(f"a grid's subscript must be {forms}, not {_short(key)}") from None
    if not (0 <= top <= bottom <= shape[0] and 0 <= left <= right <= shape[1]):
        rows = f"{top}:{bottom}" if type(down) is slice else top
        cols = f"{left}:{right}" if type(across) is slice else left
        raise OutsideError(f"[{rows}, {cols}] is outside the grid of {shape[0]} x {shape[1]}")
    size = bottom - top, right - left
    return (top, left), size, size[type(down) is not slice : 1 + (type(across) is slice)]


def _bounds(part: Any, side: int) -> Pair:
    if type(part) is not slice:
        first = operator.index(part)
        return first, first + 1
    if part.step not in (None, 1):
        raise TypeError
    first = 0 if part.start is None else operator.index(part.start)
    return first, side if part.stop is None else operator.index(part.stop)


def _checked_indices(name: str, value: Any) -> NDArray[Any]:
    """Looks at each cell, where their common type does not promise that all are indices."""
    array = np.array(value, dtype=object)
    for index, pair in enumerate(array.reshape(-1, 2)):
        if not all(isinstance(part, Integral) for part in pair):
            raise TypeError(f"{name}[{index}], cell {_short(tuple(pair))}, must be two integers")
        if any(abs(int(part)) > sys.maxsize for part in pair):
            raise ValueError(f"{name}[{index}], cell {_short(tuple(pair))}, is outside the grid")
    return array


def _is_column(part: Any) -> bool:
    """np.nonzero gives the columns of one array. Those of two cells could pass for two others."""
    return isinstance(part, np.ndarray) and part.strides[0] > part.itemsize


def _not_cells(name: str, value: Any, found: tuple[int, ...], shape: Pair) -> Exception:
    if not found:
        return TypeError(f"{name} must be {_CELL_FORMS}, not {type(value).__name__}")
    hint = ""
    if found == shape:
        hint = f"; for a mask, pass `{name} != 0`"
    elif len(found) == 2 and found[0] == 2:
        hint = f"; for rows and columns as np.nonzero gives them, pass np.transpose({name})"
    return ValueError(f"{name} must be {_CELL_FORMS}, but has shape {found}{hint}")
