// A second attempt at Rescue: every friend now starts. One mistake is left.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

struct Step {
    int time, row, col;
};

int search(vector<string> map, int n, int m) {
    queue<Step> open;
    for (int row = 0; row < n; row++)
        for (int col = 0; col < m; col++)
            if (map[row][col] == 'r') open.push({0, row, col});
    while (!open.empty()) {
        Step now = open.front();
        open.pop();
        for (auto [down, right] : {pair(0, 1), pair(1, 0), pair(0, -1), pair(-1, 0)}) {
            int row = now.row + down, col = now.col + right;
            if (row < 0 || row >= n || col < 0 || col >= m || map[row][col] == '#') continue;
            if (map[row][col] == 'a') return now.time + 1;
            open.push({now.time + (map[row][col] == 'x' ? 2 : 1), row, col});
            map[row][col] = '#';
        }
    }
    return -1;
}

int main() {
    for (int n, m; cin >> n >> m;) {
        vector<string> map(n);
        for (string &row : map) cin >> row;
        int time = search(map, n, m);
        if (time < 0) cout << "Poor ANGEL has to stay in the prison all his life.\n";
        else cout << time << '\n';
    }
}
