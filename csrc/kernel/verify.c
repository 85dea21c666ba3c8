/* Checks a solution. It shares no code with the search, so it can catch a bug there. */
#include "../bits.h"
#include "kernel.h"

/* A tally is four digit sets of 16 bits: all the digits seen, then those seen in each of a stack's three columns.
 * So one OR enters a cell in its row, its box and its column. */
#define EACH_SET 0x0001000100010001u
#define TALLY(column, digit) ((1 + ((uint64_t)1 << 16 * ((column) + 1))) << ((digit) - 1))
#define TALLIES(column) { \
    0, TALLY(column, 1), TALLY(column, 2), TALLY(column, 3), TALLY(column, 4), \
    TALLY(column, 5), TALLY(column, 6), TALLY(column, 7), TALLY(column, 8), TALLY(column, 9)}

int fs_is_solution(const uint8_t givens[FS_CELLS], const uint8_t answer[FS_CELLS]) {
    static const uint64_t tally_of[3][256] = {TALLIES(0), TALLIES(1), TALLIES(2)};
    uint8_t overwritten = 0;
    for (int cell = 0; cell < FS_CELLS; cell++) overwritten |= (givens[cell] != 0) & (givens[cell] != answer[cell]);

    /* Nine cells that hold nine digits between them hold each once. */
    uint64_t in_rows_and_boxes = FS_ALL_DIGITS, stacks[3] = {0};
    for (int band = 0; band < 3; band++) {
        uint64_t boxes[3] = {0};
        FS_UNROLLED(row, 3) {
            uint64_t in_row = 0;
            FS_UNROLLED(stack, 3) {
                const uint8_t *digits = answer + 27 * band + 9 * row + 3 * stack;
                uint64_t triad = tally_of[0][digits[0]] | tally_of[1][digits[1]] | tally_of[2][digits[2]];
                boxes[stack] |= triad;
                in_row |= triad;
            }
            in_rows_and_boxes &= in_row;
        }
        FS_UNROLLED(stack, 3) {
            in_rows_and_boxes &= boxes[stack];
            stacks[stack] |= boxes[stack];
        }
    }
    return !overwritten && in_rows_and_boxes == FS_ALL_DIGITS &&
           (stacks[0] & stacks[1] & stacks[2]) == EACH_SET * FS_ALL_DIGITS;
}
