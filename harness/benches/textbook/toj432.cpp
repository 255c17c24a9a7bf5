#include "input.h"

struct Entry {
    int row, col;
};

// A burning cell counts as visited.
static bool visited[1001][1001];
static Entry queue[1000 * 1000];

int main() {
    const int rows = read_number(), cols = read_number();
    const Entry person{read_number(), read_number()}, door{read_number(), read_number()};
    for (int fires = read_number(); fires > 0; fires--) {
        const int row = read_number(), col = read_number();
        visited[row][col] = true;
    }
    int head = 0, tail = 0;
    queue[tail++] = person;
    visited[person.row][person.col] = true;
    const int row_step[] = {-1, 1, 0, 0}, col_step[] = {0, 0, -1, 1};
    while (head < tail) {
        const Entry at = queue[head++];
        if (at.row == door.row && at.col == door.col) {
            std::puts("Cool!");
            return 0;
        }
        for (int move = 0; move < 4; move++) {
            const int row = at.row + row_step[move], col = at.col + col_step[move];
            if (row < 1 || row > rows || col < 1 || col > cols || visited[row][col]) continue;
            visited[row][col] = true;
            queue[tail++] = {row, col};
        }
    }
    std::puts("Harakiri!");
}
