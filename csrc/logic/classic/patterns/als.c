/* Almost locked sets (ALS): n cells of a house with n + 1 digits, so that they hold all of them but one.
 *
 * A *restricted common* of two sets is a digit that only one of them can hold, since all its places in one see
 * all those in the other. The set that does not hold it is locked: it holds all its other digits.
 */
#include <limits.h>
#include <stdlib.h>

#include "cell_sets.h"
#include "patterns.h"

typedef struct {
    Cells cells;
    int size;
    unsigned digits;
    Cells places[9];
    Cells rivals[9]; /* the places of the digit, elsewhere, that see all of these */
} Als;

typedef struct {
    const Als *set;
    unsigned commons;
} Neighbour;

static bool lies_in_a_line(Cells cells) {
    uint32_t houses = ~0u;
    EACH_CELL(cell, cells) houses &= fs_cell_houses[cell];
    return houses >> COLUMNS != 0;
}

/* Returns how many sets there are, and writes them unless `found` is NULL. */
static int find_sets(const FsBoard *board, Als *found) {
    Cells holders[9];
    for (int digit = 0; digit < 9; digit++) holders[digit] = holders_of(board, digit);
    CellSets sets;
    int count = 0;
    for (int house = 0; house < HOUSES; house++) {
        tabulate_sets(&sets, board, house);
        EACH_SUBSET(places, sets.open) {
            if (size_of(sets.digits[places]) != size_of(places) + 1) continue;
            Cells cells = cells_at(house, places);
            /* Count a set once: a single cell with its box, and cells of both a box and a line with the line. */
            if (house >= COLUMNS ? has_one(places) : has_several(places) && lies_in_a_line(cells)) continue;
            count++;
            if (!found) continue;
            Als *set = found++;
            *set = (Als){.cells = cells, .size = size_of(places), .digits = sets.digits[places]};
            EACH_BIT(digit, set->digits) {
                set->places[digit] = both(cells, holders[digit]);
                set->rivals[digit] = seeing_all(holders[digit], set->places[digit]);
            }
        }
    }
    return count;
}

static unsigned restricted_commons(const Als *a, const Als *b) {
    unsigned commons = 0;
    EACH_BIT(digit, a->digits & b->digits) commons |= (unsigned)is_within(a->places[digit], b->rivals[digit]) << digit;
    return commons;
}

/* Returns those of `digits` that would give an elimination, if one of the two sets were known to hold them. */
static unsigned useful_digits(const Als *a, const Als *b, unsigned digits) {
    unsigned useful = 0;
    EACH_BIT(digit, digits & a->digits & b->digits)
        useful |= (unsigned)!is_empty(both(a->rivals[digit], b->rivals[digit])) << digit;
    return useful;
}

static void eliminate_rivals(FsSolver *solver, const Als *a, const Als *b, unsigned digits) {
    EACH_BIT(digit, digits) eliminate_from_cells(solver, both(a->rivals[digit], b->rivals[digit]), 1u << digit);
}

/* ALS-XZ. With one restricted common, one of the two sets is locked. With two, both are. */
static void try_xz(FsSolver *solver, const Als *a, const Als *b, unsigned commons, int *best_size) {
    bool is_double = has_several(commons);
    unsigned shared = useful_digits(a, b, is_double ? commons : ~commons);
    unsigned of_a = is_double ? useful_digits(a, a, ~commons) : 0, of_b = is_double ? useful_digits(b, b, ~commons) : 0;
    if (!(shared | of_a | of_b)) return;

    FsStep *step = begin_pattern(solver, FS_ALS_XZ, shared);
    add_part(step, a->cells, commons), add_part(step, b->cells, commons);
    eliminate_rivals(solver, a, b, shared);
    eliminate_rivals(solver, a, a, of_a);
    EACH_BIT(digit, of_b) eliminate_from_cells(solver, except(b->rivals[digit], a->rivals[digit]), 1u << digit);
    report_best(solver, best_size, a->size + b->size);
}

/* ALS-XY-wing. The pivot lacks only one of its digits, so it holds x or y, and that locks one of the wings. */
static void try_xy_wing(FsSolver *solver, const Als *pivot, Neighbour a, Neighbour b, int *best_size) {
    int size = pivot->size + a.set->size + b.set->size;
    if (size >= *best_size || is_within(a.set->cells, b.set->cells) || is_within(b.set->cells, a.set->cells)) return;
    EACH_BIT(x, a.commons) {
        EACH_BIT(y, b.commons & ~(1u << x)) {
            unsigned useful = useful_digits(a.set, b.set, ~(1u << x | 1u << y));
            if (!useful) continue;
            FsStep *step = begin_pattern(solver, FS_ALS_XY_WING, useful);
            add_part(step, pivot->cells, 0), add_part(step, a.set->cells, 1u << x), add_part(step, b.set->cells, 1u << y);
            eliminate_rivals(solver, a.set, b.set, useful);
            report_best(solver, best_size, size);
        }
    }
}

static bool search(FsSolver *solver, int size, const Als *sets, int count, Neighbour *neighbours) {
    int best_size = INT_MAX;
    for (const Als *set = sets; set < sets + count; set++) {
        if (is_stopped(solver)) return false;
        int known = 0;
        for (const Als *other = size == 2 ? set + 1 : sets; other < sets + count; other++) {
            Neighbour next = {other, set->size + other->size < best_size ? restricted_commons(set, other) : 0};
            if (!next.commons) continue;
            if (size == 2) try_xz(solver, set, other, next.commons, &best_size);
            else for (int i = 0; i < known; i++) try_xy_wing(solver, set, neighbours[i], next, &best_size);
            neighbours[known++] = next;
        }
    }
    return best_size != INT_MAX;
}

/* `size` is the number of sets: two for ALS-XZ, and three for an ALS-XY-wing. */
bool fs_find_als(FsSolver *solver, int size) {
    size_t room = (size_t)find_sets(&solver->board, NULL) + 1;
    Als *sets = malloc(room * sizeof *sets);
    Neighbour *neighbours = malloc(room * sizeof *neighbours);
    solver->out_of_memory |= !sets || !neighbours;
    bool found = sets && neighbours && search(solver, size, sets, find_sets(&solver->board, sets), neighbours);
    free(sets), free(neighbours);
    return found;
}
