// Right, for a compiler of 1998: `gets`, `void main`, and names that the library has since taken.
#include <iostream>
#include <set>
using namespace std;

char data[205][205];
int size[205][205], next[5] = {0, 1, 0, -1, 0};

void main() {
    int n, m;
    for (;;) {
        if (scanf("%d%d\n", &n, &m) != 2) return;
        set<pair<__int64, int> > open;
        memset(size, 0, sizeof size);
        for (int i = 0; i < n; i++) {
            gets(data[i]);
            if (char *at = strchr(data[i], 'a')) open.insert(make_pair(0, i * m + (at - data[i])));
        }
        int answer = -1;
        for (; !open.empty() && answer < 0; open.erase(open.begin())) {
            int time = open.begin()->first, x = open.begin()->second / m, y = open.begin()->second % m;
            if (data[x][y] == 'r') answer = time;
            for (int d = 0; d < 4; d++) {
                int u = x + next[d], v = y + next[d + 1];
                if (u < 0 || v < 0 || u >= n || v >= m || data[u][v] == '#' || size[u][v]++) continue;
                open.insert(make_pair(time + 1 + (data[u][v] == 'x'), u * m + v));
            }
        }
        if (answer < 0) puts("Poor ANGEL has to stay in the prison all his life.");
        else printf("%d \r\n", answer);
    }
}
