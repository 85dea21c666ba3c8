/* Patterns of cells with two candidates: XY- and XYZ-wings, and aligned pair exclusion. */
#include "techniques.h"

/* A pivot {x, y} or {x, y, z} sees the wings {x, z} and {y, z}. Whichever digit it takes, one of them is z. */
static bool try_wing(FsSolver *solver, int pivot, int first, int second) {
    const FsBoard *board = &solver->board;
    unsigned z = marks_of(board, first) & marks_of(board, second);
    unsigned xy = marks_of(board, first) ^ marks_of(board, second);
    if (!has_one(z) || (marks_of(board, pivot) & ~z) != xy) return false;

    bool pivot_has_z = marks_of(board, pivot) & z;
    FsStep *step = pivot_has_z ? begin_step(solver, FS_XYZ_WING, 44) : begin_step(solver, FS_XY_WING, 42);
    Cells victims = both(fs_peers[first], fs_peers[second]);
    eliminate_from_cells(solver, pivot_has_z ? both(victims, fs_peers[pivot]) : victims, z);
    step->digits = z;
    add_cell(step, pivot), add_cell(step, first), add_cell(step, second);
    return step->elimination_count > 0;
}

bool fs_find_wing(FsSolver *solver, int size) {
    Cells pairs = fs_cells_with_marks(&solver->board, 2);
    EACH_CELL(pivot, fs_cells_with_marks(&solver->board, size)) {
        for (Cells wings = both(pairs, fs_peers[pivot]); !is_empty(wings);) {
            int first = take_cell(&wings);
            EACH_CELL(second, wings)
                if (try_wing(solver, pivot, first, second)) return true;
        }
    }
    return false;
}

/* The digits of `cell` that go with no digit of `partner`. `barred[d]` is what cannot go with d. */
static unsigned unmatched(const FsBoard *board, int cell, int partner, const unsigned barred[9]) {
    unsigned digits = 0;
    EACH_BIT(digit, marks_of(board, cell))
        if (!(marks_of(board, partner) & ~barred[digit])) digits |= 1u << digit;
    return digits;
}

/* Two cells cannot take both digits of a two-candidate cell that sees them both. */
static bool try_aligned_pair(FsSolver *solver, int first, int second, Cells witnesses) {
    const FsBoard *board = &solver->board;
    unsigned barred[9], aligned = sees(first, second);
    FS_UNROLLED(digit, 9) barred[digit] = aligned << digit;
    EACH_CELL(witness, witnesses) {
        unsigned marks = marks_of(board, witness);
        barred[fs_lowest_index(marks)] |= fs_without_lowest(marks);
        barred[fs_lowest_index(fs_without_lowest(marks))] |= fs_lowest_bit(marks);
    }
    unsigned from_first = unmatched(board, first, second, barred);
    unsigned from_second = unmatched(board, second, first, barred);
    if (!(from_first | from_second)) return false;

    FsStep *step = begin_step(solver, FS_ALIGNED_PAIR, 62);
    add_cell(step, first), add_cell(step, second);
    EACH_CELL(witness, witnesses) add_helper(step, witness);
    eliminate_from_cell(solver, first, from_first);
    eliminate_from_cell(solver, second, from_second);
    return true;
}

bool fs_find_aligned_pair(FsSolver *solver, int size) {
    (void)size;
    Cells pairs = fs_cells_with_marks(&solver->board, 2), earlier = {0, 0};
    for (int second = 0; second < 81; second++) {
        if (solver->board.digits[second]) continue;
        Cells near = both(pairs, fs_peers[second]), seeing_one = {0, 0}, seeing_two = {0, 0};
        EACH_CELL(witness, near) {
            if (!(marks_of(&solver->board, witness) & marks_of(&solver->board, second))) continue;
            seeing_two = either(seeing_two, both(seeing_one, fs_peers[witness]));
            seeing_one = either(seeing_one, fs_peers[witness]);
        }
        EACH_CELL(first, both(earlier, seeing_two))
            if (try_aligned_pair(solver, first, second, both(near, fs_peers[first]))) return true;
        earlier = either(earlier, only(second));
    }
    return false;
}
