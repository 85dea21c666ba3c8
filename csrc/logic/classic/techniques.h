/* The techniques, and what they share. A *finder* looks for one use of a technique, and returns whether it has
 * filled in `solver->step`. It may assume that no easier technique applies, except while the solver lists every use.
 * `size` picks among a family, such as pair, triple or quad. */
#pragma once

#include "board.h"

typedef bool Finder(FsSolver *solver, int size);

Finder fs_find_hidden_single, fs_find_naked_single, fs_list_singles, fs_find_guess;
Finder fs_find_direct_intersection, fs_find_intersection;
Finder fs_find_direct_hidden_set, fs_find_hidden_set, fs_find_naked_set, fs_find_fish;
Finder fs_find_wing, fs_find_unique_loop, fs_find_bug, fs_find_aligned_pair, fs_find_aligned_triplet;
Finder fs_find_chain, fs_find_nishio, fs_find_forcing_chain, fs_find_dynamic_chain, fs_find_nested_chain;
Finder fs_find_pattern;

/* Called by a finder that has filled in the step. Returns whether it should stop, which it does unless every use
 * is being listed. */
static inline bool report(FsSolver *solver) {
    if (solver->listener) solver->listener(solver->context, &solver->step);
    return !solver->listener;
}

/* As `report`, for a finder that looks for the easiest use. It goes on, but now wants only a lower rank. */
static inline void report_best(FsSolver *solver, int *best_rank, int rank) {
    if (report(solver)) *best_rank = rank;
}

static inline bool is_stopped(const FsSolver *solver) {
    return solver->out_of_memory || (solver->should_stop && solver->should_stop(solver->token));
}

static inline FsStep *begin_step(FsSolver *solver, FsTechnique technique, int score) {
    FsStep *step = &solver->step;
    step->technique = technique;
    step->score = score;
    step->placement = step->group = FS_NONE;
    step->elimination_count = step->cell_count = step->helper_count = step->link_count = 0;
    step->lemma_count = step->part_count = 0;
    step->houses = step->cover_houses = step->digits = step->helper_digits = 0;
    step->rectangle_type = FS_TYPE_1;
    return step;
}

static inline void add_cell(FsStep *step, int cell) { step->cells[step->cell_count++] = (uint8_t)cell; }
static inline void add_helper(FsStep *step, int cell) { step->helpers[step->helper_count++] = (uint8_t)cell; }

static inline void add_cells(FsStep *step, Cells cells) { EACH_CELL(cell, cells) add_cell(step, cell); }

static inline void add_cells_at(FsStep *step, int house, unsigned places) {
    EACH_BIT(place, places) add_cell(step, fs_house_cells[house][place]);
}

/* Eliminates those of the group's `options` that are live. */
static inline void eliminate(FsSolver *solver, int group, unsigned options) {
    FsStep *step = &solver->step;
    EACH_BIT(option, options & solver->board.options[group])
        step->eliminations[step->elimination_count++] = (int16_t)fs_members[group][option];
}

static inline void eliminate_from_cell(FsSolver *solver, int cell, unsigned digits) {
    eliminate(solver, FS_CELL_GROUPS + cell, digits);
}

static inline void eliminate_from_cells(FsSolver *solver, Cells cells, unsigned digits) {
    EACH_CELL(cell, cells) eliminate_from_cell(solver, cell, digits);
}
