// Right: streams, and a heap that starts with every friend. Marks on pop.
#include <cstring>
#include <iostream>
#include <queue>
using namespace std;

struct Node {
    int x, y;
    int time;
    bool operator<(const Node &other) const { return time > other.time; }
};
const int SIDE = 205, DX[] = {0, 1, 0, -1}, DY[] = {1, 0, -1, 0};
char grid[SIDE][SIDE];
bool done[SIDE][SIDE];
int n, m;

int search() {
    priority_queue<Node> q;
    memset(done, 0, sizeof done);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            if (grid[i][j] == 'r') q.push({i, j, 0});
    while (!q.empty()) {
        Node now = q.top();
        q.pop();
        if (grid[now.x][now.y] == 'a') return now.time;
        if (done[now.x][now.y]) continue;
        done[now.x][now.y] = true;
        for (int d = 0; d < 4; d++) {
            int x = now.x + DX[d], y = now.y + DY[d];
            if (x < 0 || y < 0 || x >= n || y >= m || grid[x][y] == '#' || done[x][y]) continue;
            Node next = {x, y, now.time};
            next.time += grid[x][y] == 'x' ? 2 : 1;
            q.push(next);
        }
    }
    return -1;
}

int main() {
    while (cin >> n >> m) {
        for (int i = 0; i < n; i++)
            for (int j = 0; j < m; j++) cin >> grid[i][j];
        int time = search();
        if (time < 0) cout << "Poor ANGEL has to stay in the prison all his life." << endl;
        else cout << time << endl;
    }
}
