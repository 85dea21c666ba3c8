/* Operations on sets of up to sixteen digits, one set in each lane. First include one of the instruction sets in
 * this folder.
 *
 * Digit 16 is the lane's sign bit. So do not use v_min, v_max, v_if_any or v_narrow on these sets: those operations
 * need the sign bit clear.
 */
#include "../derived.h"

FS_INLINE Vec v_none(void) { return v_splat(0); }
FS_INLINE Vec v_every(void) { return v_splat(0xffff); }
FS_INLINE Vec v_if_empty(Vec test, Vec value) { return v_if_equal(test, v_none(), value); }
FS_INLINE Vec v_unless_empty(Vec test, Vec value) { return v_without(value, v_if_empty(test, v_every())); }
/* The bits of a where the mask is set, and those of b elsewhere. */
FS_INLINE Vec v_select(Vec mask, Vec a, Vec b) { return v_or(v_and(mask, a), v_without(b, mask)); }
FS_INLINE Vec v_lowest(Vec sets) { return v_without(sets, v_less_one(sets)); }

/* A relation says which digits go with which. It is stored as relation[k][byte][subset]: the low or high byte of the
 * set of digits that go with any digit in that subset of nibble k. */
enum { LOW_BYTE, HIGH_BYTE };

#ifdef V_HAS_LOOK_UP

FS_INLINE Vec low_nibbles(Vec v) { return v_and(v, v_splat(0x0f0f)); }
FS_INLINE Vec high_nibbles(Vec v) { return low_nibbles(v_shift_right(v, 4)); }
FS_INLINE Vec sum_of_bytes(Vec v) { return v_shift_right(v_multiply(v, v_splat(0x0101)), 8); }

FS_INLINE Vec count_in_bytes(Vec sets) {
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return v_add(v_look_up(counts, low_nibbles(sets)), v_look_up(counts, high_nibbles(sets)));
}

FS_INLINE Vec v_count(Vec sets) { return sum_of_bytes(count_in_bytes(sets)); }

/* The sum of each set's digits. */
FS_INLINE Vec v_total(Vec sets) {
    static const uint8_t from_one[16] = {0, 1, 2, 3, 3, 4, 5, 6, 4, 5, 6, 7, 7, 8, 9, 10};
    static const uint8_t from_five[16] = {0, 5, 6, 11, 7, 12, 13, 18, 8, 13, 14, 19, 15, 20, 21, 26};
    Vec bytes = v_add(v_look_up(from_one, low_nibbles(sets)), v_look_up(from_five, high_nibbles(sets)));
    Vec eights = v_shift_left(v_and(count_in_bytes(sets), v_splat(0xff00)), 3);
    return sum_of_bytes(v_add(bytes, eights));
}

FS_INLINE Vec mirror_bytes(Vec sets) {
    static const uint8_t reversed[16] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    return v_or(v_shift_left(v_look_up(reversed, low_nibbles(sets)), 4), v_look_up(reversed, high_nibbles(sets)));
}

/* 2 ** exponent, for exponents of 0 to 15. */
FS_INLINE Vec v_power_of_two(Vec exponents) {
    static const uint8_t powers[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    return v_look_up(powers, v_sub(v_or(exponents, v_shift_left(exponents, 8)), v_splat(0x0800)));
}

/* Returns the digits that go with any digit of each set. Only the lowest `nibbles` nibbles of a set may be used. */
FS_INLINE Vec v_image(const uint8_t relation[4][2][16], Vec sets, int nibbles) {
    Vec low = v_none(), high = v_none();
    FS_UNROLLED(k, nibbles) {
        Vec nibble = v_and(v_shift_right(sets, 4 * k), v_splat(15));
        low = v_or(low, v_look_up(relation[k][LOW_BYTE], nibble));
        high = v_or(high, v_look_up(relation[k][HIGH_BYTE], nibble));
    }
    return v_or(low, v_shift_left(high, 8));
}

#else /* the same, by arithmetic */

FS_INLINE Vec bits_at(Vec v, int shift, unsigned mask) { return v_and(v_shift_right(v, shift), v_splat(mask)); }

/* Counts each set's digits and sums them, by merging fields of 1, 2, 4 and 8 bits. Each digit in the upper of two
 * merged fields gains the width of the lower field. */
FS_INLINE Vec count_and_total(Vec counts, Vec *totals) {
    static const uint16_t lower_halves[4] = {0x5555, 0x3333, 0x0f0f, 0x00ff};
    *totals = counts;
    FS_UNROLLED(k, 4) {
        Vec upper = bits_at(counts, 1 << k, lower_halves[k]);
        counts = v_add(bits_at(counts, 0, lower_halves[k]), upper);
        *totals = v_add3(bits_at(*totals, 0, lower_halves[k]), bits_at(*totals, 1 << k, lower_halves[k]),
                         v_shift_left(upper, k));
    }
    return counts;
}

FS_INLINE Vec v_count(Vec sets) {
    Vec totals;
    return count_and_total(sets, &totals);
}

FS_INLINE Vec v_total(Vec sets) {
    Vec totals;
    count_and_total(sets, &totals);
    return totals;
}

FS_INLINE Vec swap_fields(Vec v, int width, unsigned lower) {
    return v_or(bits_at(v, width, lower), v_shift_left(bits_at(v, 0, lower), width));
}
FS_INLINE Vec mirror_bytes(Vec sets) {
    return swap_fields(swap_fields(swap_fields(sets, 1, 0x5555), 2, 0x3333), 4, 0x0f0f);
}

FS_INLINE Vec v_power_of_two(Vec exponents) {
    Vec power = v_splat(1);
    FS_UNROLLED(k, 4)
        power = v_select(v_if_disjoint(exponents, v_splat(1u << k), v_every()), power, v_shift_left(power, 1 << k));
    return power;
}

FS_INLINE Vec v_image(const uint8_t relation[4][2][16], Vec sets, int nibbles) {
    Vec image = v_none();
    FS_UNROLLED(digit, 4 * nibbles) {
        const uint8_t(*bytes)[16] = relation[digit / 4];
        unsigned partners = bytes[LOW_BYTE][1 << digit % 4] | (unsigned)bytes[HIGH_BYTE][1 << digit % 4] << 8;
        image = v_or(image, v_unless_empty(v_and(sets, v_splat(1u << digit)), v_splat(partners)));
    }
    return image;
}

#endif

/* Each digit d becomes 17 - d. */
FS_INLINE Vec v_mirror(Vec sets) {
    Vec bytes = mirror_bytes(sets);
    return v_or(v_shift_left(bytes, 8), v_shift_right(bytes, 8));
}
