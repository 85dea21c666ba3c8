/* Chooses the cell to guess at, for both layouts.
 *
 * A cell is open if it has more than one digit. Among the open cells with the fewest digits, the search picks the one
 * whose open peers score most. In FS_FIXED_ORDER each peer scores 1. FS_ANY_ORDER weighs the peers of cell x as below,
 * which saves a quarter of the guesses:
 *
 *      x -1 -1 | 1 1 1 | 1 1 1
 *     -1  3  3 |
 *     -1  3  3 |
 *     ---------+
 *      1              and so on down the column
 */

/* The low bits of a score hold the cell's index, so the highest score also names its cell. A score is never 0. */
enum { CELL_BITS = 7 };

/* Returns one point for an open cell. `spare` is the cell's digits without the lowest. */
FS_INLINE Vec is_open(Vec spare) { return v_if_any(spare, v_splat(1 << CELL_BITS)); }

/* `score` where the set has exactly one digit, and 0 where it has more or none. */
FS_INLINE Vec if_one_digit(Vec sets, Vec score) {
    Vec below = v_less_one(sets);
    return v_if_greater(v_xor(sets, below), below, score);
}

/* Counts the open cells in each row and column of a box. */
FS_INLINE Triads open_cells_in(const Vec spare[9]) {
    Triads open;
    FS_UNROLLED(k, 3) {
        open.rows[k] = v_add3(is_open(spare[3 * k]), is_open(spare[3 * k + 1]), is_open(spare[3 * k + 2]));
        open.columns[k] = v_add3(is_open(spare[k]), is_open(spare[k + 3]), is_open(spare[k + 6]));
    }
    return open;
}

/* Scores the peers inside a cell's own box. Cell i gets rows[i / 3] + columns[i % 3] of the result. */
FS_INLINE Triads scores_within_box(const Triads *open, FsOrder order) {
    Triads scores;
    Vec in_box = v_add3(open->rows[0], open->rows[1], open->rows[2]);
    if (order == FS_FIXED_ORDER) {
        FS_UNROLLED(k, 3) scores.rows[k] = in_box, scores.columns[k] = v_splat(0); /* the cell counts itself */
        return scores;
    }
    Vec base = v_add(v_add3(in_box, in_box, in_box), v_splat(10 << CELL_BITS)); /* the least sum is -9 */
    FS_UNROLLED(k, 3) {
        Vec row = v_add(open->rows[k], open->rows[k]), column = v_add(open->columns[k], open->columns[k]);
        scores.rows[k] = v_sub(base, v_add(row, row));
        scores.columns[k] = v_sub(v_splat(0), v_add(column, column));
    }
    return scores;
}

#define PER_COLUMN(f, row) \
    f(row, 0), f(row, 1), f(row, 2), f(row, 3), f(row, 4), f(row, 5), f(row, 6), f(row, 7), f(row, 8)
#define PER_CELL(f)                                                                            \
    {PER_COLUMN(f, 0), PER_COLUMN(f, 1), PER_COLUMN(f, 2), PER_COLUMN(f, 3), PER_COLUMN(f, 4), \
     PER_COLUMN(f, 5), PER_COLUMN(f, 6), PER_COLUMN(f, 7), PER_COLUMN(f, 8)}

/* A cell's address is its row, column and box in fields of five bits, whose top bits stay clear. */
#define ADDRESS(row, column) ((row) | (column) << 5 | ((row) / 3 * 3 + (column) / 3) << 10)
static const uint16_t addresses[96] = PER_CELL(ADDRESS);

/* Returns nonzero for the cells that share a house with `address`. XOR leaves 0 in a field that matches. Adding 15
 * then sets the top bit of every field but those. */
FS_INLINE Vec shares_house(Vec cells, Vec address) {
    enum { EACH_FIELD = 1 | 1 << 5 | 1 << 10 };
    return v_without(v_splat(16 * EACH_FIELD), v_add(v_xor(cells, address), v_splat(15 * EACH_FIELD)));
}

/* Returns the set if it has just one digit, and otherwise the empty set. */
FS_INLINE uint32_t only_digit(uint32_t digits) { return fs_without_lowest(digits) ? 0 : digits; }
