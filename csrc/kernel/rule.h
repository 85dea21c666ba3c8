/* The box rule: all the reasoning of the kernel. It works the same whether a lane is a box or a puzzle.
 *
 * A triad is the three cells that a box shares with a row or a column.
 *
 *     x[0] x[1] x[2]   rows[0]
 *     x[3] x[4] x[5]   rows[1]
 *     x[6] x[7] x[8]   rows[2]
 *     columns[0..2]
 */
#include "../simd/derived.h"

/* The digits still possible in each triad of a box. */
typedef struct { Vec rows[3], columns[3]; } Triads;

FS_INLINE Triads triads_of(const Vec x[9]) {
    Triads triads;
    FS_UNROLLED(k, 3) {
        triads.rows[k] = v_or3(x[3 * k], x[3 * k + 1], x[3 * k + 2]);
        triads.columns[k] = v_or3(x[k], x[k + 3], x[k + 6]);
    }
    return triads;
}

/* A digit may use line k of a box only if the other two boxes on those lines can take the other two.
 * This does the row and column eliminations and locked candidates at once. */
FS_INLINE Vec supported(const Vec a[3], const Vec b[3], int k) {
    return v_or_both(v_and(a[(k + 1) % 3], b[(k + 2) % 3]), a[(k + 2) % 3], b[(k + 1) % 3]);
}

/* A cell with one digit takes it from the rest of the box. `placed` is a parity, so two cells that hold
 * the same digit empty each other, and that contradiction costs nothing to find. */
FS_INLINE void apply_naked_singles(Vec x[9]) {
    Vec single[9];
    FS_UNROLLED(i, 9) single[i] = v_if_single(x[i]);
    Vec placed = v_xor3(v_xor3(single[0], single[1], single[2]), v_xor3(single[3], single[4], single[5]),
                        v_xor3(single[6], single[7], single[8]));
    FS_UNROLLED(i, 9) x[i] = v_without_xor(x[i], placed, single[i]);
}

/* Returns the digits that a triad loses when three digits are confined to it, and so fill it. `many` holds the
 * digits that are not confined to one triad. */
FS_INLINE Vec crowded_out(Vec triad, Vec many) {
    Vec confined = v_without(triad, many);
    return v_if_any(v_without_lowest(v_without_lowest(confined)), many);
}

/* Filling triads adds a quarter to the cost of the rule. Most puzzles gain little from it, but some need
 * eight times the guesses without it, so no position counts as a fixpoint until it has been tried. */
typedef enum { QUICKLY, FILLING_TRIADS } Thoroughness;

/* Updates a box from what its neighbours support. */
FS_INLINE void update_box(Vec x[9], const Triads *support, Thoroughness thoroughness) {
    FS_UNROLLED(i, 9) x[i] = v_opaque(v_and3(x[i], support->rows[i / 3], support->columns[i % 3]));

    Triads t = triads_of(x);
    Vec many_rows = v_in_two_or_more(t.rows[0], t.rows[1], t.rows[2]);
    Vec many_columns = v_in_two_or_more(t.columns[0], t.columns[1], t.columns[2]);
    if (thoroughness == FILLING_TRIADS) {
        FS_UNROLLED(k, 3) {
            t.rows[k] = crowded_out(t.rows[k], many_rows);
            t.columns[k] = crowded_out(t.columns[k], many_columns);
        }
        FS_UNROLLED(i, 9) x[i] = v_without(x[i], v_or(t.rows[i / 3], t.columns[i % 3]));
    }

    /* Hidden singles: a digit left in one row and one column of the box takes that cell. */
    Vec many_places = v_or(many_rows, many_columns);
    FS_UNROLLED(i, 9) x[i] = v_narrow(x[i], many_places);

    apply_naked_singles(x);
}

/* Returns 0 in the lanes where some cell has no digit left. */
FS_INLINE Vec smallest_cell(const Vec x[9]) {
    Vec rows[3];
    FS_UNROLLED(k, 3) rows[k] = v_min(v_min(x[3 * k], x[3 * k + 1]), x[3 * k + 2]);
    return v_min(v_min(rows[0], rows[1]), rows[2]);
}

FS_INLINE Vec digits_in_box(const Triads *t) { return v_or3(t->rows[0], t->rows[1], t->rows[2]); }

/* A box's weight is the sum of its triads' bit masks, so it falls whenever a triad loses a digit. In a box with no
 * contradiction, it reaches SOLVED_BOX_WEIGHT exactly when each digit is left in one row and one column. */
enum { SOLVED_BOX_WEIGHT = 2 * FS_ALL_DIGITS };
FS_INLINE Vec weight_of(const Triads *t) {
    return v_add(v_add3(t->rows[0], t->rows[1], t->rows[2]), v_add3(t->columns[0], t->columns[1], t->columns[2]));
}
