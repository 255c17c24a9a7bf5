#include "input.h"

struct Entry {
    int row, col, distance;
};

static int search(int from_row, int from_col, int to_row, int to_col) {
    const int row_step[] = {-2, -2, -1, -1, 1, 1, 2, 2}, col_step[] = {-1, 1, -2, 2, -2, 2, -1, 1};
    bool visited[8][8] = {};
    Entry queue[64];
    int head = 0, tail = 0;
    queue[tail++] = {from_row, from_col, 0};
    visited[from_row][from_col] = true;
    while (head < tail) {
        const Entry at = queue[head++];
        if (at.row == to_row && at.col == to_col) return at.distance;
        for (int move = 0; move < 8; move++) {
            const int row = at.row + row_step[move], col = at.col + col_step[move];
            if (row < 0 || row >= 8 || col < 0 || col >= 8 || visited[row][col]) continue;
            visited[row][col] = true;
            queue[tail++] = {row, col, at.distance + 1};
        }
    }
    return -1;
}

int main() {
    for (int from_file; (from_file = read_symbol()) != EOF;) {
        const int from_rank = read_symbol(), to_file = read_symbol(), to_rank = read_symbol();
        std::printf("To get from %c%c to %c%c takes %d knight moves.\n", from_file, from_rank, to_file,
                    to_rank, search(from_rank - '1', from_file - 'a', to_rank - '1', to_file - 'a'));
    }
}
