/* Moves positions into and out of the box layout. This code is the same for every instruction set. */
#include "../bits.h"
#include "kernel.h"

#define AT(boxes, row, column) (boxes)->cell[FS_PLACE_IN_BOX(row, column)][FS_LANE_OF_BOX(row, column)]
#define EACH_CELL(row, column) FS_UNROLLED(row, 9) FS_UNROLLED(column, 9)

void fs_search_start(FsSearch *search, int64_t limit, uint8_t *found, int64_t keep) {
    search->depth = 0;
    search->order = FS_FIXED_ORDER;
    search->count = 0;
    search->limit = limit;
    search->found = found;
    search->keep = keep;
    search->guesses = 0;
}

static FsBoxes *push_open_position(FsSearch *search) {
    FsBoxes *boxes = &search->stack[search->depth++];
    FS_UNROLLED(i, 9) for (int lane = 0; lane < 16; lane++) boxes->cell[i][lane] = FS_ALL_DIGITS;
    return boxes;
}

void fs_search_push(FsSearch *search, const uint16_t sets[FS_CELLS]) {
    FsBoxes *boxes = push_open_position(search);
    EACH_CELL(row, column) AT(boxes, row, column) = sets[9 * row + column];
}

void fs_search_push_givens(FsSearch *search, const uint8_t givens[FS_CELLS]) {
    static const uint16_t set_of[256] = {FS_ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256};
    FsBoxes *boxes = push_open_position(search);
    EACH_CELL(row, column) AT(boxes, row, column) = set_of[givens[9 * row + column]];
}

void fs_search_peek(const FsSearch *search, int level, uint16_t sets[FS_CELLS]) {
    EACH_CELL(row, column) sets[9 * row + column] = AT(&search->stack[level], row, column);
}

void fs_boxes_write_digits(const FsBoxes *solved, uint8_t digits[FS_CELLS]) {
    static const uint8_t digit_of[FS_ALL_DIGITS + 1] = {
        [1] = 1, [2] = 2, [4] = 3, [8] = 4, [16] = 5, [32] = 6, [64] = 7, [128] = 8, [256] = 9,
    };
    EACH_CELL(row, column) digits[9 * row + column] = digit_of[AT(solved, row, column)];
}
