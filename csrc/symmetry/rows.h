/* Helpers for the searches over a grid's arrangements. A set of rows is a bit mask, with row 0 lowest. */
#pragma once

#include <string.h>

#include "../bits.h"
#include "../kernel/kernel.h"

static const uint8_t ORDERS[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

/* A row packed as one hex digit for each cell, so that rows compare as numbers. */
typedef uint64_t Row;
#define NO_ROW UINT64_MAX

enum { ALL_ROWS = 0777 };

FS_INLINE int is_solved(const uint8_t grid[81]) { return !memchr(grid, 0, 81) && fs_is_solution(grid, grid); }

/* Returns which of the rows in `left` may come next: those of the band that has been started, or else any. */
FS_INLINE uint32_t rows_that_may_follow(uint32_t left) {
    uint32_t rows = left;
    FS_UNROLLED(band, 3) {
        uint32_t whole = 7u << 3 * band, part = left & whole;
        rows = part && part != whole ? part : rows;
    }
    return rows;
}

FS_INLINE void write_form(const Row rows[9], uint8_t form[81]) {
    for (int row = 0; row < 9; row++) FS_UNROLLED(column, 9) *form++ = rows[row] >> 4 * (8 - column) & 15;
}
