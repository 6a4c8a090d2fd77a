"""Seeded grids, and what SciPy's Dijkstra says of them."""

import itertools

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

MOVES = [{"moves": 4}, {"moves": 8}, {"moves": 8, "cut_corners": True}]

# Between them, these reach each of the engine's kernels and both of its ways to store costs.
TERRAINS = {
    "bool": lambda rng, shape: np.ones(shape, bool),
    "guards": lambda rng, shape: rng.integers(1, 3, shape, np.uint8),
    "digits": lambda rng, shape: rng.integers(1, 10, shape),
    "large": lambda rng, shape: rng.integers(1, 10**9, shape),
    "float32": lambda rng, shape: 0.01 + rng.random(shape, np.float32),
    "wild": lambda rng, shape: 10 ** rng.uniform(-12, 12, shape),
}


def random_cost(rng, terrain):
    shape = rng.choice([1, 2, 7, 20, 70], 2)
    is_open = rng.random(shape) >= rng.choice([0, 0.2, 0.4])
    is_open.flat[0] = True
    return TERRAINS[terrain](rng, shape) * is_open


def open_cells(rng, cost, count):
    return rng.choice(np.argwhere(cost), count)


def distances(cost, sources, moves=4, cut_corners=False):
    """One search for each source: an array of shape (sources, rows, cols)."""
    is_open = np.pad(cost != 0, 1)
    rows, cols = np.nonzero(cost)
    edges = []
    for down, right in itertools.product([-1, 0, 1], repeat=2):
        if not (down or right) or (down and right and moves == 4):
            continue
        allowed = is_open[rows + 1 + down, cols + 1 + right]
        if not cut_corners:
            allowed &= is_open[rows + 1 + down, cols + 1] & is_open[rows + 1, cols + 1 + right]
        tails = (rows * cost.shape[1] + cols)[allowed]
        heads = tails + down * cost.shape[1] + right
        edges.append((cost.flat[heads].astype(float) * np.hypot(down, right), tails, heads))
    weights, tails, heads = map(np.concatenate, zip(*edges, strict=True))
    ends = tails.astype(np.int32), heads.astype(np.int32)
    graph = csr_array((weights, ends), shape=(cost.size, cost.size))
    starts = np.ravel_multi_index(sources.T, cost.shape)
    return dijkstra(graph, indices=starts).reshape(-1, *cost.shape)


def check_walk(route, cost, first, last, start_cost=0, moves=4, cut_corners=False):
    """The route must be a legal walk between these cells, and cost what it says."""
    cells = route.cells
    assert (cells[0].tolist(), cells[-1].tolist()) == (list(first), list(last))
    assert (cells >= 0).all()
    lengths = np.hypot(*np.diff(cells, axis=0).T)
    assert ((lengths >= 1) & (lengths < (1.1 if moves == 4 else 1.5))).all()
    entered = cost[tuple(cells[1:].T)]
    assert entered.all()
    if not cut_corners:
        assert cost[cells[:-1, 0], cells[1:, 1]].all() and cost[cells[1:, 0], cells[:-1, 1]].all()
    assert route.cost == pytest.approx(start_cost + (entered * lengths).sum(), rel=1e-12, abs=0)
