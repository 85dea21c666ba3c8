/* The subsets of a house's cells, and the digits that they hold between them. */
#pragma once

#include "logic/classic/board.h"

/* Runs its body with each subset of `whole` but the empty one, in rising order. */
#define EACH_SUBSET(subset, whole) \
    for (unsigned subset##_of = (whole), subset = 0; (subset = (subset - subset##_of) & subset##_of) != 0;)

typedef struct {
    int house;
    unsigned open;        /* the places with several candidates */
    uint16_t digits[512]; /* for each subset of those */
} CellSets;

static inline void tabulate_sets(CellSets *sets, const FsBoard *board, int house) {
    sets->house = house;
    sets->open = sets->digits[0] = 0;
    for (int place = 0; place < 9; place++)
        sets->open |= (unsigned)has_several(candidates_of(board, fs_house_cells[house][place])) << place;
    EACH_SUBSET(set, sets->open) {
        unsigned added = candidates_of(board, fs_house_cells[house][fs_lowest_index(set)]);
        sets->digits[set] = (uint16_t)(sets->digits[fs_without_lowest(set)] | added);
    }
}
