/* What the search asks of one instruction set's build: a round, in which each lane works on one position. */
#ifndef FS_RULES_ENGINE_H
#define FS_RULES_ENGINE_H

#include "plan.h"

enum { MAX_LANES = 32, VECTOR_BYTES = 64, TILE = 8 };

/* A position is the digit sets of the cells, padded to whole tiles. */
static inline int position_size(const FsRulePlan *plan) { return (plan->size + TILE - 1) / TILE * TILE; }
/* The vectors that a round works in. */
static inline size_t workspace_size(const FsRulePlan *plan) {
    return 2 * (size_t)position_size(plan) + (size_t)plan->memory_size + 2 * (size_t)plan->most_states;
}

/* Where to guess. */
typedef enum {
    BY_CELL,          /* in the cell with the most weight for each of its digits */
    BY_CELL_OR_PLACE, /* the same, but a digit with two places in a house is as good as a cell with two digits */
    IN_ORDER,         /* in the first open cell */
    PROBING           /* nowhere */
} Strategy;

enum { MIN_WEIGHT = 64, MAX_WEIGHT = 40000 };

typedef struct {
    const FsRulePlan *plan;
    void *workspace;                       /* aligned to VECTOR_BYTES */
    uint16_t *positions[MAX_LANES];        /* one for every lane, even an idle one */
    uint32_t busy;                         /* a bit for each lane whose position matters */
    Strategy strategy;
    uint16_t weights[FS_RULES_MAX_CELLS];  /* how good a guess in each cell would be */

    uint32_t failed, changing, solved; /* the lanes that need no guess */
    uint16_t culprits[MAX_LANES];       /* the step that failed */
    uint16_t choices[MAX_LANES];        /* the cell to guess in */
    uint16_t digits[MAX_LANES];         /* its digits that have two places in a house, if that is why */
    uint16_t candidates[MAX_LANES];     /* how many the position has left */
    int sweeps;                         /* how many it took */
} Round;

struct FsEngine {
    int lanes;
    /* Reads the positions, propagates, and chooses. */
    void (*examine)(Round *round);
    /* Writes what the lanes now hold to the positions, which may be others by then. */
    void (*store)(const Round *round);
};

#endif
