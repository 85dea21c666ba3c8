/* Adds to ../sse2.h the operations that sets.h needs. avx2.h in this folder says what each one does. */
#include "../sse2.h"

FS_INLINE Vec v_shift_left(Vec v, int bits) { return _mm_slli_epi16(v, bits); }
FS_INLINE Vec v_shift_right(Vec v, int bits) { return _mm_srli_epi16(v, bits); }
FS_INLINE Vec v_multiply(Vec a, Vec b) { return _mm_mullo_epi16(a, b); }
FS_INLINE Vec v_multiply_high(Vec a, Vec b) { return _mm_mulhi_epu16(a, b); }
FS_INLINE Vec v_min_unsigned(Vec a, Vec b) { return v_sub(a, _mm_subs_epu16(a, b)); }
