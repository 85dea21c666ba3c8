/* XY- and XYZ-wings. */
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
    return step->elimination_count && report(solver);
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
