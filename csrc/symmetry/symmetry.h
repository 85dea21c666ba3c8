/* The symmetries of a grid: applying a random one, finding the canonical form, and storing a set of forms.
 *
 * An *arrangement* is one of the 3,359,232 ways to reorder a 9×9 grid's rows and columns, and perhaps transpose
 * it, that keep bands and stacks together. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define FS_MALFORMED_CELL 255

/* Applies the random symmetry that `seed` and `item` select. The side, box_rows * box_columns, is at most 25. If a
 * cell is above the side, `moved` is filled with FS_MALFORMED_CELL. */
void fs_shuffle(const uint8_t *grid, uint8_t *moved, int box_rows, int box_columns, uint64_t seed, uint64_t item);

/* Writes the minlex form of any 9×9 grid. If a cell is above 9, `form` is filled with FS_MALFORMED_CELL. */
void fs_minlex(const uint8_t grid[81], uint8_t form[81]);
/* The same for a grid that is known to be solved. Returns the number of its automorphisms. */
int fs_minlex_of_solution(const uint8_t grid[81], uint8_t form[81]);

/* Counts the arrangements that give the same grid with its digits relabelled. Returns 0 if a cell is above 9. */
int fs_automorphisms(const uint8_t grid[81]);

/* An exact set of 9×9 grids, numbered from 0 as they arrive. A zeroed struct is the empty set. */
typedef struct {
    struct FsGridEntry **pages;
    uint32_t count;
    uint32_t bucket_mask;
} FsGridSet;

enum { FS_SET_MALFORMED = -1, FS_SET_FULL = -2 };

/* Adds the grid if it is new, and returns its number. On failure, returns FS_SET_MALFORMED or FS_SET_FULL. */
int64_t fs_grid_set_add(FsGridSet *set, const uint8_t grid[81]);
void fs_grid_set_clear(FsGridSet *set);

static inline int fs_has_cell_above(const uint8_t *grid, int cells, int side) {
    uint8_t highest = 0;
    for (int cell = 0; cell < cells; cell++) highest = grid[cell] > highest ? grid[cell] : highest;
    return highest > side;
}
