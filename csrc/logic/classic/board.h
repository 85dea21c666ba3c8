/* Tables of the grid's houses, peers and groups, and helpers for reading a board. */
#pragma once

#include "bits.h"
#include "logic.h"

enum { BOXES = 0, COLUMNS = 9, ROWS = 18, HOUSES = 27 };

/* A set of cells, a bit each: rows 1 to 6 in `upper`, and rows 7 to 9 in `lower`. */
typedef struct { uint64_t upper, lower; } Cells;

/* Where a candidate appears in one of its four groups: the group's number, and its bit in that group's mask. */
typedef struct { uint16_t group, bit; } Seat;

extern const uint8_t fs_house_cells[HOUSES][9];
extern const uint32_t fs_cell_houses[81];
extern const Cells fs_peers[81];
extern const uint16_t fs_members[FS_GROUPS][9];
extern const Seat fs_seats[FS_CANDIDATES][4]; /* in its cell, box, row and column */

/* Runs its body with `index` at each set bit of `mask`, lowest first. */
#define EACH_BIT(index, mask)                                                     \
    for (uint32_t index##_left = (mask), index = 0;                               \
         index##_left && (index = (uint32_t)fs_lowest_index(index##_left), true); \
         index##_left &= index##_left - 1)

#define EACH_CELL(cell, set)                                                \
    for (Cells cell##_left = (set); !is_empty(cell##_left);)                \
        for (int cell = take_cell(&cell##_left); cell != FS_NONE; cell = FS_NONE)

static inline bool has_several(unsigned mask) { return fs_without_lowest(mask) != 0; }
static inline bool has_one(unsigned mask) { return mask && !has_several(mask); }
static inline bool has_two(unsigned mask) { return has_one(fs_without_lowest(mask)); }

extern const uint8_t fs_nine_bit_counts[512];
static inline int size_of(unsigned nine_bits) { return fs_nine_bit_counts[nine_bits]; }

static inline bool is_empty(Cells set) { return !(set.upper | set.lower); }
static inline Cells both(Cells a, Cells b) { return (Cells){a.upper & b.upper, a.lower & b.lower}; }
static inline Cells either(Cells a, Cells b) { return (Cells){a.upper | b.upper, a.lower | b.lower}; }
static inline Cells except(Cells a, Cells b) { return (Cells){a.upper & ~b.upper, a.lower & ~b.lower}; }

static inline Cells only(int cell) {
    return cell < 54 ? (Cells){(uint64_t)1 << cell, 0} : (Cells){0, (uint64_t)1 << (cell - 54)};
}

/* Removes and returns the first cell of a set that has one. */
static inline int take_cell(Cells *set) {
    uint64_t *half = set->upper ? &set->upper : &set->lower;
    int cell = fs_lowest_index(*half) + (set->upper ? 0 : 54);
    *half &= *half - 1;
    return cell;
}

static inline bool contains(Cells set, int cell) { return !is_empty(both(set, only(cell))); }
static inline bool is_within(Cells part, Cells whole) { return is_empty(except(part, whole)); }
static inline int first_cell(Cells set) { return take_cell(&set); }
static inline int count_cells(Cells set) { return fs_count_bits(set.upper) + fs_count_bits(set.lower); }

static inline Cells cells_at(int house, unsigned places) {
    Cells cells = {0, 0};
    EACH_BIT(place, places) cells = either(cells, only(fs_house_cells[house][place]));
    return cells;
}

static inline bool sees(int cell, int other) { return cell != other && fs_cell_houses[cell] & fs_cell_houses[other]; }

static inline unsigned candidates_of(const FsBoard *board, int cell) { return board->options[FS_CELL_GROUPS + cell]; }
static inline unsigned places_of(const FsBoard *board, int house, int digit) {
    return board->options[9 * house + digit];
}

static inline bool is_true(const FsBoard *board, int candidate) {
    return board->solution[candidate / 9] == candidate % 9 + 1;
}

/* Runs its body with each candidate that is live in `options`, in reading order. */
#define EACH_CANDIDATE(candidate, options)                                 \
    for (int candidate = next_candidate(options, 0); candidate != FS_NONE; \
         candidate = next_candidate(options, candidate + 1))

static inline int next_candidate(const uint16_t *options, int from) {
    for (int cell = from / 9, digit = from % 9; cell < 81; cell++, digit = 0) {
        unsigned candidates = (unsigned)options[FS_CELL_GROUPS + cell] >> digit;
        if (candidates) return 9 * cell + digit + fs_lowest_index(candidates);
    }
    return FS_NONE;
}

/* Returns the cells that have exactly `count` candidates. */
Cells fs_cells_of_size(const FsBoard *board, int count);
void fs_board_remove(FsBoard *board, int candidate);
void fs_board_place(FsBoard *board, int candidate);
