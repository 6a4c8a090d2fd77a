"""Threads, processes and Ctrl-C."""

import _thread
import multiprocessing
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import gridrescue


def hills(side):
    return np.random.default_rng(0).integers(1, 10, (side, side))


def trips(side, count):
    return np.random.default_rng(1).integers(0, side, (2, count, 2))


@pytest.mark.parametrize("side", [60, 600])
def test_threads_share_a_grid(side):
    grid, (starts, goals) = gridrescue.Grid(hills(side)), trips(side, 24)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(grid.nearest, starts, goals)) == grid.routes(starts, goals, threads=1)


@pytest.mark.parametrize(
    "search",
    [
        lambda grid: grid.nearest((0, 0), (499, 499)),
        lambda grid: grid.field((0, 0)),
        lambda grid: grid.routes((0, 0), (499, 499)),
        lambda _: gridrescue.solve("1 2\nar\n" * 10_000),
    ],
    ids=["nearest", "field", "routes", "solve"],
)
def test_other_threads_run_during_a_search(search):
    grid, go, ran = gridrescue.Grid(hills(500)), threading.Event(), threading.Event()
    search(grid)
    other = threading.Thread(target=lambda: go.wait() and ran.set())
    # Now the GIL changes hands only when its holder lets go.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        assert any((search(grid), ran.is_set())[1] for _ in range(200))
    finally:
        sys.setswitchinterval(interval)
        other.join()


@pytest.mark.parametrize("threads", [1, None])
def test_ctrl_c_stops_a_batch(threads):
    cost = hills(600)
    cost[-2, -1] = cost[-1, -2] = 0
    grid, pairs = gridrescue.Grid(cost), 1_000_000
    # Each pair searches the whole grid in vain, so the batch would take hours.
    starts, goals = np.zeros((pairs, 2), int), np.full((pairs, 2), 599)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, _thread.interrupt_main).start()
        grid.routes(starts, goals, threads=threads)
    assert grid.nearest((0, 0), (0, 1)).cost == cost[0, 1]


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_process_pool_can_share_the_work_after_a_batch(method):
    grid, (starts, goals) = gridrescue.Grid(hills(60), moves=8), trips(60, 40)
    routes = grid.routes(starts, goals)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(grid.routes, (starts, goals)).get(timeout=120) == routes
        field = pool.apply_async(grid.field, (starts,)).get(timeout=120)
    assert np.array_equal(field.distance, grid.field(starts).distance)
