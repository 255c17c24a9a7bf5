#include "input.h"

struct Entry {
    int row, col, distance;
};

static char grid[100][100];
static bool visited[100][100];
static Entry queue[100 * 100];

// One search from all the 3s.
static int solve(int side) {
    int head = 0, tail = 0, farthest = 0;
    for (int row = 0; row < side; row++) {
        read_row(grid[row], side);
        for (int col = 0; col < side; col++) {
            visited[row][col] = grid[row][col] == '3';
            if (visited[row][col]) queue[tail++] = {row, col, 0};
        }
    }
    const int row_step[] = {-1, 1, 0, 0}, col_step[] = {0, 0, -1, 1};
    while (head < tail) {
        const Entry at = queue[head++];
        if (grid[at.row][at.col] == '1') farthest = at.distance;
        for (int move = 0; move < 4; move++) {
            const int row = at.row + row_step[move], col = at.col + col_step[move];
            if (row < 0 || row >= side || col < 0 || col >= side || visited[row][col]) continue;
            visited[row][col] = true;
            queue[tail++] = {row, col, at.distance + 1};
        }
    }
    return farthest;
}

int main() {
    for (int side; (side = read_number()) > 0;) std::printf("%d\n", solve(side));
}
