"""Times the Python package against its peers, checks every answer, and prints Markdown.

It needs `scripts/venv bench`. The cases come from `rescue gen`: $RESCUE, or else `cargo run`.
A wrong answer from gridrescue is exit code 1. A peer's call that gives one is not ranked.
"""

import argparse
import importlib.metadata
import math
import multiprocessing
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from python_peers import FIELDS, OURS, ROUTES, Array, Cell, Entry

ROOT = Path(__file__).resolve().parents[1]
FAMILIES = ["random", "far", "guards", "sealed", "maze"]
TARGET_RATIO = 8
TARGET_BYTES = 24
STATUS = Path("/proc/self/status")

# A job is a cost array and the other arguments of a call.
Job = tuple[Any, ...]
# Seconds for a job; None for a call that gave a wrong answer.
Times = dict[Entry, float | None]


def rescue(*arguments: str, text: str = "") -> str:
    cargo = ["cargo", "run", "--quiet", "--bin", "rescue", "--"]
    command = [os.path.abspath(os.environ["RESCUE"])] if "RESCUE" in os.environ else cargo
    return subprocess.check_output([*command, *arguments], input=text, text=True, cwd=ROOT)


def route_jobs(family: str, count: int) -> tuple[list[Job], list[int | None]]:
    """Cases of 200 x 200, and what the textbook heap search answers."""
    text = rescue("gen", family, "--cases", str(count), "--size", "200x200")
    jobs = []
    for case in np.array(text.split()).reshape(count, 202):
        letters = np.array([list(row) for row in case[2:]])
        cost = np.select([letters == "#", letters == "x"], [0, 2], 1).astype(np.uint8)
        jobs.append((cost, cells(letters == "r"), cells(letters == "a")[0]))
    lines = rescue("--method", "heap", text=text).splitlines()
    return jobs, [int(line) if line.isdigit() else None for line in lines]


def field_job(side: int) -> Job:
    rng = np.random.default_rng(1)
    cost = rng.integers(1, 10, (side, side), np.uint8)
    sources = rng.integers(0, side, (20, 2))
    cost[tuple(sources.T)] = 1
    return cost, [(row, col) for row, col in sources.tolist()]


def cells(mask: Array) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(mask).tolist()]


def is_right_route(job: Job, route: Any, least: int | None) -> bool:
    if route is None or least is None:
        return route is None and least is None
    (cost, sources, target), route = job, np.asarray(route, np.int64)
    entered = cost[tuple(route[1:].T)]
    return bool(
        tuple(route[0]) in sources
        and tuple(route[-1]) == target
        and (np.abs(np.diff(route, axis=0)).sum(axis=1) == 1).all()
        and entered.all()
        and entered.sum() == least
    )


def is_right_field(job: Job, distance: Array) -> bool:
    """Only the true distances are 0 at the sources and one best step from a neighbour elsewhere."""
    cost, sources = job
    around = np.pad(distance.astype(np.float64), 1, constant_values=np.inf)
    sides = [around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]]
    expected = np.minimum.reduce(sides) + cost
    expected[tuple(np.transpose(sources))] = 0
    return np.array_equal(distance, expected)


def race(
    entries: list[Entry], jobs: list[Job], is_right: Callable[[int, Any], bool], rounds: int
) -> Times:
    """Checks each entry on every job, and then keeps its best round. The entries take turns."""
    times: Times = dict.fromkeys(entries)
    ready = {}
    for entry in entries:
        calls = [(entry.prepare(cost), *rest) for cost, *rest in jobs]
        if all(is_right(index, entry.run(*call)) for index, call in enumerate(calls)):
            ready[entry] = calls
        elif entry.library == OURS:
            sys.exit(f"error: {OURS} {entry.call} gave a wrong answer")
    for _ in range(rounds):
        for entry, calls in ready.items():
            start = time.perf_counter()
            for call in calls:
                entry.run(*call)
            times[entry] = min(times[entry] or math.inf, (time.perf_counter() - start) / len(calls))
    return times


def ratio(times: Times, ours: Entry) -> float:
    """How many times as fast as the fastest peer."""
    peers = [seconds for entry, seconds in times.items() if entry.library != OURS and seconds]
    return min(peers) / (times[ours] or math.nan)


def field_bytes(index: int, side: int) -> float:
    """By how many bytes a cell one call raises the peak memory of a fresh process, on Linux."""

    def peak() -> int:
        return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", STATUS.read_text())[0])

    cost, sources = field_job(side)
    cost = FIELDS[index].prepare(cost)
    # This lowers the recorded peak to what is in use now.
    STATUS.with_name("clear_refs").write_text("5")
    before = peak()
    FIELDS[index].run(cost, sources)
    return (peak() - before) / cost.size


def label(entry: Entry) -> str:
    return f"{entry.library} {importlib.metadata.version(entry.library)}, {entry.call}"


def figure(seconds: float | None, unit: float) -> str:
    return "wrong answer" if seconds is None else f"{seconds / unit:,.0f}"


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def print_table(head: Sequence[str], rows: list[list[str]]) -> None:
    for row in [head, ["---", *["--:"] * (len(head) - 1)], *rows]:
        print("|", " | ".join(row), "|")
    print(flush=True)


def report_routes(count: int, rounds: int) -> None:
    def race_family(family: str) -> Times:
        jobs, least = route_jobs(family, count)
        return race(ROUTES, jobs, lambda at, it: is_right_route(jobs[at], it, least[at]), rounds)

    races = [race_family(family) for family in FAMILIES]
    ratios = {entry: [ratio(times, entry) for times in races] for entry in ROUTES[:2]}
    rows = [[label(entry), *(figure(times[entry], 1e-6) for times in races)] for entry in ROUTES]
    for entry, each in ratios.items():
        rows.append([f"**Against the fastest peer, {entry.call}**", *(f"{x:.1f}x" for x in each)])
    print("### Python: `nearest`\n")
    print(f"Microseconds from a 200x200 array to a route: {count} cases, best of {rounds}.\n")
    print_table(["", *FAMILIES], rows)
    for entry, each in ratios.items():
        mean = statistics.geometric_mean(each)
        print(
            f"- `nearest` {entry.call}: {mean:.1f}x (geometric mean). Target {TARGET_RATIO}x, "
            f"and slower on none: {verdict(mean >= TARGET_RATIO and min(each) >= 1)}."
        )


def report_fields(side: int, rounds: int) -> None:
    job = field_job(side)
    times = race(FIELDS, [job], lambda _, distance: is_right_field(job, distance), rounds)
    sizes = {}
    if STATUS.exists():
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            sizes = {it: pool.apply(field_bytes, (at, side)) for at, it in enumerate(FIELDS)}
    print("\n### Python: `field`\n")
    print(f"{side}x{side}, costs 1 to 9, 20 sources, best of {rounds}. Only ours has labels.\n")
    rows = [
        [label(it), figure(times[it], 1e-3), f"{sizes[it]:.1f}" if sizes else "not measured"]
        for it in FIELDS
    ]
    print_table(["", "Milliseconds", "Bytes a cell beyond the input"], rows)
    for entry in FIELDS[:2]:
        gain = ratio(times, entry)
        line = f"- `field` {entry.call}: {gain:.1f}x the fastest peer. "
        line += f"Target {TARGET_RATIO}x: {verdict(gain >= TARGET_RATIO)}."
        if sizes:
            line += (
                f" At most {TARGET_BYTES} bytes a cell: {verdict(sizes[entry] <= TARGET_BYTES)}."
            )
        print(line)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="less work, and rough figures")
    quick = parser.parse_args().quick
    report_routes(count=8 if quick else 60, rounds=2 if quick else 5)
    report_fields(side=512 if quick else 2048, rounds=2 if quick else 5)
