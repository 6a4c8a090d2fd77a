"""The state in a pickle: a format version, a checksum and bytes.

Every later release must open these. They hold no NumPy object, so they do not depend on NumPy's
version. The bytes of version 1 are little-endian:

    Route   cost: f64 | source: u64 | target: u64 | cells: u32 pairs
    Grid    rows: u32 | cols: u32 | moves: u8 | cut corners: u8 | whole: u8 | costs: u8 or f64
    Field   as the library's `Field::to_bytes`
"""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pickle import UnpicklingError

import numpy as np
from numpy.typing import NDArray

from . import _native

State = tuple[int, int, bytes]

_VERSION = 1
_ROUTE = struct.Struct("<dQQ")
_GRID = struct.Struct("<IIB??")


def seal(data: bytes) -> State:
    return _VERSION, zlib.crc32(data), data


@contextmanager
def unsealed(state: State) -> Iterator[bytes]:
    """The bytes in `state`. Any fault in them, or in making sense of them, is one error."""
    try:
        if state[0] > _VERSION:
            raise UnpicklingError(f"this pickle is of format {state[0]}: upgrade gridrescue")
        if state != seal(state[2]):
            raise ValueError("its version or its checksum is wrong")
        yield state[2]
    except (LookupError, TypeError, ValueError, struct.error) as error:
        raise UnpicklingError(f"this gridrescue pickle is damaged: {error}") from None


def pack_route(cost: float, cells: NDArray[np.intp], source: int, target: int) -> bytes:
    return _ROUTE.pack(cost, source, target) + cells.astype("<u4").tobytes()


def unpack_route(data: bytes) -> tuple[float, NDArray[np.intp], int, int]:
    cost, source, target = _ROUTE.unpack_from(data)
    cells = np.frombuffer(data, "<u4", offset=_ROUTE.size).reshape(-1, 2)
    if not (0 <= cost < np.inf and len(cells)):
        raise ValueError("it is not a route")
    return cost, cells.astype(np.intp), source, target


def pack_grid(costs: NDArray[np.float64], moves: int, cut_corners: bool) -> bytes:
    whole = bool(costs.max(initial=0) <= 255 and np.array_equal(costs.astype("u1"), costs))
    header = _GRID.pack(*costs.shape, moves, cut_corners, whole)
    return header + costs.astype("u1" if whole else "<f8", copy=False).tobytes()


def unpack_grid(data: bytes) -> tuple[NDArray[np.uint8 | np.float64], int, bool]:
    rows, cols, moves, cut_corners, whole = _GRID.unpack_from(data)
    costs = np.frombuffer(data, "u1" if whole else "<f8", offset=_GRID.size)
    return costs.reshape(rows, cols), moves, cut_corners


def unpack_field(data: bytes) -> _native.Field:
    field = _native.Field.from_bytes(data)
    if field is None:
        raise ValueError("it is not a field")
    return field
