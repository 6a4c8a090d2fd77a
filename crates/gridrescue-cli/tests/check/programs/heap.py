"""Right: reads all the words at once, and searches from Angel."""

import heapq
import sys


def solve(rows):
    cells = {(i, j): c for i, row in enumerate(rows) for j, c in enumerate(row) if c != "#"}
    heap = [(0, cell) for cell in cells if cells[cell] == "a"]
    while heap:
        time, (i, j) = heapq.heappop(heap)
        letter = cells.pop((i, j), None)
        if letter == "r":
            return time
        if letter:
            for cell in (i, j + 1), (i, j - 1), (i + 1, j), (i - 1, j):
                if cell in cells:
                    heapq.heappush(heap, (time + 1 + (cells[cell] == "x"), cell))
    return "Poor ANGEL has to stay in the prison all his life."


words = iter(sys.stdin.read().split())
for n in words:
    m = next(words)
    print(solve([next(words) for _ in range(int(n))]))
