/* The search: one stack of open positions, from which each round takes as many as there are lanes. */
#ifndef FS_RULES_SEARCH_H
#define FS_RULES_SEARCH_H

#include "engine.h"

/* What the stack knows about a position. */
typedef struct {
    uint32_t puzzle;
    uint16_t depth; /* the guesses that led to it */
    uint8_t cell;   /* of the last one */
    uint8_t side;
} Node;

/* What the search is for. Puzzles are numbered from 0, and a lone puzzle is a batch of one. */
typedef struct {
    int64_t limit;
    int64_t *counts;
    uint8_t *found; /* `keep` grids for each puzzle */
    int64_t keep;
    const uint8_t *known; /* NULL, or a solution that has been counted already */
} Goal;

struct FsRuleSolver {
    const FsEngine *engine;
    FsRulePlan *optimized; /* NULL until a search stalls */
    Round round;
    void *workspace;

    uint16_t *positions;
    Node *nodes;
    size_t height, capacity;
    uint16_t spare[MAX_LANES][FS_RULES_MAX_CELLS]; /* for the lanes that go back on no stack */

    Goal goal;
    uint64_t guesses;
    double progress; /* the share of the tree that is done, if both sides of each guess were the same size */

    int is_learning;
    float activity[FS_RULES_MAX_CELLS], bump;

    int (*should_halt)(void *context);
    void *context;
    uint64_t next_poll; /* in sweeps */
};

/* Each returns 0, FS_RULES_HALTED or FS_RULES_OUT_OF_MEMORY. */

/* Switches to the optimized plan. The stack stays valid, but for the digits that the new plan does not allow. */
int fs_search_optimize(FsRuleSolver *solver);
/* Makes sure that the stack has room for a round, and for a round's worth of new puzzles. */
int fs_search_reserve(FsRuleSolver *solver);
/* Takes a round's positions from the stack, and puts back what is still open. */
int fs_search_round(FsRuleSolver *solver);

/* Returns the new top of the stack, to be filled. */
uint16_t *fs_search_add(FsRuleSolver *solver, uint32_t puzzle);
/* Forgets which cells have been failing. */
void fs_search_reset_activity(FsRuleSolver *solver);

#endif
