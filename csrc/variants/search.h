/* The search: one stack of open positions, from which each round takes as many as there are lanes. */
#ifndef FS_RULES_SEARCH_H
#define FS_RULES_SEARCH_H

#include "activity.h"

/* What the stack knows about a position. */
typedef struct {
    uint32_t puzzle;
    Guess guess;
} Node;

/* What the search is for. Puzzles are numbered from 0, and a lone puzzle is a batch of one. */
typedef struct {
    int64_t limit;
    int64_t *counts;
    uint8_t *found; /* `keep` grids for each puzzle */
    int64_t keep;
    const uint8_t *known; /* NULL, or a solution that has been counted already */
    int breaks_symmetry;  /* of twin digits, a guess tries only one */
} Goal;

struct FsRuleSolver {
    const FsEngine *engine;
    const FsRulePlan *plain;
    FsRulePlan *plans[EFFORTS]; /* the others, each NULL until it is needed */
    Round round;
    void *workspace;

    uint16_t *positions;
    Node *nodes;
    size_t height, capacity;
    uint16_t spare[MAX_LANES][FS_RULES_MAX_CELLS]; /* for the lanes that go back on no stack */

    Goal goal;
    Activity activity; /* kept up only by the strategy BY_CELL_OR_PLACE */
    uint64_t guesses, rounds;
    double progress; /* the share of the tree that has failed, if both sides of each guess were the same size */

    int (*should_halt)(void *context);
    void *context;
    int64_t work, next_poll; /* in vector operations, roughly */
};

/* Each of these returns 0, FS_RULES_HALTED or FS_RULES_OUT_OF_MEMORY. */

/* Switches to the plan of that effort, and forgets the activity. */
int fs_search_use_plan(FsRuleSolver *solver, Effort effort);
/* Takes a round's positions from the stack, and puts back what is still open. */
int fs_search_round(FsRuleSolver *solver);
/* Tries each candidate of the root, and removes those that fail at once, until none does. */
int fs_search_probe(FsRuleSolver *solver, uint16_t *root);

/* The digits that have the same cells left as this one, which is among them. Digits count from 0. */
static inline unsigned twins_of(const uint16_t *position, int size, int digit) {
    uint16_t twins = 0xffff, bit = (uint16_t)(1u << digit);
    for (int cell = 0; cell < size; cell++) twins &= position[cell] & bit ? position[cell] : (uint16_t)~position[cell];
    return twins;
}

/* Returns the new top of the stack, to be filled. There is room for as many as there are lanes. */
uint16_t *fs_search_add(FsRuleSolver *solver, uint32_t puzzle);

#endif
