/* A checker that knows nothing of the search. */
#include "../bits.h"
#include "kernel.h"

int fs_is_solution(const uint8_t givens[FS_CELLS], const uint8_t answer[FS_CELLS]) {
    static const uint16_t set_of[256] = {0, 1, 2, 4, 8, 16, 32, 64, 128, 256};
    uint8_t overwritten = 0;
    for (int cell = 0; cell < FS_CELLS; cell++) overwritten |= (givens[cell] != 0) & (givens[cell] != answer[cell]);

    /* Nine cells that hold nine digits between them hold each once. */
    unsigned in_every_unit = FS_ALL_DIGITS, columns[9] = {0}, boxes[9] = {0};
    FS_UNROLLED(row, 9) {
        unsigned in_row = 0;
        FS_UNROLLED(stack, 3) {
            unsigned triad = 0;
            FS_UNROLLED(k, 3) {
                unsigned digit = set_of[answer[9 * row + 3 * stack + k]];
                columns[3 * stack + k] |= digit;
                triad |= digit;
            }
            boxes[row / 3 * 3 + stack] |= triad;
            in_row |= triad;
        }
        in_every_unit &= in_row;
    }
    FS_UNROLLED(i, 9) in_every_unit &= columns[i] & boxes[i];
    return !overwritten && in_every_unit == FS_ALL_DIGITS;
}
