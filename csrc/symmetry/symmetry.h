/* The symmetries of a grid: applying a random one, finding the least image, and remembering those seen. */
#ifndef FS_SYMMETRY_H
#define FS_SYMMETRY_H

#include <stddef.h>
#include <stdint.h>

#define FS_MALFORMED_CELL 255

/* Moves `grid` by the symmetry that (seed, item) names. The side, box_rows * box_columns, is at most 25.
 * A grid with a cell above the side gives all FS_MALFORMED_CELL. */
void fs_shuffle(const uint8_t *grid, uint8_t *moved, int box_rows, int box_columns, uint64_t seed, uint64_t item);

/* The minlex form of any 9×9 grid, or all FS_MALFORMED_CELL for one with a cell above 9. */
void fs_minlex(const uint8_t grid[81], uint8_t form[81]);
/* The same for a grid that is known to be solved. Returns the number of its automorphisms. */
int fs_minlex_of_solution(const uint8_t grid[81], uint8_t form[81]);

/* How many of a 9×9 grid's 3,359,232 arrangements only relabel its digits. 0 for one with a cell above 9. */
int fs_automorphisms(const uint8_t grid[81]);

/* An exact set of 9×9 grids, numbered from 0 as they arrive. All zeros is the empty set. */
typedef struct {
    struct FsGridEntry **pages;
    uint32_t count;
    uint32_t bucket_mask;
} FsGridSet;

enum { FS_SET_MALFORMED = -1, FS_SET_FULL = -2 };

/* The number of `grid`, which is the old count if it is new. Or FS_SET_MALFORMED, or FS_SET_FULL. */
int64_t fs_grid_set_add(FsGridSet *set, const uint8_t grid[81]);
void fs_grid_set_clear(FsGridSet *set);

static inline int fs_has_cell_above(const uint8_t *grid, int cells, int side) {
    uint8_t highest = 0;
    for (int cell = 0; cell < cells; cell++) highest = grid[cell] > highest ? grid[cell] : highest;
    return highest > side;
}

#endif
