/* Aligned exclusion: two or three cells cannot take all the digits of a *witness*, a cell that sees them all. */
#include "techniques.h"

/* Returns the candidates of `cell` that fit with no candidate of `partner`. `barred[d]` is what clashes with d. */
static unsigned unmatched(const FsBoard *board, int cell, int partner, const unsigned barred[9]) {
    unsigned digits = 0;
    EACH_BIT(digit, candidates_of(board, cell))
        if (!(candidates_of(board, partner) & ~barred[digit])) digits |= 1u << digit;
    return digits;
}

/* Two cells cannot take both digits of a two-candidate cell that sees them both. */
static bool try_aligned_pair(FsSolver *solver, int first, int second, Cells witnesses) {
    const FsBoard *board = &solver->board;
    unsigned barred[9], aligned = sees(first, second);
    FS_UNROLLED(digit, 9) barred[digit] = aligned << digit;
    EACH_CELL(witness, witnesses) {
        unsigned candidates = candidates_of(board, witness);
        barred[fs_lowest_index(candidates)] |= fs_without_lowest(candidates);
        barred[fs_lowest_index(fs_without_lowest(candidates))] |= fs_lowest_bit(candidates);
    }
    unsigned from_first = unmatched(board, first, second, barred);
    unsigned from_second = unmatched(board, second, first, barred);
    if (!(from_first | from_second)) return false;

    FsStep *step = begin_step(solver, FS_ALIGNED_PAIR, 62);
    add_cell(step, first), add_cell(step, second);
    EACH_CELL(witness, witnesses) add_helper(step, witness);
    eliminate_from_cell(solver, first, from_first);
    eliminate_from_cell(solver, second, from_second);
    return report(solver);
}

bool fs_find_aligned_pair(FsSolver *solver, int size FS_UNUSED) {
    Cells pairs = fs_cells_of_size(&solver->board, 2), earlier = {0, 0};
    for (int second = 0; second < 81; second++) {
        if (solver->board.digits[second]) continue;
        Cells near = both(pairs, fs_peers[second]), seeing_one = {0, 0}, seeing_two = {0, 0};
        EACH_CELL(witness, near) {
            if (!(candidates_of(&solver->board, witness) & candidates_of(&solver->board, second))) continue;
            seeing_two = either(seeing_two, both(seeing_one, fs_peers[witness]));
            seeing_one = either(seeing_one, fs_peers[witness]);
        }
        EACH_CELL(first, both(earlier, seeing_two))
            if (try_aligned_pair(solver, first, second, both(near, fs_peers[first]))) return true;
        earlier = either(earlier, only(second));
    }
    return false;
}

typedef struct {
    int cells[3];
    int witness_count;
    unsigned witnesses[20]; /* their digits */
} Triplet;

/* Returns the digits that the third cell can hold if the first two take the digits `a` and `b`, given as bits. */
static unsigned third_digits(const FsBoard *board, const Triplet *triplet, unsigned a, unsigned b) {
    const int *cells = triplet->cells;
    if (a == b && sees(cells[0], cells[1])) return 0;
    unsigned digits = candidates_of(board, cells[2]);
    if (sees(cells[0], cells[2])) digits &= ~a;
    if (sees(cells[1], cells[2])) digits &= ~b;
    for (int i = 0; i < triplet->witness_count; i++) {
        unsigned left = triplet->witnesses[i] & ~(a | b);
        if (!left) return 0;
        if (!has_several(left)) digits &= ~left;
    }
    return digits;
}

static bool try_aligned_triplet(FsSolver *solver, int first, int second, int third, Cells witnesses) {
    const FsBoard *board = &solver->board;
    Triplet triplet;
    triplet.cells[0] = first, triplet.cells[1] = second, triplet.cells[2] = third;
    triplet.witness_count = 0;
    EACH_CELL(witness, witnesses) triplet.witnesses[triplet.witness_count++] = candidates_of(board, witness);

    unsigned unused[3] = {candidates_of(board, first), candidates_of(board, second), candidates_of(board, third)};
    EACH_BIT(a, candidates_of(board, first)) {
        EACH_BIT(b, candidates_of(board, second)) {
            unsigned digits = third_digits(board, &triplet, 1u << a, 1u << b);
            if (digits) unused[0] &= ~(1u << a), unused[1] &= ~(1u << b), unused[2] &= ~digits;
        }
        if (!(unused[0] | unused[1] | unused[2])) return false;
    }

    FsStep *step = begin_step(solver, FS_ALIGNED_TRIPLET, 75);
    EACH_CELL(witness, witnesses) add_helper(step, witness);
    for (int i = 0; i < 3; i++) {
        add_cell(step, triplet.cells[i]);
        eliminate_from_cell(solver, triplet.cells[i], unused[i]);
    }
    return report(solver);
}

static bool has_several_cells(Cells set) {
    return (set.upper & (set.upper - 1)) | (set.lower & (set.lower - 1)) || (set.upper && set.lower);
}

/* Tries only the triplets that Explainer does: the third cell has two or three candidates and sees one of the others,
 * and at least two witnesses see all three. */
bool fs_find_aligned_triplet(FsSolver *solver, int size FS_UNUSED) {
    if (solver->frozen) return false;
    const FsBoard *board = &solver->board;
    Cells small = either(fs_cells_of_size(board, 2), fs_cells_of_size(board, 3)), earlier = {0, 0};
    for (int second = 0; second < 81; second++) {
        if (board->digits[second]) continue;
        EACH_CELL(first, earlier) {
            Cells near = both(small, both(fs_peers[first], fs_peers[second]));
            if (!has_several_cells(near)) continue;
            Cells seeing_one = {0, 0}, seeing_two = {0, 0};
            EACH_CELL(witness, near) {
                seeing_two = either(seeing_two, both(seeing_one, fs_peers[witness]));
                seeing_one = either(seeing_one, fs_peers[witness]);
            }
            Cells thirds = except(both(small, seeing_two), either(only(first), only(second)));
            Cells sides[] = {fs_peers[first], except(fs_peers[second], fs_peers[first])};
            for (int side = 0; side < 2; side++)
                EACH_CELL(third, both(thirds, sides[side]))
                    if (try_aligned_triplet(solver, first, second, third, both(near, fs_peers[third]))) return true;
        }
        earlier = either(earlier, only(second));
    }
    return false;
}
