// Adds up the numbers after the first.
#include <iostream>

int main() {
    long long total = 0, number;
    std::cin >> number;
    while (std::cin >> number) total += number;
    std::cout << total << '\n';
}
