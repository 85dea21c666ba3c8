/* What both layouts need to make a guess. */

/* A score for choosing a cell carries that cell in its low bits. */
enum { CELL_BITS = 7 };

#define PER_COLUMN(f, row) f(row, 0), f(row, 1), f(row, 2), f(row, 3), f(row, 4), f(row, 5), f(row, 6), f(row, 7), f(row, 8)
#define PER_CELL(f)                                                                            \
    {PER_COLUMN(f, 0), PER_COLUMN(f, 1), PER_COLUMN(f, 2), PER_COLUMN(f, 3), PER_COLUMN(f, 4), \
     PER_COLUMN(f, 5), PER_COLUMN(f, 6), PER_COLUMN(f, 7), PER_COLUMN(f, 8)}

/* A cell's address is its row, column and box in fields of five bits, whose top bits stay clear. */
#define ADDRESS(row, column) ((row) | (column) << 5 | ((row) / 3 * 3 + (column) / 3) << 10)
static const uint16_t addresses[96] = PER_CELL(ADDRESS);

/* Not zero for the cells that share a unit with `address`: only a field of 0 does not carry into its top bit. */
FS_INLINE Vec shares_unit(Vec cells, Vec address) {
    enum { EACH_FIELD = 1 | 1 << 5 | 1 << 10 };
    return v_without(v_splat(16 * EACH_FIELD), v_add(v_xor(cells, address), v_splat(15 * EACH_FIELD)));
}

/* The set itself if it is one digit, else none. */
FS_INLINE uint32_t only_digit(uint32_t digits) { return fs_without_lowest(digits) ? 0 : digits; }
