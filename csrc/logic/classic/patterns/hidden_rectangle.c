/* A unique rectangle with one corner {x, y}. If x has no other place in the row or the column of the opposite
 * corner, then a y there would fill the rectangle with x and y, which could be swapped. */
#include "patterns.h"

static bool try_rectangle(FsSolver *solver, int corner, int opposite, int x) {
    const FsBoard *board = &solver->board;
    unsigned pair = candidates_of(board, corner);
    int in_row = opposite / 9 * 9 + corner % 9, in_column = corner / 9 * 9 + opposite % 9;
    if ((box_of(corner) == box_of(in_row)) == (box_of(corner) == box_of(in_column))) return false;
    if (conjugate_of(board, opposite, line_of(opposite, ROWS), x) != in_row) return false;
    if (conjugate_of(board, opposite, line_of(opposite, COLUMNS), x) != in_column) return false;
    /* If a pencilmark puzzle's clues leave out x or y, the swap is impossible. Eliminations by logic do no harm. */
    if (!solver->marks_are_deduced && pair & ~(candidates_of(board, in_row) & candidates_of(board, in_column)))
        return false;

    FsStep *step = begin_pattern(solver, FS_HIDDEN_RECTANGLE, 1u << x);
    add_cell(step, corner), add_cell(step, in_row), add_cell(step, in_column), add_cell(step, opposite);
    eliminate_from_cell(solver, opposite, pair ^ step->digits);
    return report(solver);
}

bool fs_find_hidden_rectangle(FsSolver *solver, int size FS_UNUSED) {
    const FsBoard *board = &solver->board;
    EACH_CELL(corner, fs_cells_of_size(board, 2)) {
        unsigned pair = candidates_of(board, corner);
        for (int opposite = 0; opposite < 81; opposite++) {
            if (pair & ~candidates_of(board, opposite) || fs_cell_houses[corner] & fs_cell_houses[opposite]) continue;
            EACH_BIT(x, pair)
                if (try_rectangle(solver, corner, opposite, (int)x)) return true;
        }
    }
    return false;
}
