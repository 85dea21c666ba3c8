/* Adds to ../avx512.h the operations that sets.h needs. avx2.h in this folder says what each one does. */
#include "../avx512.h"

FS_INLINE Vec v_shift_left(Vec v, int bits) { return _mm512_sll_epi16(v, _mm_cvtsi32_si128(bits)); }
FS_INLINE Vec v_shift_right(Vec v, int bits) { return _mm512_srl_epi16(v, _mm_cvtsi32_si128(bits)); }
FS_INLINE Vec v_multiply(Vec a, Vec b) { return _mm512_mullo_epi16(a, b); }
FS_INLINE Vec v_multiply_high(Vec a, Vec b) { return _mm512_mulhi_epu16(a, b); }
FS_INLINE Vec v_min_unsigned(Vec a, Vec b) { return _mm512_min_epu16(a, b); }

#define V_HAS_LOOK_UP
FS_INLINE Vec v_look_up(const uint8_t table[16], Vec bytes) {
    return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)table)), bytes);
}
