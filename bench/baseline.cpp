// The textbook solution of Rescue, as the judges accept it: a priority-queue search from Angel
// that marks a cell when it pushes it, and stops at the first friend. Only its arrays differ from
// a submission's: they fit the case, so that any size works and a small case clears little.
#include <cstdio>
#include <queue>
#include <vector>

struct Node {
    int row, col, time;
    bool operator<(const Node& other) const { return time > other.time; }
};

static int n, m;
static std::vector<char> cells, seen;

static int search(int angel) {
    static const int down[4] = {0, 0, 1, -1}, right[4] = {1, -1, 0, 0};
    seen.assign(n * m, false);
    std::priority_queue<Node> queue;
    queue.push({angel / m, angel % m, 0});
    seen[angel] = true;
    while (!queue.empty()) {
        Node node = queue.top();
        queue.pop();
        if (cells[node.row * m + node.col] == 'r') return node.time;
        for (int way = 0; way < 4; way++) {
            int row = node.row + down[way], col = node.col + right[way];
            if (row < 0 || row >= n || col < 0 || col >= m) continue;
            int next = row * m + col;
            if (seen[next] || cells[next] == '#') continue;
            seen[next] = true;
            queue.push({row, col, node.time + (cells[next] == 'x' ? 2 : 1)});
        }
    }
    return -1;
}

int main() {
    while (scanf("%d %d", &n, &m) == 2) {
        cells.resize(n * m + 1);
        int angel = -1;
        for (int row = 0; row < n; row++) {
            if (scanf("%s", &cells[row * m]) != 1) return 1;
            for (int col = 0; col < m; col++)
                if (cells[row * m + col] == 'a') angel = row * m + col;
        }
        int time = angel < 0 ? -1 : search(angel);
        if (time < 0) puts("Poor ANGEL has to stay in the prison all his life.");
        else printf("%d\n", time);
    }
}
