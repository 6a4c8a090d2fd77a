"""The options of a grid: wall markers in every type of array, and what is said of bad options."""

import re

import numpy as np
import pytest

from gridrescue import Flow, Grid, Index

ONES = np.ones((2, 3))
INF = np.inf


@pytest.mark.parametrize(
    ("row", "dtype", "wall", "costs"),
    [
        ([0, 255, 2], "u1", 255, [0, INF, 2]),
        ([0, 255, 241], "u1", -9999, [0, 255, 241]),
        ([0, 1, 2], "i2", 1.5, [0, 1, 2]),
        ([0, 1, 2], "i2", 2.0, [0, 1, INF]),
        ([0, 1, 2], "i4", np.nan, [0, 1, 2]),
        ([0, 1, 2], "i4", INF, [0, 1, 2]),
        ([0, -9999, 2], ">i4", np.int16(-9999), [0, INF, 2]),
        ([0, 2**64 - 1, 2], "u8", 2**64 - 1, [0, INF, 2]),
        ([0, -(2**63), 2], "i8", -(2**63), [0, INF, 2]),
        ([0, -3.4028235e38, INF], "f4", -3.4028235e38, [0, INF, INF]),
        ([0, 0.1, 2], "f4", 0.1, [0, INF, 2]),
        ([0, 1, 2], "f4", -1.7976931348623157e308, [0, 1, 2]),
        ([0, -9999, 2], "f2", -9999, [0, INF, 2]),
        ([0, np.nan, INF], "f8", np.nan, [0, INF, INF]),
        ([0, np.nan, 2], "g", np.nan, [0, INF, 2]),
        ([0, -INF, INF], "f8", -INF, [0, INF, INF]),
        ([0, 1, INF], "f8", None, [0, 1, INF]),
        ([0, 10**30, 2], object, 10**30, [0, INF, 2]),
        ([0, np.nan, 2], object, np.nan, [0, INF, 2]),
        ([0, 1, 1], bool, False, [INF, 1, 1]),
        ([0, 1, 1], bool, True, [1, INF, INF]),
        ([0, 1, 1], bool, np.True_, [1, INF, INF]),
        ([0, 1, 1], bool, None, [0, 1, 1]),
    ],
)
def test_the_marker_is_compared_in_the_arrays_own_type(row, dtype, wall, costs):
    cost = np.array([row, row], dtype)
    before = cost.tobytes()
    assert Grid(cost, wall=wall)[0, :].tolist() == costs
    masked = np.ma.array(cost, mask=[[False] * 3, [True] * 3])
    assert Grid(masked, wall=wall)[:, :].tolist() == [costs, [INF] * 3]
    assert cost.tobytes() == before


def test_moves_may_be_lists_or_arrays():
    moves = [(0, 2, 0.5), (1, 0, 3.0)]
    for given in (moves, list(map(list, moves)), np.array(moves)):
        grid = Grid(ONES, moves=given)
        assert grid.moves == tuple(moves) and grid.nearest((0, 0), (1, 2)).cost == 3.5


def test_steps_may_be_of_any_type_and_masked():
    east = np.ma.array([[0, 7, 7]], np.uint8, mask=[[False, True, False]])
    grid = Grid.from_steps({(0, 1): east, (0, -1): [[True, True, 0.5]]})
    assert grid.matrix(np.ones((1, 3), bool)).tolist() == [[0, 0, INF], [1, 0, INF], [1.5, 0.5, 0]]
    assert repr(grid.index()) == "<Index: 1 x 3, from steps ((0, 1), (0, -1))>"


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Grid([[1, np.nan]]), ValueError, "make the grid with wall=np.nan"),
        (lambda: Grid([[1, -9999]]), ValueError, "make the grid with wall=-9999"),
        (lambda: Grid([[-1, -9999]], wall=-9999), ValueError, "cost -1 at cell (0, 0)"),
        (lambda: Grid(ONES, wall="nan"), TypeError, "wall must be a real number"),
        (lambda: Grid(ONES, step="average"), ValueError, 'step must be "enter" or "mean"'),
        (lambda: Grid(ONES, cell_size=0), ValueError, "cell size"),
        (lambda: Grid(ONES, cell_size=(30, -30)), ValueError, "cell size"),
        (lambda: Grid(ONES, cell_size=np.nan), ValueError, "cell size"),
        (lambda: Grid(ONES, cell_size=(1, 2, 3)), ValueError, "cell_size must be a number or"),
        (lambda: Grid(ONES, cell_size="30"), TypeError, "cell_size must be a real number"),
        (lambda: Grid(ONES, diagonal=1), ValueError, "diagonal"),
        (lambda: Grid(ONES, moves=8, diagonal=0), ValueError, "diagonal"),
        (lambda: Grid(ONES, moves=[(0, 0)]), ValueError, "(0, 0)"),
        (lambda: Grid(ONES, moves=[(0, 9)]), ValueError, "(0, 9)"),
        (lambda: Grid(ONES, moves=[(0, 10**30)]), ValueError, "moves[0]"),
        (lambda: Grid(ONES, moves=[(0, 1, -1)]), ValueError, "length"),
        (lambda: Grid(ONES, moves=[(0, 1), (0.5, 1)]), ValueError, "moves[1], (0.5, 1), must go"),
        (lambda: Grid(ONES, moves=(0, 1)), ValueError, "moves[0] must be (down, right)"),
        (lambda: Grid(ONES, moves=list(np.ndindex(6, 6))[1:]), ValueError, "32"),
        (lambda: Grid.from_steps([ONES]), TypeError, "steps must map"),
        (lambda: Grid.from_steps({}), ValueError, "at least one move"),
        (lambda: Grid.from_steps({(0, 0): ONES}), ValueError, "(0, 0)"),
        (lambda: Grid.from_steps({"east": ONES}), ValueError, "must be (down, right)"),
        (lambda: Grid.from_steps({(0, 1, 2): ONES}), ValueError, "takes no length"),
        (lambda: Grid.from_steps({(0, 1): -ONES}), ValueError, "negative"),
        (lambda: Grid.from_steps({(0, 1): ONES, (1, 0): ONES.T}), ValueError, "shape (3, 2), but"),
        (lambda: Grid(ONES).field((0, 0), on_wall="ignore"), ValueError, "on_wall must be"),
        (lambda: Grid(ONES).nearest((0, 0), (0, 0), closest="no"), TypeError, "closest must be"),
        (lambda: Grid(ONES).field((0, 0), threads=0), ValueError, "threads must be at least 1"),
        (lambda: Grid(ONES).flow((0, 3)), ValueError, "targets[0], cell (0, 3), is outside"),
        (lambda: Grid(ONES).flow((0, 0), end_costs=[1, 2]), ValueError, "end_costs: "),
        (lambda: Grid(ONES).flow((0, 0), end_costs=[np.nan]), ValueError, "end_costs: "),
        (lambda: Grid(ONES).within((0, 0), np.nan), ValueError, "max_cost: "),
        (lambda: Grid(ONES).matrix((0, 0), (2, 0)), ValueError, "targets[0], cell (2, 0)"),
        (lambda: Grid(ONES).smooth(None), TypeError, "nothing to smooth"),
        (lambda: Grid(ONES).smooth([(0, 0), (1, 2)]), ValueError, "(1, 2)"),
        (lambda: Grid(ONES, moves=[(0, 1)]).smooth([(0, 0), (0, 1)]), ValueError, "4 or 8 moves"),
        (lambda: Flow(ONES), TypeError, "call Grid.flow"),
        (lambda: Index(ONES), TypeError, "call Grid.index"),
    ],
)
def test_a_bad_option_is_named(call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call()


def test_any_angle_refuses_steps_that_add_nothing():
    with pytest.raises(ValueError, match="costs above 0"):
        Grid([[1, 0, 1]] * 2, moves=8, wall=None).field((0, 0), any_angle=True)
    with pytest.raises(ValueError, match="rounding"):
        Grid(ONES, moves=8).field([(0, 0), (1, 0)], start_costs=[-1e17, 1e17], any_angle=True)


def test_the_rows_and_columns_of_two_cells_do_not_pass_for_two_others():
    with pytest.raises(ValueError, match="transpose"):
        Grid(np.ones((3, 3))).field(np.nonzero([[0, 1, 0], [0, 0, 0], [0, 0, 1]]))
    assert Grid(ONES).field((np.array([0, 1]), np.array([1, 2]))).distance[1, 2] == 0
