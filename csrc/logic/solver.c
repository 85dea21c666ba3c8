/* The ladder of techniques, easiest first. */
#include <stdlib.h>

#include "chains.h"

static const struct {
    Finder *find;
    int size;
    int least_score;
} LADDER[] = {
    {fs_find_hidden_single, 1, 10},
    {fs_find_direct_intersection, 1, 17},
    {fs_find_direct_hidden_set, 2, 20},
    {fs_find_naked_single, 1, 23},
    {fs_find_direct_hidden_set, 3, 25},
    {fs_find_intersection, 1, 26},
    {fs_find_naked_set, 2, 30},
    {fs_find_fish, 2, 32},
    {fs_find_hidden_set, 2, 34},
    {fs_find_naked_set, 3, 36},
    {fs_find_fish, 3, 38},
    {fs_find_hidden_set, 3, 40},
    {fs_find_wing, 2, 42},
    {fs_find_wing, 3, 44},
    {fs_find_unique_loop, 1, 45},
    {fs_find_naked_set, 4, 50},
    {fs_find_fish, 4, 52},
    {fs_find_hidden_set, 4, 54},
    {fs_find_grave, 1, 56},
    {fs_find_aligned_pair, 2, 62},
    {fs_find_chain, 1, 65},
    {fs_find_nishio, 1, 75},
    {fs_find_forcing_chain, 1, 80},
    {fs_find_dynamic_chain, 1, 85},
    {fs_find_guess, 1, FS_TOP_SCORE},
};

bool fs_find_step(FsSolver *solver, int ceiling) {
    for (size_t rung = 0; rung < sizeof LADDER / sizeof *LADDER && LADDER[rung].least_score <= ceiling; rung++)
        if (LADDER[rung].find(solver, LADDER[rung].size)) return solver->step.score <= ceiling;
    return false;
}

void fs_apply_step(FsSolver *solver) {
    const FsStep *step = &solver->step;
    for (int i = 0; i < step->elimination_count; i++) fs_board_remove(&solver->board, step->eliminations[i]);
    if (step->placement != FS_NONE) fs_board_place(&solver->board, step->placement);
}

FsSolver *fs_solver_new(void) {
    struct Whole {
        FsSolver solver;
        FsScratch scratch;
    } *whole = malloc(sizeof *whole);
    if (!whole) return NULL;
    whole->solver.board = (FsBoard){.blanks = 0};
    whole->solver.scratch = &whole->scratch;
    fs_trail_init(&whole->scratch.trail);
    return &whole->solver;
}

void fs_solver_free(FsSolver *solver) { free(solver); }
