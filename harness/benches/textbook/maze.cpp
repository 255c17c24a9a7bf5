#include <memory>
#include <vector>

#include "input.h"

struct Entry {
    int row, col, distance;
};

int main() {
    const int rows = read_number(), cols = read_number();
    // With rows a power of two apart, the cache would thrash and halve the speed.
    const int stride = cols + 72;
    const long cells = static_cast<long>(rows) * stride;
    // Neither is cleared, so that only the pages in use cost time.
    const std::unique_ptr<char[]> grid(new char[cells]);
    const std::unique_ptr<Entry[]> queue(new Entry[cells]);
    std::vector<char> visited(cells);
    long head = 0, tail = 0;
    for (int row = 0; row < rows; row++) {
        char *line = &grid[row * stride];
        read_row(line, cols);
        if (const char *start = static_cast<char *>(std::memchr(line, 'S', cols))) {
            queue[tail++] = {row, static_cast<int>(start - line), 0};
            visited[start - grid.get()] = 1;
        }
    }
    const int row_step[] = {-1, 1, 0, 0}, col_step[] = {0, 0, -1, 1};
    while (head < tail) {
        const Entry at = queue[head++];
        if (grid[at.row * stride + at.col] == 'E') {
            std::printf("%d\n", at.distance);
            return 0;
        }
        for (int move = 0; move < 4; move++) {
            const int row = at.row + row_step[move], col = at.col + col_step[move];
            if (row < 0 || row >= rows || col < 0 || col >= cols) continue;
            if (grid[row * stride + col] == '#' || visited[row * stride + col]) continue;
            visited[row * stride + col] = 1;
            queue[tail++] = {row, col, at.distance + 1};
        }
    }
    std::puts("-1");
}
