/* Making a puzzle of any size: fill a grid, then remove clues in random order.
 *
 * A *dig* is one such run. An *orbit* is a set of cells that a symmetry maps onto each other, so that they are
 * removed or kept together. Without a symmetry, each cell is an orbit.
 *
 * A dig never calls a solver. It *lifts* (removes on trial) the next orbit and returns, and the caller puts the
 * orbit back if the puzzle needs it. So many digs can share one call to the vector kernel. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "random.h"

enum { FS_MOST_DIGITS = 25, FS_MOST_CELLS = 625, FS_MOST_HOUSES = 75, FS_ANY_CLUES = -1 };

/* A lifted clue that is a single of the remaining clues can go without a search. This says which singles count. */
typedef enum { FS_NO_SINGLES, FS_BOX_SINGLES, FS_ALL_SINGLES } FsSingles;

typedef struct { int size; uint16_t cells[8]; } FsOrbit;

/* What all the digs for one spec share. Houses are numbered rows first, then columns, then boxes. */
typedef struct {
    int side, size, box_rows, box_columns;
    struct { uint8_t house, place; } seats[FS_MOST_CELLS][3]; /* each cell's three houses, and its index in each */
    uint16_t house_cells[FS_MOST_HOUSES][FS_MOST_DIGITS];
    int orbit_count, largest_orbit;
    FsOrbit orbits[FS_MOST_CELLS];
    FsSingles singles;
} FsPlan;

typedef struct {
    FsRandom random;
    int target;            /* the count of clues to stop at, or FS_ANY_CLUES */
    int clues, kept;       /* the clues in the puzzle, and how many of them are known to stay */
    int next;              /* the index in `order` of the next orbit to lift */
    int odd_cells_left;    /* the cells of undersized orbits still to come, which can make up an exact count */
    const FsOrbit *lifted;
    uint32_t given[FS_MOST_HOUSES], blank[FS_MOST_HOUSES]; /* by house: masks of given digits, and of blank places */
    uint8_t puzzle[FS_MOST_CELLS], solution[FS_MOST_CELLS];
    uint16_t order[FS_MOST_CELLS];
    uint16_t cell_with[FS_MOST_HOUSES * FS_MOST_DIGITS]; /* [house * side + digit - 1], in the solution */
} FsDig;

/* Sets up a plan that has no orbits yet. */
void fs_plan_init(FsPlan *plan, int box_rows, int box_columns);
void fs_plan_add_orbit(FsPlan *plan, const FsOrbit *orbit);

/* Writes a random full grid, found by backtracking. */
void fs_fill_grid(const FsPlan *plan, FsRandom *random, uint8_t *grid);

/* Starts a dig. The caller must have set `random`, `target`, `solution` and `puzzle`, with clues in all the
 * orbits. */
void fs_dig_start(FsDig *dig, const FsPlan *plan);
/* Digs until it has lifted an orbit that only a solver can judge. Returns false when the dig is over. */
bool fs_dig_lift(FsDig *dig, const FsPlan *plan);
void fs_dig_put_back(FsDig *dig, const FsPlan *plan);
/* Turns an orbit's clues into blanks, or back. */
void fs_dig_flip(FsDig *dig, const FsPlan *plan, const FsOrbit *orbit);
