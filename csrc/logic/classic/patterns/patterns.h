/* The patterns that players learn and Explainer lacks, and what their finders share.
 *
 * A *conjugate pair* is the only two places of a digit in a house: one of them holds it.
 */
#pragma once

#include "logic/classic/chains.h"

Finder fs_find_skyscraper, fs_find_kite, fs_find_empty_rectangle, fs_find_colouring, fs_find_finned_fish;
Finder fs_find_w_wing, fs_find_remote_pair, fs_find_xy_chain, fs_find_hidden_rectangle;
Finder fs_find_sue_de_coq, fs_find_als;

enum { PATTERN_SCORE = 65 }; /* Explainer finds these as chains, and its easiest chain scores 6.5 */

static inline FsStep *begin_pattern(FsSolver *solver, FsTechnique technique, unsigned digits) {
    FsStep *step = begin_step(solver, technique, PATTERN_SCORE);
    step->digits = digits;
    return step;
}

static inline int box_of(int cell) { return fs_lowest_index(fs_cell_houses[cell]); }

/* The row of a cell if `lines` is ROWS, and its column if COLUMNS. */
static inline int line_of(int cell, int lines) { return lines + (lines == ROWS ? cell / 9 : cell % 9); }
static inline int across(int lines) { return COLUMNS + ROWS - lines; }

static inline Cells holders_in(const FsBoard *board, int house, int digit) {
    return cells_at(house, places_of(board, house, digit));
}

static inline Cells holders_of(const FsBoard *board, int digit) {
    Cells holders = {0, 0};
    for (int row = ROWS; row < HOUSES; row++) holders = either(holders, holders_in(board, row, digit));
    return holders;
}

/* Returns those of `cells` that see every one of `seen`. */
static inline Cells seeing_all(Cells cells, Cells seen) {
    EACH_CELL(cell, seen) cells = both(cells, fs_peers[cell]);
    return cells;
}

static inline Cells seeing_any(Cells seen) {
    Cells cells = {0, 0};
    EACH_CELL(cell, seen) cells = either(cells, fs_peers[cell]);
    return cells;
}

/* Returns the other cell of the digit's conjugate pair in this house, or FS_NONE. `cell` must have that candidate. */
static inline int conjugate_of(const FsBoard *board, int cell, int house, int digit) {
    if (!has_two(places_of(board, house, digit))) return FS_NONE;
    return first_cell(except(holders_in(board, house, digit), only(cell)));
}

static inline void add_part(FsStep *step, Cells cells, unsigned digits) {
    step->parts[step->part_count++] = (FsPart){count_cells(cells), digits};
    add_cells(step, cells);
}

/* A chain is written as an assumption, and then links that each follow from the one before. */
static inline void assume(FsStep *step, int candidate, bool holds) {
    step->links[step->link_count++] = (FsLink){(int16_t)candidate, FS_NONE, FS_NONE, holds};
}

static inline void infer_from(FsStep *step, int cause, int candidate, bool holds, int group) {
    step->links[step->link_count++] = (FsLink){(int16_t)candidate, (int16_t)group, cause, holds};
}

static inline void infer_true(FsStep *step, int candidate, int group) {
    infer_from(step, step->links[step->link_count - 1].candidate, candidate, true, group);
}

/* The true candidate `cause` keeps its digit out of a cell that it sees. */
static inline void exclude(FsStep *step, int cause, int cell) {
    int house = fs_lowest_index(fs_cell_houses[cause / 9] & fs_cell_houses[cell]);
    infer_from(step, cause, 9 * cell + cause % 9, false, 9 * house + cause % 9);
}

static inline void infer_false(FsStep *step, int cell) {
    exclude(step, step->links[step->link_count - 1].candidate, cell);
}
