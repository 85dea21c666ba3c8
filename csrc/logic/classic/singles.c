/* Steps that fill a cell with no pattern behind them: singles, and the guess of last resort. */
#include "techniques.h"

/* Returns the first group from `start` on that has one option, or FS_GROUPS. */
static int first_lone_group(const FsBoard *board, int start) {
    uint64_t wanted = ~(uint64_t)0 << start % 64;
    for (int word = start / 64; word < 6; word++, wanted = ~(uint64_t)0)
        if (board->lone[word] & wanted) return 64 * word + fs_lowest_index(board->lone[word] & wanted);
    return FS_GROUPS;
}

static bool place(FsSolver *solver, FsTechnique technique, int score, int candidate) {
    FsStep *step = begin_step(solver, technique, score);
    step->placement = candidate;
    add_cell(step, candidate / 9);
    return true;
}

static bool place_last_option(FsSolver *solver, FsTechnique technique, int score, int group) {
    place(solver, technique, score, fs_members[group][fs_lowest_index(solver->board.options[group])]);
    if (group < FS_CELL_GROUPS) solver->step.houses = 1u << group / 9;
    return true;
}

static int hidden_single_score(int group) { return group / 9 < COLUMNS ? 12 : 15; }

bool fs_find_hidden_single(FsSolver *solver, int size FS_UNUSED) {
    const FsBoard *board = &solver->board;
    if (board->nearly_full) {
        int house = fs_lowest_index(board->nearly_full);
        return place_last_option(solver, FS_FULL_HOUSE, 10, first_lone_group(board, 9 * house));
    }
    int group = first_lone_group(board, 0);
    if (group >= FS_CELL_GROUPS) return false;
    return place_last_option(solver, FS_HIDDEN_SINGLE, hidden_single_score(group), group);
}

bool fs_find_naked_single(FsSolver *solver, int size FS_UNUSED) {
    int group = first_lone_group(&solver->board, FS_CELL_GROUPS);
    return group < FS_GROUPS && place_last_option(solver, FS_NAKED_SINGLE, 23, group);
}

bool fs_list_singles(FsSolver *solver, int size FS_UNUSED) {
    const FsBoard *board = &solver->board;
    for (int group = 0; (group = first_lone_group(board, group)) < FS_GROUPS; group++) {
        if (group >= FS_CELL_GROUPS) place_last_option(solver, FS_NAKED_SINGLE, 23, group);
        else place_last_option(solver, FS_HIDDEN_SINGLE, hidden_single_score(group), group);
        report(solver);
        if (group >= FS_CELL_GROUPS || board->blanks_in[group / 9] > 1) continue;
        place_last_option(solver, FS_FULL_HOUSE, 10, group);
        report(solver);
    }
    return false;
}

bool fs_find_guess(FsSolver *solver, int size FS_UNUSED) {
    for (int count = 1; count <= 9; count++)
        EACH_CELL(cell, fs_cells_of_size(&solver->board, count))
            return place(solver, FS_GUESS, FS_GUESS_SCORE, 9 * cell + solver->board.solution[cell] - 1);
    return false;
}
