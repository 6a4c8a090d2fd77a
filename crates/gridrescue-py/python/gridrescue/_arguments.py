"""Turns what callers pass into the plain arrays that the compiled module reads.

This file checks types and shapes. Whether a cost or a cell is legal is for the library to say.
"""

from __future__ import annotations

import math
import sys
from numbers import Integral, Real
from operator import length_hint
from reprlib import repr as _short
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import MAX_CELLS, plain_cells

_CELL_FORMS = "a (row, col) cell, a sequence or (k, 2) array of cells, or a boolean mask"
_MAX_EXACT = 2**53


def costs(cost: Any) -> NDArray[Any]:
    """A 2-D array of a type that Rust has. It is `cost` itself if that is one already."""
    array = _array("cost", cost)
    if array.ndim != 2:
        if array.ndim == 0 and array.dtype == object:
            raise TypeError(f"cost must be a 2-D array or nested lists, not {type(cost).__name__}")
        raise ValueError(f"cost must be 2-D, but has shape {array.shape}")
    # A view can be far larger than memory, so this comes before any copy.
    if array.size > MAX_CELLS:
        raise ValueError(f"cost has shape {array.shape}, which is past the limit of 2^30 cells")
    array = _unmasked(array, 0)
    kind = array.dtype.kind
    if kind == "b":
        # Not a view: True may be any byte but 0, as it is in Pillow's one-bit images.
        return array.astype(np.uint8, order="C")
    if kind in "iu" or array.dtype.char in "fd":
        return _plain(array, array.dtype if array.dtype.isnative else array.dtype.newbyteorder())
    return _floats("cost", array)


def cells(name: str, value: Any, shape: tuple[int, int]) -> NDArray[np.intp]:
    """An array that holds each cell's row and then its column. A mask counts row by row."""
    if (plain := plain_cells(value)) is not None:
        return plain
    array = _array(name, value)
    kind = array.dtype.kind
    if kind == "b":
        if array.shape != shape:
            raise ValueError(f"{name} is a mask of shape {array.shape}, but the grid's is {shape}")
        return np.stack(np.divmod(np.flatnonzero(_unmasked(array, False)), shape[1]), axis=1)
    if array.shape[-1:] != (2,) or array.ndim > 2:
        if array.shape == (0,):
            return np.empty((0, 2), np.intp)
        raise _not_cells(name, value, array.shape, shape)
    if type(array) is not np.ndarray and np.ma.is_masked(array):
        raise ValueError(f"{name} holds a cell whose row or column is masked")
    if kind in "mM":
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    if array.dtype != np.intp and not np.can_cast(array.dtype, np.intp):
        array = _checked_indices(name, value)
    return _plain(array, np.intp)


def cell(value: Any, shape: tuple[int, int]) -> tuple[int, int]:
    """Exactly one cell, inside the grid."""
    array = cells("cell", value, shape)
    if array.size != 2:
        raise ValueError(f"cell must be one (row, col), not {array.size // 2} cells")
    row, col = array.ravel().tolist()
    if not (0 <= row < shape[0] and 0 <= col < shape[1]):
        raise ValueError(f"cell {row, col} is outside the grid of {shape[0]} x {shape[1]}")
    return row, col


def settings(max_cost: Any, start_costs: Any) -> tuple[float, NDArray[np.float64] | None]:
    """The cost limit, infinite if there is none, and the start costs."""
    limit = math.inf if max_cost is None else _limit(max_cost)
    if start_costs is None:
        return limit, None
    array = np.atleast_1d(_array("start_costs", start_costs))
    if array.ndim != 1:
        raise ValueError(f"start_costs must be 1-D, one for each source, not shape {array.shape}")
    if np.ma.is_masked(array):
        raise ValueError("start_costs holds a masked value")
    return limit, _floats("start_costs", np.asarray(array))


def is_diagonal(moves: Any, cut_corners: Any) -> bool:
    """Whether `moves` includes the diagonals."""
    if not isinstance(cut_corners, (int, np.bool_)):
        raise TypeError(f"cut_corners must be True or False, not {_short(cut_corners)}")
    if not isinstance(moves, (int, np.integer)) or moves not in (4, 8):
        raise ValueError(f"moves must be 4 or 8, not {_short(moves)}")
    return bool(moves == 8)


def threads(count: Any) -> int:
    """The most threads to use; 0 stands for all cores."""
    if count is None:
        return 0
    if not isinstance(count, Integral):
        raise TypeError(f"threads must be an integer or None, not {_short(count)}")
    if count < 1:
        raise ValueError(f"threads must be at least 1, or None for all cores, not {count}")
    return min(int(count), sys.maxsize)


def _array(name: str, value: Any) -> NDArray[Any]:
    """`value` as an array, still masked if it was."""
    if isinstance(value, np.ndarray):
        return value
    is_list = isinstance(value, (list, tuple))
    try:
        # NumPy drops the masks of rows that come in a list.
        if is_list and any(issubclass(kind, np.ma.MaskedArray) for kind in set(map(type, value))):
            return np.ma.asarray(value)
        array = np.asanyarray(value)
    except ValueError as error:
        raise ValueError(_unevenness(name, value) if is_list else f"{name}: {error}") from None
    # One string or complex number would turn the others into its kind, and hide among them.
    return np.array(value, dtype=object) if array.dtype.kind in "SUc" else array


def _unevenness(name: str, rows: Any) -> str:
    lengths = [length_hint(row, -1) for row in rows]
    for index, length in enumerate(lengths):
        if length != lengths[0]:
            return (
                f"{name} is ragged: {name}[0] is {_short(rows[0])}, "
                f"but {name}[{index}] is {_short(rows[index])}, of another length"
            )
    return f"{name} is ragged: it holds a sequence where a number belongs"


def _unmasked(array: NDArray[Any], fill: int) -> NDArray[Any]:
    return array if type(array) is np.ndarray else np.asarray(np.ma.filled(array, fill))


def _plain(array: NDArray[Any], dtype: Any) -> NDArray[Any]:
    array = np.ascontiguousarray(array, dtype)
    return array if array.flags.aligned else array.copy()


def _floats(name: str, array: NDArray[Any]) -> NDArray[np.float64]:
    """The nearest 64-bit floats, unless one of them would mean something else."""
    if array.dtype == object:
        values = (_float(name, index, value) for index, value in np.ndenumerate(array))
        floats = np.fromiter(values, np.float64, array.size).reshape(array.shape)
    elif array.dtype.kind in "biuf":
        with np.errstate(all="ignore"):
            floats = _plain(array, np.float64)
    else:
        raise TypeError(f"{name} must hold bools, integers or floats, not {array.dtype}")
    lost = np.argwhere(((floats == 0) | np.isinf(floats)) & (floats != array))
    if len(lost):
        raise ValueError(f"{_place(name, lost[0].tolist())} is out of the range of a 64-bit float")
    return floats


def _float(name: str, index: tuple[int, ...], value: Any) -> float:
    if not isinstance(value, (Real, np.bool_)):
        raise TypeError(f"{_place(name, index)} must be a real number, not {_short(value)}")
    if isinstance(value, Integral) and abs(int(value)) > _MAX_EXACT:
        raise ValueError(f"{_place(name, index)} is an integer past 2^53, where sums round")
    try:
        return float(value)
    except OverflowError:
        return math.inf


def _place(name: str, index: Any) -> str:
    return f"{name} at cell {tuple(index)}" if len(index) == 2 else f"{name}[{index[0]}]"


def _limit(max_cost: Any) -> float:
    if isinstance(max_cost, np.ndarray) and max_cost.ndim == 0:
        max_cost = max_cost[()]
    if not isinstance(max_cost, (float, int, Real)):
        raise TypeError(f"max_cost must be a real number or None, not {_short(max_cost)}")
    try:
        return float(max_cost)
    except OverflowError:
        return -math.inf if max_cost < 0 else math.inf


def _checked_indices(name: str, value: Any) -> NDArray[Any]:
    """Looks at each cell, where their common type does not promise that all are indices."""
    array = np.array(value, dtype=object)
    for index, pair in enumerate(array.reshape(-1, 2)):
        if not all(isinstance(part, Integral) for part in pair):
            raise TypeError(f"{name}[{index}], cell {_short(tuple(pair))}, must be two integers")
        if any(abs(int(part)) > sys.maxsize for part in pair):
            raise ValueError(f"{name}[{index}], cell {_short(tuple(pair))}, is outside the grid")
    return array


def _not_cells(name: str, value: Any, found: tuple[int, ...], shape: tuple[int, int]) -> Exception:
    if not found:
        return TypeError(f"{name} must be {_CELL_FORMS}, not {type(value).__name__}")
    hint = ""
    if found == shape:
        hint = f"; for a mask, pass `{name} != 0`"
    elif len(found) == 2 and found[0] == 2:
        hint = f"; for rows and columns as np.nonzero gives them, pass np.transpose({name})"
    return ValueError(f"{name} must be {_CELL_FORMS}, but has shape {found}{hint}")
