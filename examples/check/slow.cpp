// Tries every route from Angel: right on small grids, and hopeless on large ones.
#include <climits>
#include <iostream>
#include <string>
using namespace std;

string map[200];
int n, m, best;

void walk(int row, int col, int time) {
    if (row < 0 || row >= n || col < 0 || col >= m || map[row][col] == '#' || time >= best) return;
    char letter = map[row][col];
    if (letter == 'r') {
        best = time;
        return;
    }
    time += letter == 'x' ? 2 : 1;
    map[row][col] = '#';
    walk(row + 1, col, time), walk(row - 1, col, time);
    walk(row, col + 1, time), walk(row, col - 1, time);
    map[row][col] = letter;
}

int main() {
    while (cin >> n >> m) {
        for (int row = 0; row < n; row++) cin >> map[row];
        best = INT_MAX;
        for (int row = 0; row < n; row++)
            for (int col = 0; col < m; col++)
                if (map[row][col] == 'a') walk(row, col, 0);
        if (best == INT_MAX) cout << "Poor ANGEL has to stay in the prison all his life.\n";
        else cout << best << '\n';
    }
}
