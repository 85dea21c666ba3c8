/* A *plan* is a list of steps. A *step* propagates one constraint, in every lane at once. */
#pragma once

#include "arena.h"
#include "variant_engine.h"

typedef enum {
    STEP_HOUSE,       /* every digit once */
    STEP_BAND,        /* `count` parallel lines, one after another, and the boxes that they make up */
    STEP_PEERS,       /* the first cell differs from the others */
    STEP_CAGE,        /* cells that differ, and form one of `count` digit sets; any set if `count` is 0 */
    STEP_SAME_DIGITS, /* see FS_SAME_DIGITS */
    STEP_SAME_COUNTS, /* see FS_SAME_COUNTS */
    STEP_SELF_COUNT,  /* see FS_SELF_COUNT; `count` is the number of digit sets */
    STEP_PAIR,
    STEP_SUM,         /* the cells come in `count` groups */
    STEP_AUTOMATON
} StepKind;

/* Cells outside a cage that all see the same part of it. If the cage needs a digit and has it only in that part, the
 * digit is eliminated from those cells. */
typedef struct {
    uint8_t is_house; /* the outside cells and that part together form a house */
    uint8_t outside_count, beyond_count;
    uint8_t outside[FS_VARIANT_MAX_SIDE];
    uint8_t beyond[FS_VARIANT_MAX_SIDE]; /* the cage's cells beyond that part */
} Overlap;

/* For each cell of a pair, the digits that its candidates support in the other cell, as tables for v_image. */
typedef struct { uint8_t forward[4][2][16], backward[4][2][16]; } Relation;

/* Cells of a sum that share a weight, and must differ. */
typedef struct {
    int cell_count, is_negative;
    uint16_t weight;     /* without its sign */
    uint16_t reciprocal; /* 65536 / weight, rounded up */
} SumGroup;

/* An automaton's edges for one cell. */
typedef struct {
    const int32_t *edges; /* source, target, digits */
    int count;
    int sources, targets, end; /* the indices of its first source state and first target state, and past its last */
} Layer;

typedef struct {
    StepKind kind;
    int cell_count, count;
    const uint8_t *cells;
    union {
        struct { const int32_t *sets; const Overlap *overlaps; int overlap_count; } cage;
        /* A digit d of negative weight counts as 17 - d, so that every weight is positive. */
        struct { const SumGroup *groups; uint16_t total, mirrored_total; } sum;
        /* `memory` is the offset at which a round saves the cells as this step last left them. */
        struct { const Layer *layers; int memory; } automaton;
        struct { const int32_t *starts_part, *sets; int cell_count; } tally;
        const Relation *relation;
    };
} Step;

typedef struct { uint8_t cells[FS_VARIANT_MAX_SIDE]; } House;

/* How much planning the search is worth. Every effort but PLAIN adds the optimizer's implied constraints. */
typedef enum { PLAIN, FOR_A_BATCH, FOR_A_HARD_PUZZLE, EFFORTS } Effort;

struct FsVariantPlan {
    const FsVariant *variant;
    Effort effort;
    int side, cell_count;
    int box_columns;    /* 0 if there are no boxes */
    int is_digit_blind; /* every primitive says only that cells differ */
    uint16_t allowed[FS_VARIANT_MAX_CELLS];
    Step *steps;
    House *houses;
    /* For each cell and digit, the digits that the cell's rules treat alike, houses aside. May be NULL. */
    uint16_t (*alike)[FS_VARIANT_MAX_SIDE];
    int step_count, house_count;
    int memory_size, most_states; /* the vectors that the automata need */
    int64_t sweep_cost;           /* roughly, in vector operations */
    Arena arena;
};

/* Returns NULL if memory ran out. */
FsVariantPlan *fs_plan_with_effort(const FsVariant *variant, Effort effort);

/* True for the sides whose houses have unrolled steps. At other sides a house is planned as a cage. */
static inline int is_unrolled_side(int side) { return side == 4 || side == 6 || side == 9 || side == 16; }
static inline int has_unrolled_bands(int box_rows, int box_columns) {
    return is_unrolled_side(box_rows * box_columns) && box_rows <= 4 && box_columns <= 4;
}
