/* The variant engine: a search under any primitives (../primitives.h), on grids of up to 16x16.
 *
 * docs/internals/variant-engine.md explains how it works. Only this header is for use outside the folder. */
#pragma once

#include <stddef.h>

#include "../primitives.h"

enum { FS_VARIANT_MAX_SIDE = 16, FS_VARIANT_MAX_CELLS = 256 };

/* Results that a search returns in place of a count. */
enum { FS_VARIANT_HALTED = -1, FS_VARIANT_OUT_OF_MEMORY = -2, FS_VARIANT_UNFINISHED = -3 };

/* A variant: the digits that each cell may hold, and the primitives. The engine trusts them to be well formed. */
typedef struct {
    int side;
    uint16_t allowed[FS_VARIANT_MAX_CELLS];
    const FsPrimitive *primitives;
    int count;
} FsVariant;

/* A variant, compiled for the search. A plan never changes, so threads may share it. The variant must outlive it. */
typedef struct FsVariantPlan FsVariantPlan;

/* Returns NULL if memory ran out. */
FsVariantPlan *fs_variant_new_plan(const FsVariant *variant);
void fs_variant_free_plan(FsVariantPlan *plan);

/* One instruction set's build of the engine. */
typedef struct FsVariantBuild FsVariantBuild;

/* Returns the build for the named kernel, which this CPU must support. Any other name gets the plain C build. */
const FsVariantBuild *fs_variant_build(const char *kernel_name);

/* One thread's search, for any number of puzzles in turn. */
typedef struct FsVariantSolver FsVariantSolver;

/* Returns NULL if memory ran out. `should_halt` is called about once a millisecond, unless it is NULL. */
FsVariantSolver *fs_variant_new_solver(const FsVariantBuild *build, const FsVariantPlan *plan,
                                       int (*should_halt)(void *), void *context);
void fs_variant_free_solver(FsVariantSolver *solver);
/* Returns how many guesses the solver has made since it was created. */
uint64_t fs_variant_guesses(const FsVariantSolver *solver);

/* Counts solutions up to `limit`, and writes the first `keep` that it meets to `found`. */
int64_t fs_variant_count(FsVariantSolver *solver, const uint16_t *candidates, int64_t limit, uint8_t *found,
                         int64_t keep);

/* Counts, up to `limit`, the solutions that have each digit in each cell, and returns 0. `counts` has a row a cell. */
int fs_variant_count_candidates(FsVariantSolver *solver, const uint16_t *candidates, int64_t limit, int64_t *counts);
/* Returns how many solutions the last count had found when it ended, even if it was halted. */
int64_t fs_variant_found(const FsVariantSolver *solver);

/* Narrows each position in place until no step changes it. A contradiction empties the position's first cell, and adds
 * to the `blame` of the cells whose step failed. Returns the rough cost of a position, in vector operations. */
int64_t fs_variant_propagate(FsVariantSolver *solver, uint16_t *positions, size_t position_count, int64_t *blame);

/* Replaces `solution` with the smallest in reading order, and returns 0. */
int fs_variant_make_smallest(FsVariantSolver *solver, const uint16_t *candidates, uint8_t *solution);

/* Counts the solutions of many puzzles, which share the lanes, and returns 0. A blank is 0, and a puzzle with a byte
 * above the side has no solution. A slow puzzle is set aside, with the count FS_VARIANT_UNFINISHED. Unless
 * `solutions` is NULL, it gets one solution for each puzzle that has any. */
int fs_variant_count_batch(FsVariantSolver *solver, const uint8_t *puzzles, size_t puzzle_count, int64_t limit,
                           int64_t *counts, uint8_t *solutions);
