/* A plan is a list of steps. Each narrows a few cells, in every lane at once. */
#ifndef FS_RULES_PLAN_H
#define FS_RULES_PLAN_H

#include "arena.h"
#include "rules.h"

typedef enum {
    STEP_HOUSE,       /* every digit once */
    STEP_BAND,        /* `count` parallel lines, one after another, and the boxes that they make up */
    STEP_PEERS,       /* the first cell differs from the others */
    STEP_CAGE,        /* cells that differ, and are one of `count` sets, unless that is 0 */
    STEP_SAME_DIGITS, /* as the primitive */
    STEP_SAME_COUNTS, /* likewise */
    STEP_SELF_COUNT,  /* likewise, with `count` sets */
    STEP_PAIR,
    STEP_SUM,         /* the cells come in `count` groups */
    STEP_AUTOMATON
} StepKind;

/* Cells outside a cage that see part of it. A digit that the cage needs, and has only in that part, leaves them. */
typedef struct {
    uint8_t is_house; /* they and that part make one */
    uint8_t outside_count, beyond_count;
    uint8_t outside[FS_RULES_MAX_SIDE];
    uint8_t beyond[FS_RULES_MAX_SIDE]; /* the cells of the cage that they do not see */
} Overlap;

/* What each cell of a pair leaves the other, as tables for v_image. */
typedef struct { uint8_t forward[4][2][16], backward[4][2][16]; } Relation;

/* Cells of a sum that share a weight, and must differ. */
typedef struct {
    int size, is_negative;
    uint16_t weight;     /* without its sign */
    uint16_t reciprocal; /* 65536 / weight, rounded up */
} SumGroup;

/* An automaton's edges for one cell. */
typedef struct {
    const int32_t *edges; /* source, target, digits */
    int count;
    int sources, targets, end; /* where its two layers of states start among the automaton's, and where they end */
} Layer;

typedef struct {
    StepKind kind;
    int size, count;
    const uint8_t *cells;
    union {
        struct { const int32_t *sets; const Overlap *overlaps; int overlap_count; } cage;
        /* A digit d of negative weight counts as 17 - d, so that every weight is positive. */
        struct { const SumGroup *groups; uint16_t total, mirrored_total; } sum;
        /* `memory` is where the lanes keep the cells as this step last left them. */
        struct { const Layer *layers; int memory; } automaton;
        struct { const int32_t *starts_part, *sets; int size; } tally;
        const Relation *relation;
    };
} Step;

typedef struct { uint8_t cells[FS_RULES_MAX_SIDE]; } House;

/* How much set-up a plan is worth. All but the first have the optimizer's implied constraints. */
typedef enum { PLAIN, FOR_A_BATCH, FOR_A_HARD_PUZZLE, EFFORTS } Effort;

struct FsRulePlan {
    const FsRules *rules;
    Effort effort;
    int side, size;
    int is_digit_blind; /* every primitive says only that cells differ */
    uint16_t allowed[FS_RULES_MAX_CELLS];
    Step *steps;
    House *houses;
    /* NULL, or for each cell and digit, the digits that no step but a house tells from it. */
    uint16_t (*alike)[FS_RULES_MAX_SIDE];
    int step_count, house_count;
    int memory_size, most_states; /* the vectors that the automata need */
    int64_t sweep_cost;           /* roughly, in vector operations */
    Arena arena;
};

/* NULL if memory ran out. */
FsRulePlan *fs_plan_with_effort(const FsRules *rules, Effort effort);

/* The sides whose houses have unrolled steps. Other houses are cages. */
static inline int is_unrolled_side(int side) { return side == 4 || side == 6 || side == 9 || side == 16; }
static inline int has_unrolled_bands(int box_rows, int box_columns) {
    return is_unrolled_side(box_rows * box_columns) && box_rows <= 4 && box_columns <= 4;
}

#endif
