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

typedef struct {
    const FsRulePlan *plan;
    void *workspace;                       /* aligned to VECTOR_BYTES */
    uint16_t *positions[MAX_LANES];        /* one for every lane, even an idle one */
    uint32_t busy;                         /* a bit for each lane whose position matters */
    uint16_t weights[FS_RULES_MAX_CELLS];  /* how good a guess in each cell would be: 64 or more */

    uint32_t failed, unsettled, solved; /* the lanes that need no guess */
    uint16_t culprits[MAX_LANES];       /* the step that failed */
    uint16_t choices[MAX_LANES];        /* the cell to guess in */
    uint16_t digits[MAX_LANES];
    uint64_t sweeps;                    /* grows by the number made */
} Round;

struct FsEngine {
    int lanes;
    /* Reads the positions, propagates, and chooses. */
    void (*examine)(Round *round);
    /* Writes what the lanes now hold to the positions, which may be others by then. */
    void (*store)(const Round *round);
};

#endif
