/* The 54 places where a box crosses a row or a column. In pointing and claiming, a digit is confined to the
 * crossing within one house, the *base*, and so is eliminated from the rest of the other, the *cover*. */
#pragma once

#include "board.h"

/* Two houses, and the three cells that they share, as a mask of places within each house. */
typedef struct { int base, cover; unsigned in_base, in_cover; } Crossing;

/* The kinds of (base, cover), in the order of the search. */
enum { BOX_COLUMN, BOX_ROW, COLUMN_BOX, ROW_BOX, KINDS };

/* Returns the crossing whose base is the `nth` box, column or row. Three covers cross it, and `third` picks one. */
static inline Crossing crossing(int kind, int nth, int third) {
    int major = nth / 3, minor = nth % 3;
    switch (kind) {
    case BOX_COLUMN: return (Crossing){nth, COLUMNS + 3 * minor + third, 0111u << third, 07u << 3 * major};
    case BOX_ROW: return (Crossing){nth, ROWS + 3 * major + third, 07u << 3 * third, 07u << 3 * minor};
    case COLUMN_BOX: return (Crossing){COLUMNS + nth, 3 * third + major, 07u << 3 * third, 0111u << minor};
    default: return (Crossing){ROWS + nth, 3 * major + third, 07u << 3 * third, 07u << 3 * minor};
    }
}

/* Returns the digits that the base confines to the crossing, and that the cover still has outside it. */
FS_INLINE unsigned locked_digits(const uint16_t *options, Crossing at) {
    const uint16_t *base = &options[9 * at.base], *cover = &options[9 * at.cover];
    unsigned locked = 0;
    FS_UNROLLED(digit, 9)
        locked |= (unsigned)((base[digit] != 0) & !(base[digit] & ~at.in_base) & ((cover[digit] & ~at.in_cover) != 0))
                  << digit;
    return locked;
}
