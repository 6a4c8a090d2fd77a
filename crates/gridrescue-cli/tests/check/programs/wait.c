/* Right: from Angel with an array for a queue, in which a guard waits a turn. Marks on push. */
#include <stdio.h>
#include <string.h>

char map[202][202], seen[202][202];
struct { int x, y, step; } queue[80005], now;
int n, m, head, tail, ax, ay;
int dir[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

void push(int x, int y, int step) {
    queue[tail].x = x, queue[tail].y = y, queue[tail].step = step;
    seen[x][y] = 1;
    tail++;
}

int bfs(void) {
    int k;
    head = tail = 0;
    memset(seen, 0, sizeof seen);
    push(ax, ay, 0);
    while (head < tail) {
        now = queue[head++];
        if (map[now.x][now.y] == 'r') return now.step;
        if (map[now.x][now.y] == 'x') { map[now.x][now.y] = '.'; push(now.x, now.y, now.step + 1); continue; }
        for (k = 0; k < 4; k++) {
            int x = now.x + dir[k][0], y = now.y + dir[k][1];
            if (x < 0 || x >= n || y < 0 || y >= m) continue;
            if (map[x][y] == '#' || seen[x][y]) continue;
            push(x, y, now.step + 1);
        }
    }
    return -1;
}

int main(void) {
    int i, j, ans;
#ifndef ONLINE_JUDGE
    freopen("in.txt", "r", stdin);
#endif
    while (scanf("%d%d", &n, &m) != EOF) {
        for (i = 0; i < n; i++) scanf("%s", map[i]);
        for (i = 0; i < n; i++)
            for (j = 0; j < m; j++)
                if (map[i][j] == 'a') ax = i, ay = j;
        ans = bfs();
        if (ans == -1) puts("Poor ANGEL has to stay in the prison all his life.");
        else printf("%d\n", ans);
    }
    return 0;
}
