/* A uniformly random symmetry. fastsudoku/symmetry/portable.py makes the same draws in the same order. */
#include <string.h>

#include "../bits.h"
#include "../random.h"
#include "symmetry.h"

#define MAX_SIDE 25

/* Fills `order` with first .. first + count - 1, by inside-out Fisher-Yates. */
FS_INLINE void draw_order(FsRandom *random, uint8_t *order, int first, int count) {
    order[0] = (uint8_t)first;
    for (int i = 1; i < count; i++) {
        uint32_t place = fs_random_below(random, (uint32_t)i + 1);
        order[i] = 0; /* read on the next line when place is i */
        order[i] = order[place];
        order[place] = (uint8_t)(first + i);
    }
}

/* Draws an order of rows that keeps each band together, or of columns that keeps each stack together. */
FS_INLINE void draw_lines(FsRandom *random, uint8_t *lines, int groups, int group_size) {
    uint8_t group_order[MAX_SIDE];
    draw_order(random, group_order, 0, groups);
    for (int group = 0; group < groups; group++)
        draw_order(random, lines + group * group_size, group_order[group] * group_size, group_size);
}

FS_INLINE void shuffle(const uint8_t *grid, uint8_t *moved, int box_rows, int box_columns, FsRandom random) {
    int side = box_rows * box_columns;
    if (fs_has_cell_above(grid, side * side, side)) {
        memset(moved, FS_MALFORMED_CELL, (size_t)(side * side));
        return;
    }
    /* `digits` has 256 entries so that any byte is a safe index, even if another thread changes the grid. */
    uint8_t digits[256] = {0}, rows[MAX_SIDE], columns[MAX_SIDE];
    draw_order(&random, digits + 1, 1, side);
    draw_lines(&random, rows, box_columns, box_rows);
    draw_lines(&random, columns, box_rows, box_columns);
    int transposed = box_rows == box_columns && fs_random_below(&random, 2);
    int row_step = transposed ? 1 : side, column_step = transposed ? side : 1;

    for (int row = 0; row < side; row++) {
        const uint8_t *line = grid + rows[row] * row_step;
        for (int column = 0; column < side; column++) *moved++ = digits[line[columns[column] * column_step]];
    }
}

void fs_shuffle(const uint8_t *grid, uint8_t *moved, int box_rows, int box_columns, uint64_t seed, uint64_t item) {
    FsRandom random = fs_random_for(seed, item);
    if (box_rows == 3 && box_columns == 3)
        shuffle(grid, moved, 3, 3, random); /* constants, so that the loops unroll */
    else
        shuffle(grid, moved, box_rows, box_columns, random);
}
