/* Adds to ../neon.h the operations that sets.h needs. avx2.h in this folder says what each one does. */
#include "../neon.h"

FS_INLINE Vec v_shift_left(Vec v, int bits) { return vshlq_u16(v, vdupq_n_s16((int16_t)bits)); }
FS_INLINE Vec v_shift_right(Vec v, int bits) { return v_shift_left(v, -bits); }
FS_INLINE Vec v_multiply(Vec a, Vec b) { return vmulq_u16(a, b); }
FS_INLINE Vec v_multiply_high(Vec a, Vec b) {
    return vuzp2q_u16(vreinterpretq_u16_u32(vmull_u16(vget_low_u16(a), vget_low_u16(b))),
                      vreinterpretq_u16_u32(vmull_high_u16(a, b)));
}
FS_INLINE Vec v_min_unsigned(Vec a, Vec b) { return vminq_u16(a, b); }

#define V_HAS_LOOK_UP
FS_INLINE Vec v_look_up(const uint8_t table[16], Vec bytes) {
    return vreinterpretq_u16_u8(vqtbl1q_u8(vld1q_u8(table), vreinterpretq_u8_u16(bytes)));
}
