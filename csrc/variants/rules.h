/* The variant engine: a search over any constraints, on grids of up to 16x16.
 *
 * Cells are indices in reading order. A set of digits has bit d - 1 for digit d. */
#ifndef FS_RULES_H
#define FS_RULES_H

#include <stddef.h>
#include <stdint.h>

enum { FS_RULES_MAX_SIDE = 16, FS_RULES_MAX_CELLS = 256, FS_RULES_MAX_SPLITS = 4 };

/* What stands in place of a count. */
enum { FS_RULES_HALTED = -1, FS_RULES_OUT_OF_MEMORY = -2, FS_RULES_UNFINISHED = -3 };

typedef enum {
    FS_DISTINCT,   /* at most `side` cells that all differ */
    FS_CAGE,       /* the same, and together they are one of the sets in `values`; `total` is theirs, or 0 */
    FS_SUM,        /* cells, each once, times the weights in `values` make `total`; the sum's range fits 15 bits */
    FS_PAIR,       /* two cells; `values` has, for each digit of the first, those that the second may hold */
    FS_AUTOMATON,  /* for each cell, `values` has a number of edges, and then each one's source, target and digits.
                    * States count from 0 in each layer, and the first and last layers have only that one. */
    /* In the next two, the cells come in parts that each lie in a house, and `values` starts with a flag for each cell
     * that begins a part. */
    FS_SAME_COUNTS, /* the first half of the cells holds each digit as often as the second */
    FS_SELF_COUNT,  /* `total` cells, split in several ways, hold each digit d of one set d times; the sets follow */
    FS_SAME_DIGITS /* the first half of the cells holds the same digits as the second */
} FsPrimitiveKind;

typedef struct {
    FsPrimitiveKind kind;
    int size; /* of `cells` */
    const uint8_t *cells;
    int count; /* of `values` */
    const int32_t *values;
    int total;
} FsPrimitive;

/* The constraints of a puzzle, which are trusted to be well formed. */
typedef struct {
    int side;
    uint16_t allowed[FS_RULES_MAX_CELLS];
    const FsPrimitive *primitives;
    int count;
} FsRules;

/* Rules, compiled for the search. It never changes, so threads may share it. The rules must outlive it. */
typedef struct FsRulePlan FsRulePlan;

/* NULL if memory ran out. */
FsRulePlan *fs_rules_new_plan(const FsRules *rules);
void fs_rules_free_plan(FsRulePlan *plan);

/* One instruction set's build of the engine. */
typedef struct FsEngine FsEngine;

/* The build for a kernel that this CPU can run. Any other name gets the one in plain C. */
const FsEngine *fs_engine(const char *kernel_name);

/* One thread's search, for any number of puzzles in turn. */
typedef struct FsRuleSolver FsRuleSolver;

/* NULL if memory ran out. `should_halt` is NULL, or is asked every millisecond or so. */
FsRuleSolver *fs_rules_new_solver(const FsEngine *engine, const FsRulePlan *plan, int (*should_halt)(void *),
                                  void *context);
void fs_rules_free_solver(FsRuleSolver *solver);
/* How many guesses it has made in all. */
uint64_t fs_rules_guesses(const FsRuleSolver *solver);

/* Counts solutions up to `limit`, and writes the first `keep` that it meets to `found`. */
int64_t fs_rules_count(FsRuleSolver *solver, const uint16_t *marks, int64_t limit, uint8_t *found, int64_t keep);

/* Replaces `solution` with the smallest in reading order, and returns 0. */
int fs_rules_make_smallest(FsRuleSolver *solver, const uint16_t *marks, uint8_t *solution);

/* Counts the solutions of many puzzles, which share the lanes, and returns 0. A blank is 0, and a byte above the side
 * leaves its puzzle without a solution. A puzzle that takes long gets FS_RULES_UNFINISHED.
 * `solutions` is NULL, or gets one solution for each puzzle that has any. */
int fs_rules_count_batch(FsRuleSolver *solver, const uint8_t *puzzles, size_t size, int64_t limit, int64_t *counts,
                         uint8_t *solutions);

#endif
