/* Tries the techniques from easiest to hardest, and keeps the rating of the steps taken. */
#include <stdlib.h>

#include "scratch.h"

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
    {fs_find_bug, 1, 56},
    {fs_find_aligned_pair, 2, 62},
    {fs_find_pattern, 1, 65},
    {fs_find_chain, 1, 65},
    {fs_find_aligned_triplet, 3, 75},
    {fs_find_nishio, 1, 75},
    {fs_find_forcing_chain, 1, 80},
    {fs_find_dynamic_chain, 1, 85},
    {fs_find_nested_chain, 1, 90},
    {fs_find_nested_chain, 2, 95},
    {fs_find_nested_chain, 3, 100},
    {fs_find_nested_chain, 4, 105},
    {fs_find_nested_chain, 5, 105},
    {fs_find_nested_chain, 6, 105},
    {fs_find_guess, 1, FS_GUESS_SCORE},
};

enum { SLOW_SCORE = 65 }; /* from here up, a search takes long enough to be worth asking whether to stop */

static void raise_rating(FsRating *rating, int score, int technique) {
    if (score > rating->score) rating->score = score, rating->technique = technique;
    if (!rating->diamond) rating->diamond = score;
    if (!rating->has_placed) rating->pearl = rating->score;
}

static bool give_up(FsSolver *solver, int least_score, int technique) {
    raise_rating(&solver->rating, least_score, technique);
    solver->rating.is_lower_bound = true;
    return false;
}

bool fs_find_step(FsSolver *solver, int ceiling) {
    for (size_t rung = 0; rung < sizeof LADDER / sizeof *LADDER; rung++) {
        int least = LADDER[rung].least_score;
        if (least > ceiling) return give_up(solver, least, FS_NONE);
        if (LADDER[rung].find(solver, LADDER[rung].size))
            return solver->step.score <= ceiling || give_up(solver, solver->step.score, solver->step.technique);
        if (least >= SLOW_SCORE && is_stopped(solver)) return give_up(solver, least, FS_NONE);
    }
    return give_up(solver, FS_GUESS_SCORE, FS_NONE);
}

void fs_apply_step(FsSolver *solver) {
    const FsStep *step = &solver->step;
    raise_rating(&solver->rating, step->score, step->technique);
    solver->rating.is_lower_bound |= step->technique == FS_GUESS;
    for (int i = 0; i < step->elimination_count; i++) fs_board_remove(&solver->board, step->eliminations[i]);
    if (step->placement == FS_NONE) return;
    fs_board_place(&solver->board, step->placement);
    solver->rating.has_placed = true;
}

void fs_rate(FsSolver *solver, int ceiling) {
    while (solver->board.blanks && !solver->rating.is_lower_bound && fs_find_step(solver, ceiling))
        fs_apply_step(solver);
}

void fs_solver_start(FsSolver *solver, const uint8_t *digits, const uint16_t *candidates, const uint8_t *solution) {
    fs_board_load(&solver->board, digits, candidates, solution);
    solver->rating = (FsRating){.technique = FS_NONE};
}

FsSolver *fs_solver_new(void) {
    struct Whole {
        FsSolver solver;
        FsScratch scratch;
    } *whole = malloc(sizeof *whole);
    if (!whole) return NULL;
    FsSolver *solver = &whole->solver;
    solver->board = (FsBoard){.blanks = 0};
    solver->rating = (FsRating){.technique = FS_NONE};
    solver->frozen = solver->uses_patterns = solver->marks_are_deduced = solver->out_of_memory = false;
    solver->listener = NULL;
    solver->should_stop = NULL;
    solver->scratch = &whole->scratch;
    fs_scratch_init(solver->scratch);
    return solver;
}

void fs_solver_free(FsSolver *solver) {
    if (solver) fs_scratch_free(solver->scratch);
    free(solver);
}
