/* What both layouts need to make a guess.
 *
 * The cell to guess at is, of those with the fewest digits, the one whose open peers score most.
 * In FS_FIXED_ORDER each scores 1. FS_ANY_ORDER weighs them, which saves a quarter of the guesses:
 *
 *      x -1 -1 | 1 1 1 | 1 1 1
 *     -1  3  3 |
 *     -1  3  3 |
 *     ---------+
 *      1              and so on down the column
 */

/* A cell's score carries the cell itself in its low bits. It is never 0. */
enum { CELL_BITS = 7 };

/* A point for a cell that has spare digits. */
FS_INLINE Vec is_open(Vec spare) { return v_if_any(spare, v_splat(1 << CELL_BITS)); }

/* `score` where the set has exactly one digit, and 0 where it has more or none. */
FS_INLINE Vec if_one_digit(Vec sets, Vec score) {
    Vec below = v_less_one(sets);
    return v_if_greater(v_xor(sets, below), below, score);
}

/* The sums along the rows and columns of a box. */
FS_INLINE Triads open_cells_in(const Vec spare[9]) {
    Triads open;
    FS_UNROLLED(k, 3) {
        open.rows[k] = v_add3(is_open(spare[3 * k]), is_open(spare[3 * k + 1]), is_open(spare[3 * k + 2]));
        open.columns[k] = v_add3(is_open(spare[k]), is_open(spare[k + 3]), is_open(spare[k + 6]));
    }
    return open;
}

/* What the peers in its own box add to the score of a cell: rows[i / 3] + columns[i % 3] for cell i. */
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

/* Not zero for the cells that share a house with `address`: only a field of 0 does not carry into its top bit. */
FS_INLINE Vec shares_house(Vec cells, Vec address) {
    enum { EACH_FIELD = 1 | 1 << 5 | 1 << 10 };
    return v_without(v_splat(16 * EACH_FIELD), v_add(v_xor(cells, address), v_splat(15 * EACH_FIELD)));
}

/* The set itself if it is one digit, else none. */
FS_INLINE uint32_t only_digit(uint32_t digits) { return fs_without_lowest(digits) ? 0 : digits; }
