/* Solving a 9x9 puzzle as a person does: always by the easiest technique that applies.
 *
 * A *candidate* is a digit that a cell might hold, numbered 9 * cell + digit, with digits from 0.
 * A *group* is nine candidates of which exactly one is true:
 *
 *     groups   0..242    9 * unit + digit    the places of a digit in a unit
 *     groups 243..323    243 + cell          the digits of a cell
 *
 * Units are the boxes, then the columns, then the rows: the order in which techniques look at them.
 * Scores are in tenths, on the scale of Sudoku Explainer 1.2.1.
 */
#ifndef FS_LOGIC_H
#define FS_LOGIC_H

#include <stdbool.h>
#include <stdint.h>

enum {
    FS_CANDIDATES = 729,
    FS_GROUPS = 324,
    FS_CELL_GROUPS = 243,
    FS_NONE = -1,
    FS_TOP_SCORE = 96, /* a guess; every deduction scores less */
};

/* fastsudoku/logic/scale.py lists these in the same order. */
typedef enum {
    FS_FULL_HOUSE,
    FS_HIDDEN_SINGLE,
    FS_NAKED_SINGLE,
    FS_DIRECT_INTERSECTION,
    FS_INTERSECTION,
    FS_DIRECT_HIDDEN_SET,
    FS_HIDDEN_SET,
    FS_NAKED_SET,
    FS_FISH,
    FS_XY_WING,
    FS_XYZ_WING,
    FS_UNIQUE_RECTANGLE,
    FS_UNIQUE_LOOP,
    FS_GRAVE,
    FS_ALIGNED_PAIR,
    FS_X_CYCLE,
    FS_Y_CYCLE,
    FS_CYCLE,
    FS_X_CHAIN,
    FS_CHAIN,
    FS_NISHIO,
    FS_CELL_FORCING,
    FS_REGION_FORCING,
    FS_DYNAMIC_FORCING,
    FS_GUESS,
} FsTechnique;

/* What follows from "one of these cells holds an extra digit", in a unique loop or a grave. */
typedef enum { FS_ONE_CELL, FS_ONE_DIGIT, FS_WITH_NAKED_SET, FS_WITH_HIDDEN_SET, FS_WITH_LOCKED_DIGIT } FsEscape;

/* One link of a chain: `candidate` is true or false because of `group`, or by assumption (FS_NONE). */
typedef struct {
    int16_t candidate;
    int16_t group;
    int16_t cause; /* the candidate whose truth or falsehood set this link off */
    bool holds;
} FsLink;

/* A deduction and its pattern. Sets are bit masks. A technique fills in only what it has. */
typedef struct {
    FsTechnique technique;
    int score;
    int placement; /* a candidate, or FS_NONE */
    int elimination_count, cell_count, helper_count, link_count;
    uint32_t units, cover_units; /* where the pattern lies, and where it acts */
    unsigned digits, helper_digits;
    FsEscape escape;
    int group; /* whose options a forcing chain tries in turn, or FS_NONE */
    uint8_t cells[81], helpers[81];
    int16_t eliminations[FS_CANDIDATES];
    FsLink links[9 * (FS_CANDIDATES + 1)]; /* each assumption starts a branch */
} FsStep;

typedef struct {
    uint16_t options[FS_GROUPS]; /* the live candidates of each group; none once it is settled */
    uint64_t lone[6];            /* the groups with one option */
    uint8_t digits[81];          /* from 1, and 0 for a blank */
    uint8_t solution[81];        /* tells chains which assumptions can fail, and a guess what to say */
    uint8_t blanks_in[27];
    uint32_t nearly_full; /* the units with one blank */
    int blanks;
} FsBoard;

typedef struct FsScratch FsScratch;

typedef struct {
    FsBoard board;
    FsStep step;
    FsScratch *scratch;
} FsSolver;

/* NULL when memory runs out. */
FsSolver *fs_solver_new(void);
void fs_solver_free(FsSolver *solver);

/* Whether `solution` obeys the rules, `digits` and `marks`, which is NULL or the digits that each cell may hold. */
bool fs_board_fits(const uint8_t *digits, const uint16_t *marks, const uint8_t *solution);
/* The arguments fit. Techniques that score 4.5 and up rely on there being no other solution. */
void fs_board_load(FsBoard *board, const uint8_t *digits, const uint16_t *marks, const uint8_t *solution);

/* Puts the easiest step in `solver->step`. The board has a blank. False if it would score over `ceiling`. */
bool fs_find_step(FsSolver *solver, int ceiling);
void fs_apply_step(FsSolver *solver);

#endif
