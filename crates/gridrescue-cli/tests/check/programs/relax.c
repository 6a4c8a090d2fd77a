/* Right, in the manner of the 1990s: a letter at a time, from 1, with a wall all round. A cell
   goes back in the ring whenever its time improves. */
#include <stdio.h>
#define N 203
#define RING 65536
#define INF 1000000

char g[N][N], in[N][N];
int t[N][N];
int qx[RING], qy[RING], front, rear, n, m, ex, ey;

void offer(int x, int y, int time) {
    if (g[x][y] == '#') return;
    if (g[x][y] == 'x') time++;
    if (time >= t[x][y]) return;
    t[x][y] = time;
    if (!in[x][y]) in[x][y] = 1, qx[rear] = x, qy[rear] = y, rear = (rear + 1) % RING;
}

void spread() {
    while (front != rear) {
        int x = qx[front], y = qy[front], next = t[x][y] + 1;
        front = (front + 1) % RING, in[x][y] = 0;
        offer(x, y - 1, next), offer(x + 1, y, next), offer(x - 1, y, next), offer(x, y + 1, next);
    }
}

void main() {
    int i, j;
    while (scanf("%d %d", &n, &m) == 2) {
        front = rear = 0;
        for (i = 0; i <= n + 1; i++)
            for (j = 0; j <= m + 1; j++) g[i][j] = '#', t[i][j] = INF, in[i][j] = 0;
        for (i = 1; i <= n; i++) {
            getchar();
            for (j = 1; j <= m; j++) {
                scanf("%c", &g[i][j]);
                if (g[i][j] == 'a') ex = i, ey = j;
            }
        }
        for (i = 1; i <= n; i++)
            for (j = 1; j <= m; j++)
                if (g[i][j] == 'r') offer(i, j, 0);
        spread();
        if (t[ex][ey] == INF) printf("Poor ANGEL has to stay in the prison all his life.\n");
        else printf("%d\n", t[ex][ey]);
    }
}
