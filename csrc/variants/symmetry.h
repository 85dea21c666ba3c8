/* Symmetry breaking: a search that only asks whether there are solutions skips the images of what it has tried. */
#pragma once

#include "plan.h"

enum { GRID_MOVES = 8, MAX_SYMMETRIES = GRID_MOVES * 2 * FS_VARIANT_MAX_SIDE };

/* A rotation or reflection of the grid, and a renaming of the digits. Cells and digits count from 0. */
typedef struct { uint8_t cells[FS_VARIANT_MAX_CELLS], digits[FS_VARIANT_MAX_SIDE]; } Symmetry;

/* Ways to turn any grid that meets the primitives into another. They need not keep the candidates. */
typedef struct {
    uint16_t classes[FS_VARIANT_MAX_SIDE]; /* for each digit, the digits that it can be swapped with */
    Symmetry list[MAX_SYMMETRIES];
    int count;
} Symmetries;

/* Finds the symmetries of a plan for a hard puzzle. Returns 1 if any of them also keeps the candidates of `root`. */
int fs_symmetries_find(Symmetries *symmetries, const FsVariantPlan *plan, const uint16_t *root);

/* Eliminates from `rest` the images of the guess that `cell` holds one of `digits`, under each symmetry that keeps
 * `position`. Every solution that this loses has an image that fits the guess. */
void fs_symmetries_eliminate(const Symmetries *symmetries, int side, const uint16_t *position, int cell,
                             unsigned digits, uint16_t *rest);
