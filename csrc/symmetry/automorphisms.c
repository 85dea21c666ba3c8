/* Counts the arrangements that give the same grid with its digits relabelled.
 *
 * For a solved grid, the minlex search gives the count. For any other, this tries each order of the columns, and
 * matches the rows one at a time. */
#include <string.h>

#include "rows.h"
#include "symmetry.h"

enum { COLUMN_ORDERS = 6 * 6 * 6 * 6, UNPAIRED = 15 };

/* A one-to-one map of digits, as far as it is known. A blank maps to a blank. */
typedef struct { uint8_t to[10], from[10]; } Relabelling;

typedef struct {
    const uint8_t *grid;
    int row_step;       /* 9, or 1 for the transpose */
    uint8_t columns[9]; /* the offset in a row of the cell that moves to each place */
} Arrangement;

/* Extends the relabelling so that `row` turns into row `place` of the grid. Returns 0 if that is impossible. */
FS_INLINE int match_row(const Arrangement *arrangement, int row, int place, Relabelling *labels) {
    for (int i = 0; i < 9; i++) {
        uint8_t digit = arrangement->grid[row * arrangement->row_step + arrangement->columns[i]];
        uint8_t wanted = arrangement->grid[9 * place + i];
        if (labels->to[digit] == wanted) continue;
        if (labels->to[digit] != UNPAIRED || labels->from[wanted] != UNPAIRED) return 0;
        labels->to[digit] = wanted;
        labels->from[wanted] = digit;
    }
    return 1;
}

static int count_row_orders(const Arrangement *arrangement, int place, uint32_t left, const Relabelling *known) {
    if (place == 9) return 1;
    int count = 0;
    for (uint32_t rows = rows_that_may_follow(left); rows; rows = fs_without_lowest(rows)) {
        Relabelling labels = *known;
        if (match_row(arrangement, fs_lowest_index(rows), place, &labels))
            count += count_row_orders(arrangement, place + 1, left ^ fs_lowest_bit(rows), &labels);
    }
    return count;
}

static Arrangement arrange(const uint8_t grid[81], int transposed, int order) {
    Arrangement arrangement = {grid, transposed ? 1 : 9, {0}};
    const uint8_t *stacks = ORDERS[order % 6];
    FS_UNROLLED(stack, 3) {
        const uint8_t *within = ORDERS[(order /= 6) % 6];
        FS_UNROLLED(i, 3)
            arrangement.columns[3 * stack + i] = (uint8_t)((3 * stacks[stack] + within[i]) * (transposed ? 9 : 1));
    }
    return arrangement;
}

int fs_automorphisms(const uint8_t grid[81]) {
    uint8_t cells[81], form[81]; /* a copy, which no other thread can change after the check */
    memcpy(cells, grid, 81);
    if (fs_has_cell_above(cells, 81, 9)) return 0;
    if (is_solved(cells)) return fs_minlex_of_solution(cells, form);

    Relabelling blanks_only;
    memset(&blanks_only, UNPAIRED, sizeof blanks_only);
    blanks_only.to[0] = blanks_only.from[0] = 0;
    int count = 0;
    for (int transposed = 0; transposed < 2; transposed++) {
        for (int order = 0; order < COLUMN_ORDERS; order++) {
            Arrangement arrangement = arrange(cells, transposed, order);
            count += count_row_orders(&arrangement, 0, ALL_ROWS, &blanks_only);
        }
    }
    return count;
}
