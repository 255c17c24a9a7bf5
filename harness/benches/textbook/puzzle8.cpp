#include <algorithm>
#include <array>
#include <string>

#include "input.h"

using Board = std::array<char, 9>;

struct Entry {
    Board board;
    char blank, letter;
    int parent;
};

static bool visited[362880];
static Entry queue[181440];

static Board read_board() {
    Board board{};
    std::generate(board.begin(), board.end(), read_number);
    return board;
}

// The board's place in dictionary order.
static int rank_of(const Board &board) {
    int rank = 0;
    for (int place = 0; place < 9; place++) {
        int smaller = 0;
        for (int later = place + 1; later < 9; later++) smaller += board[later] < board[place];
        rank = rank * (9 - place) + smaller;
    }
    return rank;
}

static void print_path(int last) {
    std::string letters;
    for (int at = last; at > 0; at = queue[at].parent) letters.insert(0, 1, queue[at].letter);
    std::printf("%zu%s%s\n", letters.size(), letters.empty() ? "" : " ", letters.c_str());
}

static void solve(const Board &start, const Board &goal) {
    std::memset(visited, 0, sizeof visited);
    const auto blank = std::find(start.begin(), start.end(), 0) - start.begin();
    int tail = 0;
    queue[tail++] = {start, static_cast<char>(blank), ' ', 0};
    visited[rank_of(start)] = true;
    const int row_step[] = {-1, 1, 0, 0}, col_step[] = {0, 0, -1, 1};
    for (int head = 0; head < tail; head++) {
        const Entry at = queue[head];
        if (at.board == goal) return print_path(head);
        for (int move = 0; move < 4; move++) {
            const int row = at.blank / 3 + row_step[move], col = at.blank % 3 + col_step[move];
            if (row < 0 || row >= 3 || col < 0 || col >= 3) continue;
            Board next = at.board;
            std::swap(next[at.blank], next[row * 3 + col]);
            const int rank = rank_of(next);
            if (visited[rank]) continue;
            visited[rank] = true;
            queue[tail++] = {next, static_cast<char>(row * 3 + col), "UDLR"[move], head};
        }
    }
    std::puts("-1");
}

int main() {
    for (int cases = read_number(); cases > 0; cases--) {
        const Board start = read_board(), goal = read_board();
        solve(start, goal);
    }
}
