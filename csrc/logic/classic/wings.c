/* XY- and XYZ-wings. */
#include "techniques.h"

/* A pivot {x, y} or {x, y, z} sees the wings {x, z} and {y, z}. Whichever digit it takes, one of them is z. */
static bool try_wing(FsSolver *solver, int pivot, int first, int second) {
    const FsBoard *board = &solver->board;
    unsigned z = candidates_of(board, first) & candidates_of(board, second);
    unsigned xy = candidates_of(board, first) ^ candidates_of(board, second);
    if (!has_one(z) || (candidates_of(board, pivot) & ~z) != xy) return false;

    bool pivot_has_z = candidates_of(board, pivot) & z;
    FsStep *step = pivot_has_z ? begin_step(solver, FS_XYZ_WING, 44) : begin_step(solver, FS_XY_WING, 42);
    Cells targets = both(fs_peers[first], fs_peers[second]);
    eliminate_from_cells(solver, pivot_has_z ? both(targets, fs_peers[pivot]) : targets, z);
    step->digits = z;
    add_cell(step, pivot), add_cell(step, first), add_cell(step, second);
    return step->elimination_count && report(solver);
}

bool fs_find_wing(FsSolver *solver, int size) {
    Cells pairs = fs_cells_of_size(&solver->board, 2);
    EACH_CELL(pivot, fs_cells_of_size(&solver->board, size)) {
        for (Cells wings = both(pairs, fs_peers[pivot]); !is_empty(wings);) {
            int first = take_cell(&wings);
            EACH_CELL(second, wings)
                if (try_wing(solver, pivot, first, second)) return true;
        }
    }
    return false;
}
