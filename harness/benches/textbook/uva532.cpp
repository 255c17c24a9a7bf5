#include "input.h"

struct Entry {
    int level, row, col, distance;
};

static char grid[30][30][30];
static bool visited[30][30][30];
static Entry queue[30 * 30 * 30];

static int solve(int levels, int rows, int cols) {
    std::memset(visited, 0, sizeof visited);
    int head = 0, tail = 0;
    for (int level = 0; level < levels; level++) {
        for (int row = 0; row < rows; row++) {
            char *line = grid[level][row];
            read_row(line, cols);
            if (const char *start = static_cast<char *>(std::memchr(line, 'S', cols))) {
                queue[tail++] = {level, row, static_cast<int>(start - line), 0};
                visited[level][row][start - line] = true;
            }
        }
    }
    const int level_step[] = {-1, 1, 0, 0, 0, 0};
    const int row_step[] = {0, 0, -1, 1, 0, 0}, col_step[] = {0, 0, 0, 0, -1, 1};
    while (head < tail) {
        const Entry at = queue[head++];
        if (grid[at.level][at.row][at.col] == 'E') return at.distance;
        for (int move = 0; move < 6; move++) {
            const int level = at.level + level_step[move];
            const int row = at.row + row_step[move], col = at.col + col_step[move];
            if (level < 0 || level >= levels || row < 0 || row >= rows || col < 0 || col >= cols) continue;
            if (grid[level][row][col] == '#' || visited[level][row][col]) continue;
            visited[level][row][col] = true;
            queue[tail++] = {level, row, col, at.distance + 1};
        }
    }
    return -1;
}

int main() {
    for (int levels; (levels = read_number()) > 0;) {
        const int rows = read_number(), cols = read_number();
        const int minutes = solve(levels, rows, cols);
        if (minutes < 0) {
            std::puts("Trapped!");
        } else {
            std::printf("Escaped in %d minute(s).\n", minutes);
        }
    }
}
