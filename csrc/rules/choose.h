/* Which cell to guess in: the one with the most weight for each digit that it has left. */

/* About 32768 / count, and 0 for a count of 1. */
FS_INLINE Vec share_of(Vec sets) {
    static const uint8_t shares[16] = {128, 85, 64, 51, 43, 37, 32, 28, 26, 23, 21, 20, 18, 17, 16};
#ifdef V_HAS_LOOK_UP
    Vec index = v_sub(v_count(sets), v_splat(2));
    return v_shift_left(v_look_up(shares, index), 8);
#else
    Vec count = v_count(sets), share = v_none();
    FS_UNROLLED(i, 15) share = v_or(share, v_if_equal(count, v_splat((unsigned)i + 2), v_splat(shares[i] * 256u)));
    return share;
#endif
}

/* Returns the lanes that have no open cell. */
FS_NOINLINE uint32_t choose_cells(Round *round, const Vec *grid) {
    Vec best = v_none(), choice = v_none(), cell = v_none();
    for (int i = 0; i < round->plan->size; i++) {
        Vec score = v_multiply_high(share_of(grid[i]), v_splat(round->weights[i]));
        choice = v_max(choice, v_if_greater(score, best, cell));
        best = v_max(best, score);
        cell = v_add(cell, v_splat(1));
    }
    v_store(round->choices, choice);
    v_store(round->digits, v_none());
    return v_lanes_equal(best, v_none());
}
