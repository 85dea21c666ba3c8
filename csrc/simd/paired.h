/* Makes a vector of sixteen lanes from two of eight, for the box layout on SSE2 and NEON. Include this file after
 * sse2.h or neon.h. It redefines Vec and the v_ operations to work on pairs. */

typedef struct { Vec low, high; } Pair; /* low holds bands 0 and 1; high holds band 2 and padding */

#define PAIRED_1(name) \
    FS_INLINE Pair pair_##name(Pair a) { return (Pair){v_##name(a.low), v_##name(a.high)}; }
#define PAIRED_2(name)                                                   \
    FS_INLINE Pair pair_##name(Pair a, Pair b) {                         \
        return (Pair){v_##name(a.low, b.low), v_##name(a.high, b.high)}; \
    }
#define PAIRED_3(name)                                                                  \
    FS_INLINE Pair pair_##name(Pair a, Pair b, Pair c) {                                \
        return (Pair){v_##name(a.low, b.low, c.low), v_##name(a.high, b.high, c.high)}; \
    }

PAIRED_1(next_in_band) PAIRED_1(last_in_band)
PAIRED_2(and) PAIRED_2(or) PAIRED_2(xor) PAIRED_2(without)
PAIRED_2(add) PAIRED_2(sub) PAIRED_2(min) PAIRED_2(max) PAIRED_2(if_any)
PAIRED_3(if_equal) PAIRED_3(if_greater) PAIRED_3(if_disjoint)

FS_INLINE Pair pair_splat(unsigned value) { return (Pair){v_splat(value), v_splat(value)}; }
FS_INLINE Pair pair_load(const uint16_t *from) { return (Pair){v_load(from), v_load(from + 8)}; }
FS_INLINE void pair_store(uint16_t *to, Pair v) {
    v_store(to, v.low);
    v_store(to + 8, v.high);
}
FS_INLINE int v_all_equal(Pair a, Pair b) {
    return v_lanes_equal(v_or(v_xor(a.low, b.low), v_xor(a.high, b.high)), v_splat(0)) == 0xff;
}
FS_INLINE Pair v_next_in_stack(Pair v) {
    return (Pair){v_high_then_low(v.low, v.high), v_low_then_high(v.low, v.high)};
}
FS_INLINE Pair v_last_in_stack(Pair v) {
    return (Pair){v_low_then_low(v.high, v.low), v_high_then_high(v.low, v.high)};
}
FS_INLINE unsigned pair_largest(Pair v) { return v_largest(v_max(v.low, v.high)); }
#define V_HAS_OPAQUE
FS_INLINE Pair v_opaque(Pair v) {
    FS_OPAQUE(v.low);
    FS_OPAQUE(v.high);
    return v;
}

#define Vec Pair
#define v_splat pair_splat
#define v_load pair_load
#define v_store pair_store
#define v_and pair_and
#define v_or pair_or
#define v_xor pair_xor
#define v_without pair_without
#define v_add pair_add
#define v_sub pair_sub
#define v_min pair_min
#define v_max pair_max
#define v_if_any pair_if_any
#define v_if_equal pair_if_equal
#define v_if_disjoint pair_if_disjoint
#define v_if_greater pair_if_greater
#define v_next_in_band pair_next_in_band
#define v_last_in_band pair_last_in_band
#define v_largest pair_largest
