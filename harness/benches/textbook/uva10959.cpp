#include <vector>

#include "input.h"

static void solve(int people) {
    std::vector<std::vector<int>> partners(people);
    for (int dances = read_number(); dances > 0; dances--) {
        const int one = read_number(), other = read_number();
        partners[one].push_back(other);
        partners[other].push_back(one);
    }
    std::vector<int> distance(people, -1), queue(people);
    int head = 0, tail = 0;
    queue[tail++] = 0;
    distance[0] = 0;
    while (head < tail) {
        const int person = queue[head++];
        for (const int partner : partners[person]) {
            if (distance[partner] >= 0) continue;
            distance[partner] = distance[person] + 1;
            queue[tail++] = partner;
        }
    }
    for (int person = 1; person < people; person++) std::printf("%d\n", distance[person]);
}

int main() {
    const int cases = read_number();
    for (int index = 0; index < cases; index++) {
        if (index > 0) std::puts("");
        solve(read_number());
    }
}
