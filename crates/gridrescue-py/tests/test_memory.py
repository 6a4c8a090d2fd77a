"""Too little memory is a MemoryError, and no search takes or keeps more than its grid needs.

Each test runs one function of this file in a process of its own, whose address space it limits.
"""

import contextlib
import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import gridrescue
from gridrescue import Grid

resource = pytest.importorskip("resource")
MB = 2**20


@contextlib.contextmanager
def room_for(spare_bytes):
    """As `ulimit -v`, set to what the process has now and this much more."""
    pages = int(Path("/proc/self/statm").read_text().split()[0])
    before = resource.getrlimit(resource.RLIMIT_AS)
    limit = pages * resource.getpagesize() + int(spare_bytes)
    resource.setrlimit(resource.RLIMIT_AS, (limit, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)


def every_call_raises_memory_error_until_it_has_room():
    side, rng = 600, np.random.default_rng(0)
    real, far = 1 + rng.random((side, side)), (side - 1, side - 1)
    digits, everywhere = rng.integers(1, 10, real.shape, np.uint8), np.ones(real.shape, bool)
    grid, pairs = Grid(real, moves=8), np.zeros((30_000, 2), int)
    field, flow = grid.field((0, 0)), grid.flow((0, 0))
    stored, corridor = pickle.dumps(field), gridrescue.field(np.ones((1, side**2)), (0, 0))
    text = b"1 3000000\na" + b"." * 2_999_998 + b"r\n"

    def with_links():
        chain = Grid(np.ones((1, 40_000)))
        for col in range(39_998):
            chain.link((0, col), (0, col + 2), 1)
        return chain

    linked = with_links()
    calls = {
        "link": with_links,
        "field with links": lambda: linked.copy().field((0, 0)),
        "link in a copy": lambda: linked.copy().link((0, 0), (0, 9), 1),
        "Grid": lambda: Grid(real),
        "from_steps": lambda: Grid.from_steps({(0, 1): real, (1, 0): real}),
        "nearest": lambda: gridrescue.nearest(real, (0, 0), far),
        "nearest on even ground": lambda: gridrescue.nearest(everywhere, (0, 0), far, moves=8),
        "nearest by bits": lambda: gridrescue.nearest(everywhere, (0, 0), everywhere),
        "field": lambda: grid.copy().field((0, 0), threads=2),
        "field of digits": lambda: gridrescue.field(digits, (0, 0)),
        "flow": lambda: grid.copy().flow((0, 0)),
        "step": lambda: flow.step,
        "route_to": lambda: corridor.route_to((0, side**2 - 1)),
        "within": lambda: Grid(digits).within((0, 0), np.inf),
        "routes": lambda: Grid([[1]]).routes(pairs, pairs),
        "matrix": lambda: Grid([[1]]).matrix(pairs[:700]),
        "index": lambda: grid.index(),
        "edit": lambda: Grid(digits).__setitem__((0, 0), 0.1),
        "read": lambda: grid[:, :],
        "pickle": lambda: pickle.dumps((field, flow, grid)),
        "unpickle": lambda: pickle.loads(stored),
        "solve": lambda: gridrescue.solve(text),
    }
    for name, call in calls.items():
        print(name, flush=True)
        for attempt in range(16):
            with contextlib.suppress(MemoryError), room_for(0.3 * MB * 1.6**attempt):
                call()
                break
        assert 0 < attempt < 15
    assert np.array_equal(grid.field((0, 0)).distance, field.distance)


def one_vast_cost_does_not_swell_a_search():
    cost = np.random.default_rng(0).integers(1, 3, (800, 800)).astype(float)
    cost[1] = 0
    cost[1, 0] = 1e16
    cost[-2, -1] = cost[-1, -2] = 0
    with room_for(80 * cost.size):
        assert gridrescue.nearest(cost, (0, 0), (799, 799)) is None


def fields_with_rising_start_costs_leave_nothing_behind():
    rng = np.random.default_rng(0)
    cost = np.where(rng.random((500, 500)) < 0.01, 5000, 1)
    grid, sources = Grid(cost), rng.integers(0, 500, (20_000, 2))
    with room_for(120 * cost.size):
        for start in range(0, 600, 10):
            field = grid.field(sources, start_costs=np.full(len(sources), start))
            assert field.distance.min() == start


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(
    "function",
    [
        every_call_raises_memory_error_until_it_has_room,
        one_vast_cost_does_not_swell_a_search,
        fields_with_rising_start_costs_leave_nothing_behind,
    ],
)
def test_with_little_memory(function):
    # glibc then returns each large block when it is freed, so that the limit is felt at once.
    env = {**os.environ, "MALLOC_MMAP_THRESHOLD_": "65536", "MALLOC_ARENA_MAX": "1"}
    subprocess.run([sys.executable, __file__, function.__name__], env=env, timeout=300, check=True)


if __name__ == "__main__":
    globals()[sys.argv[1]]()
