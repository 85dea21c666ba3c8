/* What the minlex search needs to know about a grid's rows. */
#pragma once

#include "rows.h"

/* The grid or its transpose, with facts about each row. */
typedef struct {
    uint8_t cells[9][9];
    uint8_t givens[9][3]; /* the number of givens, by row and stack */
    uint16_t twins[9];    /* each row's *twins*: earlier equal rows of its band, and the rows of earlier equal bands */
    uint16_t twinned;     /* the rows that have a twin */
    uint16_t clashing;    /* the rows that hold a digit twice */
} View;

static int bands_are_equal(const Row a[3], const Row b[3]) {
    if (a[0] + a[1] + a[2] != b[0] + b[1] + b[2]) return 0;
    for (int order = 0; order < 6; order++)
        if (a[0] == b[ORDERS[order][0]] && a[1] == b[ORDERS[order][1]]) return 1;
    return 0;
}

/* Swapping twins changes nothing, so the search tries only one order of them. Without this, the empty grid would
 * be the slowest. */
static void find_twins(View *view, const Row rows[9]) {
    view->twinned = 0;
    FS_UNROLLED(row, 9) {
        view->twins[row] = 0;
        FS_UNROLLED(i, row % 3) view->twins[row] |= (uint16_t)((rows[row - 1 - i] == rows[row]) << (row - 1 - i));
    }
    for (int top = 3; top < 9; top += 3)
        for (int earlier = 0; earlier < top; earlier += 3)
            if (bands_are_equal(rows + earlier, rows + top))
                for (int row = top; row < top + 3; row++) view->twins[row] |= (uint16_t)(7 << earlier);
    FS_UNROLLED(row, 9) view->twinned |= (uint16_t)((view->twins[row] != 0) << row);
}

FS_INLINE void read_view(View *view, const uint8_t grid[81], int row_step, int column_step) {
    Row rows[9] = {0};
    view->clashing = 0;
    for (int row = 0; row < 9; row++) {
        uint32_t seen = 0, repeated = 0;
        FS_UNROLLED(stack, 3) {
            int givens = 0;
            FS_UNROLLED(i, 3) {
                uint8_t digit = grid[row * row_step + (3 * stack + i) * column_step];
                view->cells[row][3 * stack + i] = digit;
                rows[row] = rows[row] << 4 | digit;
                givens += digit != 0;
                repeated |= seen & 1u << digit;
                seen |= 1u << digit;
            }
            view->givens[row][stack] = (uint8_t)givens;
        }
        view->clashing |= (uint16_t)((repeated > 1) << row);
    }
    find_twins(view, rows);
}

/* Returns a mask of the ORDERS of stacks worth trying: those that keep equal stacks in their original order. It
 * takes the other view, whose bands are this view's stacks. */
static uint32_t distinct_stack_orders(const View *other) {
    uint32_t orders = 0;
    FS_UNROLLED(order, 6) {
        const uint8_t *stacks = ORDERS[order];
        uint32_t last = 7u << 3 * stacks[2], middle = 7u << 3 * stacks[1];
        uint32_t overtaken = (other->twins[3 * stacks[0]] & (middle | last)) | (other->twins[3 * stacks[1]] & last);
        orders |= (uint32_t)!overtaken << order;
    }
    return orders;
}

/* Ranks a first row that repeats no digit, lowest first. Its digits are labelled in order, so only the number of
 * givens in each stack matters: the fewer in the early stacks, the smaller the row. */
FS_INLINE int first_row_rank(const View *view, int row, const uint8_t stacks[3]) {
    const uint8_t *givens = view->givens[row];
    return givens[stacks[0]] << 4 | givens[stacks[1]] << 2 | givens[stacks[2]];
}

/* Returns the rows that may come next, leaving out any row whose twin is still unused. */
FS_INLINE uint32_t next_rows(const View *view, uint32_t left) {
    uint32_t rows = rows_that_may_follow(left);
    for (uint32_t rest = rows & view->twinned; rest; rest = fs_without_lowest(rest))
        if (view->twins[fs_lowest_index(rest)] & left) rows ^= fs_lowest_bit(rest);
    return rows;
}
