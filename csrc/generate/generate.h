/* Making a puzzle of any size: fill a grid, then take out clues in random order.
 *
 * A *dig* is one such run, turned inside out so that many can share a call to the solver: it lifts the next
 * clues, and waits to be told whether the puzzle can do without them. An *orbit* is the cells that a
 * symmetry maps onto each other, which go or stay together. Without a symmetry, each cell is one.
 */
#ifndef FS_GENERATE_H
#define FS_GENERATE_H

#include <stdbool.h>
#include <stdint.h>

#include "random.h"

enum { FS_MOST_DIGITS = 25, FS_MOST_CELLS = 625, FS_MOST_HOUSES = 75, FS_ANY_CLUES = -1 };

/* Which lifted clues may go without a question, because the remaining ones give them straight back. */
typedef enum { FS_NO_SINGLES, FS_BOX_SINGLES, FS_ALL_SINGLES } FsSingles;

typedef struct { int size; uint16_t cells[8]; } FsOrbit;

/* What all the digs of a request share. Houses are the rows, then the columns, then the boxes. */
typedef struct {
    int side, size, box_rows, box_columns;
    struct { uint8_t house, place; } seats[FS_MOST_CELLS][3];
    uint16_t house_cells[FS_MOST_HOUSES][FS_MOST_DIGITS];
    int orbit_count, largest_orbit;
    FsOrbit orbits[FS_MOST_CELLS];
    FsSingles singles;
} FsPlan;

typedef struct {
    FsRandom random;
    int target;            /* the count of clues to stop at, or FS_ANY_CLUES */
    int clues, kept;       /* in the puzzle, and of those, how many have been passed over for good */
    int next;              /* in `order` */
    int odd_cells_left;    /* in the smaller orbits still to come, which can make up an exact count */
    const FsOrbit *lifted;
    uint32_t given[FS_MOST_HOUSES], blank[FS_MOST_HOUSES]; /* each house's digits that are clues; its empty places */
    uint8_t puzzle[FS_MOST_CELLS], solution[FS_MOST_CELLS];
    uint16_t order[FS_MOST_CELLS];
    uint16_t cell_with[FS_MOST_HOUSES * FS_MOST_DIGITS]; /* [house * side + digit - 1], in the solution */
} FsDig;

/* A plan with no orbits yet. */
void fs_plan_init(FsPlan *plan, int box_rows, int box_columns);
void fs_plan_add_orbit(FsPlan *plan, const FsOrbit *orbit);

/* A random full grid, by backtracking. */
void fs_fill_grid(const FsPlan *plan, FsRandom *random, uint8_t *grid);

/* The caller has set `random`, `target`, `solution` and `puzzle`, whose clues are the cells of the plan's orbits. */
void fs_dig_start(FsDig *dig, const FsPlan *plan);
/* Digs until it has lifted an orbit that only a solver can judge. False when the dig is over. */
bool fs_dig_lift(FsDig *dig, const FsPlan *plan);
void fs_dig_put_back(FsDig *dig, const FsPlan *plan);
/* Turns an orbit's clues into blanks, or back. */
void fs_dig_flip(FsDig *dig, const FsPlan *plan, const FsOrbit *orbit);

#endif
