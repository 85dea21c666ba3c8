/* Pointing and claiming: a digit whose places in one unit all lie in a second leaves the rest of the second.
 * The direct form counts only when that leaves a third unit with one place for the digit. */
#include "techniques.h"

/* Where a box and a line cross, as places in each. */
typedef struct { int base, cover; unsigned in_base, in_cover; } Crossing;

/* The kinds of (base, cover), in the order of the search. */
enum { BOX_COLUMN, BOX_ROW, COLUMN_BOX, ROW_BOX, KINDS };

/* The `third` (0 to 2) of the units of the cover's kind that cross the `nth` unit of the base's kind. */
static inline Crossing crossing(int kind, int nth, int third) {
    int major = nth / 3, minor = nth % 3;
    switch (kind) {
    case BOX_COLUMN: return (Crossing){nth, COLUMNS + 3 * minor + third, 0111u << third, 07u << 3 * major};
    case BOX_ROW: return (Crossing){nth, ROWS + 3 * major + third, 07u << 3 * third, 07u << 3 * minor};
    case COLUMN_BOX: return (Crossing){COLUMNS + nth, 3 * third + major, 07u << 3 * third, 0111u << minor};
    default: return (Crossing){ROWS + nth, 3 * major + third, 07u << 3 * third, 07u << 3 * minor};
    }
}

static FsStep *describe(FsSolver *solver, FsTechnique technique, int score, Crossing at, int digit) {
    FsStep *step = begin_step(solver, technique, score);
    step->units = 1u << at.base;
    step->cover_units = 1u << at.cover;
    step->digits = 1u << digit;
    add_cells_at(step, at.base, places_of(&solver->board, at.base, digit));
    return step;
}

static bool clear_cover(FsSolver *solver, Crossing at, int digit) {
    describe(solver, FS_INTERSECTION, at.base < COLUMNS ? 26 : 28, at, digit);
    eliminate(solver, 9 * at.cover + digit, ~at.in_cover);
    return true;
}

/* Looks for a hidden single in the units, parallel to the base, that lose places to it. */
static bool fill_neighbour(FsSolver *solver, Crossing at, int digit) {
    const FsBoard *board = &solver->board;
    int seat = at.base < COLUMNS ? 1 : at.base >= ROWS ? 2 : 3;
    EACH_BIT(lost, places_of(board, at.cover, digit) & ~at.in_cover) {
        int group = fs_seats[fs_members[9 * at.cover + digit][lost]][seat].group;
        unsigned left = 0;
        EACH_BIT(place, board->options[group])
            if (!(fs_cell_units[fs_members[group][place] / 9] >> at.cover & 1)) left |= 1u << place;
        if (!has_one(left)) continue;
        FsStep *step = describe(solver, FS_DIRECT_INTERSECTION, at.base < COLUMNS ? 17 : 19, at, digit);
        step->placement = fs_members[group][fs_lowest_index(left)];
        return true;
    }
    return false;
}

FS_INLINE bool search(FsSolver *solver, bool direct) {
    const FsBoard *board = &solver->board;
    FS_UNROLLED(kind, KINDS) {
        for (int nth = 0; nth < 9; nth++) {
            for (int third = 0; third < 3; third++) {
                Crossing at = crossing(kind, nth, third);
                const uint16_t *base = &board->options[9 * at.base], *cover = &board->options[9 * at.cover];
                unsigned locked = 0;
                FS_UNROLLED(digit, 9)
                    locked |= (unsigned)((base[digit] != 0) & !(base[digit] & ~at.in_base) &
                                         ((cover[digit] & ~at.in_cover) != 0)) << digit;
                EACH_BIT(digit, locked)
                    if (direct ? fill_neighbour(solver, at, digit) : clear_cover(solver, at, digit)) return true;
            }
        }
    }
    return false;
}

bool fs_find_direct_intersection(FsSolver *solver, int size) {
    (void)size;
    return search(solver, true);
}

bool fs_find_intersection(FsSolver *solver, int size) {
    (void)size;
    return search(solver, false);
}
