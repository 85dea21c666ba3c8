/* Pointing and claiming: if a digit's places in one house all lie in a second, it is eliminated from the rest of that.
 * The *direct* form applies only when this leaves a third house with one place for the digit, and fills that place. */
#include "crossings.h"
#include "techniques.h"

static FsStep *describe(FsSolver *solver, FsTechnique technique, int score, Crossing at, int digit) {
    FsStep *step = begin_step(solver, technique, score);
    step->houses = 1u << at.base;
    step->cover_houses = 1u << at.cover;
    step->digits = 1u << digit;
    add_cells_at(step, at.base, places_of(&solver->board, at.base, digit));
    return step;
}

static bool clear_cover(FsSolver *solver, Crossing at, int digit) {
    describe(solver, FS_INTERSECTION, at.base < COLUMNS ? 26 : 28, at, digit);
    eliminate(solver, 9 * at.cover + digit, ~at.in_cover);
    return report(solver);
}

/* Looks for a hidden single that the eliminations would leave in a house parallel to the base. */
static bool fill_neighbour(FsSolver *solver, Crossing at, int digit) {
    const FsBoard *board = &solver->board;
    int seat = at.base < COLUMNS ? 1 : at.base >= ROWS ? 2 : 3;
    EACH_BIT(lost, places_of(board, at.cover, digit) & ~at.in_cover) {
        int group = fs_seats[fs_members[9 * at.cover + digit][lost]][seat].group;
        unsigned left = 0;
        EACH_BIT(place, board->options[group])
            if (!(fs_cell_houses[fs_members[group][place] / 9] >> at.cover & 1)) left |= 1u << place;
        if (!has_one(left)) continue;
        FsStep *step = describe(solver, FS_DIRECT_INTERSECTION, at.base < COLUMNS ? 17 : 19, at, digit);
        step->placement = fs_members[group][fs_lowest_index(left)];
        if (report(solver)) return true;
    }
    return false;
}

FS_INLINE bool search(FsSolver *solver, bool direct) {
    const FsBoard *board = &solver->board;
    FS_UNROLLED(kind, KINDS) {
        for (int nth = 0; nth < 9; nth++) {
            for (int third = 0; third < 3; third++) {
                Crossing at = crossing(kind, nth, third);
                EACH_BIT(digit, locked_digits(board->options, at)) {
                    if (has_one(places_of(board, at.base, digit))) continue; /* a hidden single */
                    if (direct ? fill_neighbour(solver, at, digit) : clear_cover(solver, at, digit)) return true;
                }
            }
        }
    }
    return false;
}

bool fs_find_direct_intersection(FsSolver *solver, int size FS_UNUSED) {
    return search(solver, true);
}

bool fs_find_intersection(FsSolver *solver, int size FS_UNUSED) {
    return search(solver, false);
}
