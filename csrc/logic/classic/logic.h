/* Solving a 9x9 puzzle as a person does: always by the easiest technique that applies.
 *
 * A *candidate* is a digit that a cell might hold, numbered 9 * cell + digit, with digits from 0.
 * A *group* is nine candidates of which exactly one is true:
 *
 *     groups   0..242    9 * house + digit    the places of a digit in a house
 *     groups 243..323    243 + cell          the digits of a cell
 *
 * The candidates of a group that are still possible are its *options*, kept as a mask of nine bits.
 * Houses are the boxes, then the columns, then the rows: the order in which techniques look at them.
 * Scores are in tenths, on the scale of Sudoku Explainer 1.2.1.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    FS_CANDIDATES = 729,
    FS_GROUPS = 324,
    FS_CELL_GROUPS = 243,
    FS_NONE = -1,
    FS_BY_LEMMA = -2,
    FS_GUESS_SCORE = 110, /* the least that a puzzle can score if it defeats every technique */
    FS_NO_CEILING = 254,
    FS_LONGEST_CHAIN = 4098, /* in statements, those of its lemmas included */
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
    FS_BUG,
    FS_ALIGNED_PAIR,
    FS_X_CYCLE,
    FS_Y_CYCLE,
    FS_CYCLE,
    FS_X_CHAIN,
    FS_CHAIN,
    FS_ALIGNED_TRIPLET,
    FS_NISHIO,
    FS_CELL_FORCING,
    FS_REGION_FORCING,
    FS_DYNAMIC_FORCING,
    FS_DYNAMIC_PLUS,
    FS_NESTED_FORCING,
    FS_GUESS,
    /* The patterns that players learn, which Explainer lacks, in the order in which they are tried. */
    FS_SKYSCRAPER,
    FS_KITE,
    FS_FINNED_X_WING,
    FS_EMPTY_RECTANGLE,
    FS_REMOTE_PAIR,
    FS_W_WING,
    FS_HIDDEN_RECTANGLE,
    FS_COLOURING,
    FS_FINNED_SWORDFISH,
    FS_FINNED_JELLYFISH,
    FS_XY_CHAIN,
    FS_SUE_DE_COQ,
    FS_ALS_XZ,
    FS_ALS_XY_WING,
    FS_TECHNIQUES,
} FsTechnique;

/* The types of unique rectangle, which loops and the bivalue universal grave (BUG) have too. */
typedef enum { FS_TYPE_1, FS_TYPE_2, FS_TYPE_3_NAKED, FS_TYPE_3_HIDDEN, FS_TYPE_4 } FsRectangleType;

/* One link of a chain: `candidate` is true or false because of `group`, by assumption (FS_NONE), or FS_BY_LEMMA. */
typedef struct {
    int16_t candidate;
    int16_t group;
    int32_t cause; /* the candidate whose truth or falsehood set this link off, or the lemma's number */
    bool holds;
} FsLink;

/* A pattern or chain within a chain. It holds once the links before it have made their eliminations.
 * The fields mean what they do in a step. */
typedef struct {
    FsTechnique technique;
    int score, placement, group;
    uint32_t houses, cover_houses;
    unsigned digits;
    int cell_count, link_count;
    uint8_t cells[4];
    const FsLink *links;
} FsLemma;

/* One of the sets that a pattern is made of: the next `cell_count` of the step's cells. */
typedef struct {
    int cell_count;
    unsigned digits; /* the digits that link it to the other sets */
} FsPart;

/* A deduction and its pattern. Sets are bit masks. A technique fills in only the fields that apply to it. */
typedef struct {
    FsTechnique technique;
    int score;
    int placement; /* a candidate, or FS_NONE */
    int elimination_count, cell_count, helper_count, link_count, lemma_count, part_count;
    uint32_t houses, cover_houses; /* where the pattern lies, and where it acts */
    unsigned digits, helper_digits;
    FsRectangleType rectangle_type;
    int group; /* whose options a forcing chain tries in turn, or FS_NONE */
    uint8_t cells[81], helpers[81];
    FsPart parts[3];
    int16_t eliminations[FS_CANDIDATES];
    FsLink links[9 * (FS_CANDIDATES + 1)]; /* each assumption starts a branch */
    const FsLemma *lemmas[FS_LONGEST_CHAIN]; /* at every depth; valid until the next search */
} FsStep;

typedef struct {
    uint16_t options[FS_GROUPS]; /* the live candidates of each group; none once it is filled */
    uint64_t lone[6];            /* the groups with one option */
    uint8_t digits[81];          /* from 1, and 0 for a blank */
    uint8_t solution[81];        /* lets chains skip assumptions that cannot fail, and gives a guess its digit */
    uint8_t blanks_in[27];
    uint32_t nearly_full; /* the houses with one blank */
    int blanks;
} FsBoard;

/* The puzzle's rating, as far as the steps so far go. */
typedef struct {
    int score;             /* of the hardest step */
    int pearl, diamond;    /* the score up to the first placement, and that of the first step */
    int technique;         /* of the step that set the score, or FS_NONE */
    bool is_lower_bound;   /* a step was guessed, or not found */
    bool has_placed;
} FsRating;

typedef struct FsScratch FsScratch;
typedef void FsListener(void *context, const FsStep *step);

typedef struct {
    FsBoard board;
    FsStep step;
    FsRating rating;
    /* Score exactly as version 0.1 did, leaving out every later technique and correction. The generator rates
     * this way, so that a seed keeps giving the same puzzle. */
    bool frozen;
    bool uses_patterns;     /* try the players' patterns before any chain */
    bool marks_are_deduced; /* the missing candidates were eliminated by logic, and are not clues */
    FsListener *listener;   /* receives each step during `fs_list_steps`; otherwise NULL */
    void *context;
    int (*should_stop)(void *token); /* asked often in slow searches, unless NULL; once true, it stays true */
    void *token;
    bool out_of_memory;
    FsScratch *scratch;
} FsSolver;

/* Returns a new solver, or NULL when memory runs out. */
FsSolver *fs_solver_new(void);
void fs_solver_free(FsSolver *solver);

/* Returns whether `solution` is a valid grid that agrees with `digits` and `candidates`. `candidates` holds each cell's
 * candidates, or is NULL for no restriction. */
bool fs_board_fits(const uint8_t *digits, const uint16_t *candidates, const uint8_t *solution);
void fs_board_load(FsBoard *board, const uint8_t *digits, const uint16_t *candidates, const uint8_t *solution);
/* Starts on a puzzle, which must pass `fs_board_fits`. Techniques from 4.5 up rely on its solution being unique. */
void fs_solver_start(FsSolver *solver, const uint8_t *digits, const uint16_t *candidates, const uint8_t *solution);

/* Puts the easiest step in `solver->step`. The board must have a blank. Returns false if the step would score over
 * `ceiling`, or the search was stopped or ran out of memory. The rating then becomes a lower bound. */
bool fs_find_step(FsSolver *solver, int ceiling);
/* Calls `listener` with every use of a technique on the board. It may also get repeats, and steps of related
 * techniques. Returns false for those that have too many uses to list: a guess, and the chains from Nishio up. */
bool fs_list_steps(FsSolver *solver, FsTechnique technique, FsListener *listener, void *context);
/* Applies `solver->step` to the board, and adds it to the rating. */
void fs_apply_step(FsSolver *solver);
/* Takes steps until the grid is full, or the rating is a lower bound. */
void fs_rate(FsSolver *solver, int ceiling);

/* Returns Berthier's depth of trial and error for the solver's board, or FS_NONE if the search was stopped. */
int fs_trial_depth(const FsSolver *solver);
/* Estimates quickly how hard the board is. Each round assumes every false candidate in turn, and eliminates those
 * that singles refute. Returns how many survived, summed over the rounds. */
int fs_trial_survivors(const FsSolver *solver, int rounds);
