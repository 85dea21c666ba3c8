/* One lane in plain C, for any CPU. ../avx2.h and avx2.h say what each operation does. */

typedef uint16_t Vec;
enum { LANES = 1 };
#define V_IS_SCALAR

FS_INLINE Vec v_splat(unsigned value) { return (Vec)value; }
FS_INLINE Vec v_load(const uint16_t *from) { return *from; }
FS_INLINE void v_store(uint16_t *to, Vec v) { *to = v; }

FS_INLINE Vec v_and(Vec a, Vec b) { return a & b; }
FS_INLINE Vec v_or(Vec a, Vec b) { return a | b; }
FS_INLINE Vec v_xor(Vec a, Vec b) { return a ^ b; }
FS_INLINE Vec v_without(Vec a, Vec b) { return (Vec)(a & ~b); }
FS_INLINE Vec v_add(Vec a, Vec b) { return (Vec)(a + b); }
FS_INLINE Vec v_sub(Vec a, Vec b) { return (Vec)(a - b); }
FS_INLINE Vec v_min(Vec a, Vec b) { return (int16_t)a < (int16_t)b ? a : b; }
FS_INLINE Vec v_max(Vec a, Vec b) { return (int16_t)a > (int16_t)b ? a : b; }

FS_INLINE Vec v_if_any(Vec test, Vec value) { return test ? value : 0; }
FS_INLINE Vec v_if_equal(Vec a, Vec b, Vec value) { return a == b ? value : 0; }
FS_INLINE Vec v_if_greater(Vec a, Vec b, Vec value) { return (int16_t)a > (int16_t)b ? value : 0; }
FS_INLINE Vec v_if_disjoint(Vec a, Vec b, Vec value) { return a & b ? 0 : value; }
FS_INLINE uint32_t v_lanes_equal(Vec a, Vec b) { return a == b; }

FS_INLINE Vec v_shift_left(Vec v, int bits) { return (Vec)(v << bits); }
FS_INLINE Vec v_shift_right(Vec v, int bits) { return (Vec)(v >> bits); }
FS_INLINE Vec v_multiply(Vec a, Vec b) { return (Vec)((uint32_t)a * b); }
FS_INLINE Vec v_multiply_high(Vec a, Vec b) { return (Vec)((uint32_t)a * b >> 16); }
FS_INLINE Vec v_min_unsigned(Vec a, Vec b) { return a < b ? a : b; }
