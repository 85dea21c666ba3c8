/* Transposes between positions, each an array of cells, and the grid, which has a vector for each cell. */

#ifdef V_IS_SCALAR

static void gather(Vec *grid, uint16_t *const *positions, int cell_count) {
    memcpy(grid, *positions, sizeof(Vec) * (size_t)cell_count);
}
static void scatter(const Vec *grid, uint16_t *const *positions, int cell_count) {
    memcpy(*positions, grid, sizeof(Vec) * (size_t)cell_count);
}

#else

#include "../simd/tile.h"

static void gather(Vec *restrict grid, uint16_t *const *restrict positions, int cell_count) {
    for (int first = 0; first < cell_count; first += TILE) {
        Vec tile[TILE];
        FS_UNROLLED(i, TILE) tile[i] = v_load_strips(positions + i, first);
        transpose(tile);
        FS_UNROLLED(i, TILE) grid[first + i] = tile[i];
    }
}

static void scatter(const Vec *restrict grid, uint16_t *const *restrict positions, int cell_count) {
    for (int first = 0; first < cell_count; first += TILE) {
        Vec tile[TILE];
        FS_UNROLLED(i, TILE) tile[i] = grid[first + i];
        transpose(tile);
        FS_UNROLLED(i, TILE) v_store_strips(positions + i, first, tile[i]);
    }
}

#endif
