/* Solves as a person does, at any size up to 16x16 and under any rules.
 *
 * csrc/logic/classic does this for classic puzzles, on Sudoku Explainer's scale. This engine has the techniques that
 * work on any houses, and some for cages and other rules. Its scores are our own, in tenths. No technique assumes
 * that the solution is unique.
 *
 * A *constraint* is one of the primitives that the rules compile to. A *house* is a constraint whose cells must all
 * differ, and a *full* house has a cell for every digit. Digits count from 0, and a set of digits is a bit mask.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "cell_set.h"
#include "primitives.h"

enum { FS_LOGIC_CELLS = 256, FS_EXPERT_SCORE = 50, FS_CONTRADICTION_SCORE = 53, FS_STALLED_SCORE = 90 };

#define FS_CONSTRAINT_KINDS (FS_RESTRICTION + 1)

/* fastsudoku/logic/variants/techniques.py lists these in the same order. */
typedef enum {
    FS_V_FULL_HOUSE,
    FS_V_LAST_CELL,
    FS_V_HIDDEN_SINGLE,
    FS_V_NAKED_SINGLE,
    FS_V_RULE,
    FS_V_ONLY_COMBINATION,
    FS_V_COMBINATIONS,
    FS_V_SUM,
    FS_V_INNIES,
    FS_V_OUTIES,
    FS_V_POINTING,
    FS_V_CLAIMING,
    FS_V_CAGE_POINTING,
    FS_V_NAKED_SET,
    FS_V_HIDDEN_SET,
    FS_V_GUESS,
    FS_V_FISH,
    FS_V_XY_WING,
    FS_V_CONTRADICTION,
    /* The ways in which a position breaks. Each is only ever the end of a contradiction's proof. */
    FS_V_NO_CANDIDATE,
    FS_V_NO_PLACE,
    FS_V_BROKEN_RULE,
} FsVariantTechnique;

typedef struct { uint16_t cell, digits; } FsElimination;

typedef struct {
    FsVariantTechnique technique;
    int score;
    int constraint;    /* the index of the constraint that the step uses, or -1 */
    int cell, digit;   /* the placement; the cell is -1 if there is none */
    unsigned digits;   /* the digits of the pattern */
    CellSet pattern;
    /* For innies and outies: the houses are constraint + i * house_step, for each i below `house_count`.
     * `total` is what the pattern's cells must add up to. */
    int house_count, house_step, total;
    int proof_length; /* for a contradiction, the length of the solver's `proof` */
    int elimination_count;
    FsElimination eliminations[FS_LOGIC_CELLS];
} FsVariantStep;

typedef struct FsLogicModel FsLogicModel;
typedef struct FsDeduction FsDeduction;

typedef struct {
    int side, size, blanks;
    uint8_t digits[FS_LOGIC_CELLS];      /* from 1, and 0 for a blank */
    uint16_t candidates[FS_LOGIC_CELLS]; /* a filled cell has only its own digit */
    CellSet open, lone;                /* the blanks, and those of them with one candidate */
    FsVariantStep step;
    FsLogicModel *model;
    FsDeduction *proof;  /* what follows from a contradiction's candidate, ending with the break */
    int (*poll)(void *); /* the caller sets this; a search for a contradiction gives up once it returns true */
    void *poll_context;
} FsVariantLogic;

struct FsDeduction {
    FsVariantLogic position;           /* the step, and the position before it */
    uint16_t premises[FS_LOGIC_CELLS]; /* the candidates, lost since the assumption, that the step needs gone */
    bool is_needed;
};

/* Returns a new solver, or NULL when memory runs out. The constraints must be sorted by kind, and outlast it. */
FsVariantLogic *fs_variant_logic_new(int side, const FsPrimitive *constraints, int count);
void fs_variant_logic_free(FsVariantLogic *solver);

/* Starts on a position. `candidates` holds the digits that each cell may have, or is NULL for no restriction.
 * If the position has no solution, the steps still come to an end, but they are meaningless. */
void fs_variant_logic_load(FsVariantLogic *solver, const uint8_t *digits, const uint16_t *candidates);
/* Puts the easiest step in `solver->step`, and returns its score. The grid must have a blank. If the result is over
 * `ceiling`, or is FS_STALLED_SCORE, no step was found, and the result is a lower bound on the next step's score. */
int fs_variant_logic_find(FsVariantLogic *solver, int ceiling);
/* Returns whether a cell has no candidate, a digit has no place or a rule cannot hold. `solver->step` says which. */
bool fs_variant_logic_is_broken(FsVariantLogic *solver);
/* Sets `solver->step` to place the solution's digit in the blank with the fewest candidates. */
void fs_variant_logic_guess(FsVariantLogic *solver, const uint8_t *solution);
/* Applies `solver->step` to the position. */
void fs_variant_logic_apply(FsVariantLogic *solver);
