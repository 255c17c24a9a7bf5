#include "input.h"

struct Entry {
    int row, col, distance;
};

static char grid[100][100];
// A forbidden square counts as visited.
static bool visited[100][100];
static Entry queue[100 * 100];

static void mark_knight(int row, int col, int rows, int cols) {
    const int row_jump[] = {-2, -2, -1, -1, 1, 1, 2, 2}, col_jump[] = {-1, 1, -2, 2, -2, 2, -1, 1};
    visited[row][col] = true;
    for (int jump = 0; jump < 8; jump++) {
        const int to_row = row + row_jump[jump], to_col = col + col_jump[jump];
        if (to_row < 0 || to_row >= rows || to_col < 0 || to_col >= cols) continue;
        if (grid[to_row][to_col] != 'B') visited[to_row][to_col] = true;
    }
}

static int solve(int rows, int cols) {
    std::memset(visited, 0, sizeof visited);
    int head = 0, tail = 0;
    for (int row = 0; row < rows; row++) read_row(grid[row], cols);
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            if (grid[row][col] == 'Z') mark_knight(row, col, rows, cols);
            if (grid[row][col] == 'A') {
                queue[tail++] = {row, col, 0};
                visited[row][col] = true;
            }
        }
    }
    const int row_step[] = {-1, -1, -1, 0, 0, 1, 1, 1}, col_step[] = {-1, 0, 1, -1, 1, -1, 0, 1};
    while (head < tail) {
        const Entry at = queue[head++];
        if (grid[at.row][at.col] == 'B') return at.distance;
        for (int move = 0; move < 8; move++) {
            const int row = at.row + row_step[move], col = at.col + col_step[move];
            if (row < 0 || row >= rows || col < 0 || col >= cols || visited[row][col]) continue;
            visited[row][col] = true;
            queue[tail++] = {row, col, at.distance + 1};
        }
    }
    return -1;
}

int main() {
    for (int cases = read_number(); cases > 0; cases--) {
        const int rows = read_number(), cols = read_number();
        const int moves = solve(rows, cols);
        if (moves < 0) {
            std::puts("King Peter, you can't go now!");
        } else {
            std::printf("Minimal possible length of a trip is %d\n", moves);
        }
    }
}
