/* Adds to ../avx2.h the operations that sets.h needs, and documents them for every instruction set. Lanes are
 * unsigned here. */
#include "../avx2.h"

FS_INLINE Vec v_shift_left(Vec v, int bits) { return _mm256_slli_epi16(v, bits); }
FS_INLINE Vec v_shift_right(Vec v, int bits) { return _mm256_srli_epi16(v, bits); }
/* The low, and the high, 16 bits of each product. */
FS_INLINE Vec v_multiply(Vec a, Vec b) { return _mm256_mullo_epi16(a, b); }
FS_INLINE Vec v_multiply_high(Vec a, Vec b) { return _mm256_mulhi_epu16(a, b); }
FS_INLINE Vec v_min_unsigned(Vec a, Vec b) { return _mm256_min_epu16(a, b); }

/* Optional: replaces each byte below 16 with that entry of the table, and each byte above 127 with 0. */
#define V_HAS_LOOK_UP
FS_INLINE Vec v_look_up(const uint8_t table[16], Vec bytes) {
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table)), bytes);
}
