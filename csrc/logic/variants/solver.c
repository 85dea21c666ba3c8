/* The position, and the ladder of techniques, easiest first. */
#include <stdlib.h>
#include <string.h>

#include "model.h"

#define WHOLE_GRID FS_CONSTRAINT_KINDS, FS_CONSTRAINT_KINDS

/* A rung tries its technique on the constraints of the kinds from `first` to `last`. */
static const struct Rung {
    int score;
    FsGeneralTechnique technique;
    Technique *find;
    int size;
    FsConstraintKind first, last;
} LADDER[] = {
    {10, FS_G_FULL_HOUSE, fs_g_full_house, 1, FS_REGION, FS_LINE},
    {11, FS_G_LAST_CELL, fs_g_last_cell, 1, FS_CAGE, FS_RESTRICTION},
    {12, FS_G_HIDDEN_SINGLE, fs_g_hidden_single, 1, FS_REGION, FS_REGION},
    {13, FS_G_RULE, fs_g_one_open_cell, 1, FS_CAGE, FS_RESTRICTION},
    {14, FS_G_ONLY_COMBINATION, fs_g_only_combination, 1, FS_CAGE, FS_CAGE},
    {15, FS_G_HIDDEN_SINGLE, fs_g_hidden_single, 1, FS_LINE, FS_LINE},
    {23, FS_G_NAKED_SINGLE, fs_g_naked_single, 1, WHOLE_GRID},
    {24, FS_G_INNIES, fs_g_leftover, 1, WHOLE_GRID},
    {24, FS_G_RULE, fs_g_narrow, 1, FS_PAIR, FS_PAIR},
    {24, FS_G_COMBINATIONS, fs_g_narrow, 1, FS_CAGE, FS_CAGE},
    {24, FS_G_SUM, fs_g_narrow, 1, FS_SUM, FS_SUM},
    {26, FS_G_POINTING, fs_g_intersection, 1, FS_REGION, FS_REGION},
    {27, FS_G_CAGE_POINTING, fs_g_cage_pointing, 1, FS_CAGE, FS_CAGE},
    {28, FS_G_CLAIMING, fs_g_intersection, 1, FS_LINE, FS_LINE},
    {29, FS_G_RULE, fs_g_narrow, 1, FS_AUTOMATON, FS_AUTOMATON},
    {30, FS_G_NAKED_SET, fs_g_naked_set, 2, FS_REGION, FS_CAGE},
    {32, FS_G_INNIES, fs_g_leftover, 2, WHOLE_GRID},
    {34, FS_G_HIDDEN_SET, fs_g_hidden_set, 2, FS_REGION, FS_LINE},
    {36, FS_G_NAKED_SET, fs_g_naked_set, 3, FS_REGION, FS_CAGE},
    {40, FS_G_HIDDEN_SET, fs_g_hidden_set, 3, FS_REGION, FS_LINE},
    {42, FS_G_INNIES, fs_g_leftover, 4, WHOLE_GRID},
    {44, FS_G_NAKED_SET, fs_g_naked_set, 4, FS_REGION, FS_CAGE},
    {48, FS_G_HIDDEN_SET, fs_g_hidden_set, 4, FS_REGION, FS_LINE},
};

static bool climb(FsGeneral *solver, const struct Rung *rung) {
    FsGeneralModel *model = solver->model;
    if (rung->first == FS_CONSTRAINT_KINDS) return rung->find(solver, NULL, rung->size);
    uint32_t bit = 1u << (rung - LADDER), *stale = model->stale;
    for (int i = model->first[rung->first], end = model->first[rung->last + 1]; i < end; i++) {
        if (!(stale[i] & bit)) continue;
        if (rung->find(solver, &model->constraints[i], rung->size)) return solver->step.constraint = i, true;
        stale[i] &= ~bit;
    }
    return false;
}

static void clear_step(FsGeneralStep *step) {
    step->constraint = step->cell = -1;
    step->removal_count = step->house_count = step->house_step = step->total = 0;
    step->digits = 0;
}

int fs_general_find(FsGeneral *solver, int ceiling) {
    clear_step(&solver->step);
    for (const struct Rung *rung = LADDER; rung < LADDER + sizeof LADDER / sizeof *LADDER; rung++) {
        solver->step.technique = rung->technique;
        if (rung->score > ceiling || climb(solver, rung)) return solver->step.score = rung->score;
    }
    return FS_GENERAL_STALLED;
}

void fs_general_guess(FsGeneral *solver, const uint8_t *solution) {
    int best = -1;
    EACH_CELL(cell, solver->open)
        if (best < 0 || fs_count_bits(solver->marks[cell]) < fs_count_bits(solver->marks[best])) best = cell;
    clear_step(&solver->step);
    solver->step.technique = FS_G_GUESS;
    solver->step.score = FS_GENERAL_STALLED;
    placed_by(solver, (FsCellSet){{0}}, best, 1u << (solution[best] - 1));
}

static void set_marks(FsGeneral *solver, int cell, unsigned marks) {
    FsGeneralModel *model = solver->model;
    solver->marks[cell] = (uint16_t)marks;
    if (is_single(marks) && !solver->digits[cell]) add_cell(&solver->lone, (unsigned)cell);
    else drop_cell(&solver->lone, (unsigned)cell);
    for (int i = model->first_watcher[cell]; i < model->first_watcher[cell + 1]; i++)
        model->stale[model->watchers[i]] = UINT32_MAX;
}

void fs_general_apply(FsGeneral *solver) {
    const FsGeneralStep *step = &solver->step;
    for (int i = 0; i < step->removal_count; i++) {
        int cell = step->removals[i].cell;
        set_marks(solver, cell, solver->marks[cell] & ~step->removals[i].digits);
    }
    if (step->cell < 0) return;
    unsigned bit = 1u << step->digit;
    solver->digits[step->cell] = (uint8_t)(step->digit + 1);
    solver->blanks--;
    drop_cell(&solver->open, (unsigned)step->cell);
    set_marks(solver, step->cell, bit);
    EACH_CELL(peer, both(solver->open, solver->model->peers[step->cell]))
        if (solver->marks[peer] & bit) set_marks(solver, peer, solver->marks[peer] & ~bit);
}

void fs_general_load(FsGeneral *solver, const uint8_t *digits, const uint16_t *marks) {
    FsGeneralModel *model = solver->model;
    FsCellSet seeing[MAX_SIDE + 1] = {{{0}}};
    for (int cell = 0; cell < solver->size; cell++)
        if (digits[cell]) seeing[digits[cell]] = either(seeing[digits[cell]], model->peers[cell]);
    solver->open = solver->lone = (FsCellSet){{0}};
    for (int cell = 0; cell < solver->size; cell++) {
        solver->marks[cell] = (uint16_t)(1u << digits[cell] >> 1);
        if ((solver->digits[cell] = digits[cell])) continue;
        unsigned live = 0;
        for (int digit = 0; digit < solver->side; digit++)
            live |= (unsigned)!has_cell(&seeing[digit + 1], (unsigned)cell) << digit;
        solver->marks[cell] = (uint16_t)(marks ? live & marks[cell] : live);
        add_cell(&solver->open, (unsigned)cell);
        if (is_single(solver->marks[cell])) add_cell(&solver->lone, (unsigned)cell);
    }
    solver->blanks = count_cells(solver->open);
    memset(model->stale, 0xff, (size_t)model->first[FS_CONSTRAINT_KINDS] * sizeof *model->stale);
    for (int i = 0; i < model->leftover_count; i++) model->leftovers[i].fruitless = 0;
}
