// Fast input, as contestants write it: fread into a buffer, and numbers parsed by hand.
#pragma once

#include <cstdio>
#include <cstring>

static char buffer[1 << 16];
static const char *next_byte = buffer, *buffer_end = buffer;

inline bool refill() {
    next_byte = buffer;
    buffer_end = buffer + std::fread(buffer, 1, sizeof buffer, stdin);
    return next_byte != buffer_end;
}

inline int read_byte() { return next_byte != buffer_end || refill() ? *next_byte++ : EOF; }

// The next byte that is not whitespace, or EOF.
inline int read_symbol() {
    int byte = read_byte();
    while (byte != EOF && byte <= ' ') byte = read_byte();
    return byte;
}

// The next number, or -1 at the end of the input.
inline int read_number() {
    int byte = read_symbol();
    if (byte == EOF) return -1;
    int number = 0;
    for (; byte >= '0'; byte = read_byte()) number = number * 10 + (byte - '0');
    return number;
}

// Copies the next row of a grid in bulk.
inline void read_row(char *row, long length) {
    *row++ = static_cast<char>(read_symbol());
    for (--length; length > 0 && (next_byte != buffer_end || refill());) {
        const long part = length < buffer_end - next_byte ? length : buffer_end - next_byte;
        std::memcpy(row, next_byte, part);
        row += part, next_byte += part, length -= part;
    }
}
