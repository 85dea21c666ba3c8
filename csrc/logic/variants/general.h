/* Solving as a person does, at any size up to 16x16 and under any rules.
 *
 * csrc/logic/classic does this for classic puzzles, on Explainer's scale. Here are only the techniques that carry over,
 * with scores of our own, in tenths. None assumes that there is just one solution.
 *
 * A *house* is cells that must all differ; a *full* one has a cell for every digit. Digits count from 0.
 */
#ifndef FS_GENERAL_H
#define FS_GENERAL_H

#include <stdbool.h>
#include <stdint.h>

#include "primitives.h"

enum { FS_GENERAL_CELLS = 256, FS_GENERAL_STALLED = 50 };

typedef struct { uint64_t words[FS_GENERAL_CELLS / 64]; } FsCellSet;

/* A *constraint* is one primitive. A model lists them sorted by kind. */
typedef FsPrimitive FsConstraint;
typedef FsPrimitiveKind FsConstraintKind;
#define FS_CONSTRAINT_KINDS (FS_RESTRICTION + 1)

/* fastsudoku/logic/general_scale.py lists these in the same order. */
typedef enum {
    FS_G_FULL_HOUSE,
    FS_G_LAST_CELL,
    FS_G_HIDDEN_SINGLE,
    FS_G_NAKED_SINGLE,
    FS_G_RULE,
    FS_G_ONLY_COMBINATION,
    FS_G_COMBINATIONS,
    FS_G_SUM,
    FS_G_INNIES,
    FS_G_OUTIES,
    FS_G_POINTING,
    FS_G_CLAIMING,
    FS_G_CAGE_POINTING,
    FS_G_NAKED_SET,
    FS_G_HIDDEN_SET,
    FS_G_GUESS,
} FsGeneralTechnique;

typedef struct { uint16_t cell, digits; } FsRemoval;

typedef struct {
    FsGeneralTechnique technique;
    int score;
    int constraint;    /* its index, or -1 */
    int cell, digit;   /* the placement; the cell is -1 if there is none */
    unsigned digits;   /* of the pattern */
    FsCellSet pattern;
    /* For innies and outies: `house_count` houses, `house_step` apart from `constraint` on, and the pattern's total. */
    int house_count, house_step, total;
    int removal_count;
    FsRemoval removals[FS_GENERAL_CELLS];
} FsGeneralStep;

typedef struct FsGeneralModel FsGeneralModel;

typedef struct {
    int side, size, blanks;
    uint8_t digits[FS_GENERAL_CELLS]; /* from 1, and 0 for a blank */
    uint16_t marks[FS_GENERAL_CELLS]; /* a filled cell keeps its own digit */
    FsCellSet open, lone;             /* the blanks, and those with one mark */
    FsGeneralStep step;
    FsGeneralModel *model;
} FsGeneral;

/* NULL when memory runs out. The constraints must outlast the solver. */
FsGeneral *fs_general_new(int side, const FsConstraint *constraints, int count);
void fs_general_free(FsGeneral *solver);

/* `marks` is NULL, or the digits that each cell may hold. Without a solution, steps end but mean nothing. */
void fs_general_load(FsGeneral *solver, const uint8_t *digits, const uint16_t *marks);
/* Puts the easiest step in `solver->step`, and returns its score. The grid has a blank. Past `ceiling`, or where
 * every technique stalls, there is no step, and the result is the least that one could score. */
int fs_general_find(FsGeneral *solver, int ceiling);
/* Makes the step a digit of the solution, in a cell with the fewest marks. */
void fs_general_guess(FsGeneral *solver, const uint8_t *solution);
void fs_general_apply(FsGeneral *solver);

#endif
