/* What a search learns about where to guess: dom/wdeg, with a rate of failure for each cell's guesses.
 *
 * Recent events count for more. As in VSIDS, the increment grows, so that nothing needs to decay. */
#ifndef FS_RULES_ACTIVITY_H
#define FS_RULES_ACTIVITY_H

#include "engine.h"

/* The guess that made a position. */
typedef struct {
    uint16_t depth;      /* 0 at the root, which no guess made */
    uint16_t candidates; /* how many there were before it */
    uint8_t cell, digit; /* the digit counts from 0 */
} Guess;

typedef struct {
    float blame[FS_RULES_MAX_CELLS];  /* for being in constraints that failed */
    float tries[FS_RULES_MAX_CELLS];  /* the sides of guesses in the cell */
    float effect[FS_RULES_MAX_CELLS]; /* 1 for each that failed at once, or less for the candidates it removed */
    float digit_failures[FS_RULES_MAX_SIDE];
    float increment;
} Activity;

/* Starts with the most blame on the cells of many small constraints. */
void fs_activity_reset(Activity *activity, const FsRulePlan *plan);
void fs_activity_note_guess(Activity *activity, int cell);
void fs_activity_note_survival(Activity *activity, Guess guess, int candidates);
/* `position` is as the round found it. */
void fs_activity_note_failure(Activity *activity, Guess guess, const Step *culprit, const uint16_t *position);

/* Of some digits, the one whose guesses have failed most. */
int fs_activity_best_digit(const Activity *activity, unsigned digits);
void fs_activity_write_weights(const Activity *activity, int size, uint16_t *weights);

#endif
