/* Right, for Fire!: one queue, with the fires ahead of the runner. */
#include <stdio.h>

char g[1002][1002];
int time[1002][1002];
int queue[1000000], n, m, d[5] = {0, 1, 0, -1, 0};

int escape(void) {
    int head = 0, tail = 0, i, k;
    for (k = 0; k < 2; k++)
        for (i = 0; i < n * m; i++)
            if (g[i / m][i % m] == "FJ"[k]) queue[tail++] = i, time[i / m][i % m] = 0;
    for (; head < tail; head++)
        for (k = 0; k < 4; k++) {
            int x = queue[head] / m, y = queue[head] % m, u = x + d[k], v = y + d[k + 1];
            if (u < 0 || v < 0 || u >= n || v >= m) {
                if (g[x][y] == 'J') return time[x][y] + 1;
            } else if (g[u][v] == '.')
                g[u][v] = g[x][y], time[u][v] = time[x][y] + 1, queue[tail++] = u * m + v;
        }
    return 0;
}

int main(void) {
    int i, cases, answer;
    for (scanf("%d", &cases); cases--;) {
        scanf("%d%d", &n, &m);
        for (i = 0; i < n; i++) scanf("%s", g[i]);
        if ((answer = escape())) printf("%d\n", answer);
        else puts("IMPOSSIBLE");
    }
    return 0;
}
