/* Operations that are composed from the basic ones in avx2.h and its siblings. Where the CPU has ternary logic
 * (V_TERNARY), any bitwise function of three inputs is one instruction. */

#ifdef V_TERNARY
/* Ternary logic takes a truth table. Applying an expression to these three constants gives its truth table. */
enum { FIRST = 0xf0, SECOND = 0xcc, THIRD = 0xaa };
FS_INLINE Vec v_or3(Vec a, Vec b, Vec c) { return V_TERNARY(a, b, c, FIRST | SECOND | THIRD); }
FS_INLINE Vec v_and3(Vec a, Vec b, Vec c) { return V_TERNARY(a, b, c, FIRST & SECOND & THIRD); }
FS_INLINE Vec v_xor3(Vec a, Vec b, Vec c) { return V_TERNARY(a, b, c, FIRST ^ SECOND ^ THIRD); }
FS_INLINE Vec v_or_both(Vec a, Vec b, Vec c) { return V_TERNARY(a, b, c, FIRST | (SECOND & THIRD)); }
FS_INLINE Vec v_without_xor(Vec a, Vec b, Vec c) { return V_TERNARY(a, b, c, FIRST & ~(SECOND ^ THIRD)); }
FS_INLINE Vec v_in_two_or_more(Vec a, Vec b, Vec c) {
    return V_TERNARY(a, b, c, (FIRST & SECOND) | (THIRD & (FIRST | SECOND)));
}
#else
FS_INLINE Vec v_or3(Vec a, Vec b, Vec c) { return v_or(v_or(a, b), c); }
FS_INLINE Vec v_and3(Vec a, Vec b, Vec c) { return v_and(v_and(a, b), c); }
FS_INLINE Vec v_xor3(Vec a, Vec b, Vec c) { return v_xor(v_xor(a, b), c); }
FS_INLINE Vec v_or_both(Vec a, Vec b, Vec c) { return v_or(a, v_and(b, c)); }
FS_INLINE Vec v_without_xor(Vec a, Vec b, Vec c) { return v_without(a, v_xor(b, c)); }
FS_INLINE Vec v_in_two_or_more(Vec a, Vec b, Vec c) { return v_or_both(v_and(a, b), c, v_or(a, b)); }
#endif

#ifndef V_HAS_NARROW
/* Removes the unwanted digits from each set, unless that would leave the set empty. */
FS_INLINE Vec v_narrow(Vec sets, Vec unwanted) {
    return v_without(sets, v_if_any(v_without(sets, unwanted), unwanted));
}
#endif

#ifndef V_HAS_OPAQUE
FS_INLINE Vec v_opaque(Vec v) {
    FS_OPAQUE(v);
    return v;
}
#endif

FS_INLINE Vec v_add3(Vec a, Vec b, Vec c) { return v_add(v_add(a, b), c); }
FS_INLINE Vec v_less_one(Vec v) { return v_add(v, v_splat(0xffff)); }
FS_INLINE Vec v_without_lowest(Vec sets) { return v_and(sets, v_less_one(sets)); }
FS_INLINE Vec v_if_single(Vec sets) { return v_if_disjoint(sets, v_less_one(sets), sets); }
