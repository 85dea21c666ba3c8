/* The steps that count how often each digit appears. Their cells come in parts, each of which lies in one house,
 * and so holds a digit once at most. */

/* A count for every digit at once, in unary: at_least[k] has the digits that are counted k times or more. */
typedef struct { Vec at_least[FS_RULES_MAX_SIDE + 2]; } Counts;

FS_INLINE void clear_counts(Counts *counts, int side) {
    counts->at_least[0] = v_every();
    for (int k = 1; k <= side + 1; k++) counts->at_least[k] = v_none();
}

FS_INLINE void count_digits(Counts *counts, Vec digits, int highest) {
    for (int k = highest; k > 0; k--)
        counts->at_least[k] = v_or_both(counts->at_least[k], counts->at_least[k - 1], digits);
}

/* Where the part that starts at `first` ends. */
FS_INLINE int end_of_part(const Step *step, int first, int end) {
    while (++first < end && !step->tally.starts_part[first]) {}
    return first;
}

/* Counts the parts from `first` to `end` that can hold each digit, and those that do. */
FS_NOINLINE void count_parts(const Vec *grid, const Step *step, int first, int end, int side, Counts *can,
                             Counts *has) {
    clear_counts(can, side);
    clear_counts(has, side);
    for (int i = first, highest = 0; i < end;) {
        Vec possible = v_none(), placed = v_none();
        for (int last = end_of_part(step, i, end); i < last; i++) {
            possible = v_or(possible, grid[step->cells[i]]);
            placed = v_or(placed, v_if_single(grid[step->cells[i]]));
        }
        highest += highest <= side;
        count_digits(can, possible, highest);
        count_digits(has, placed, highest);
    }
}

/* An open cell loses the `spent` digits. Each part that can hold a `scarce` digit must. */
FS_NOINLINE Vec narrow_parts(Vec *grid, const Step *step, int first, int end, Vec spent, Vec scarce) {
    Vec sound = v_every();
    while (first < end) {
        int last = end_of_part(step, first, end);
        Tally tally = no_tally();
        for (int i = first; i < last; i++) tally = tallied(tally, grid[step->cells[i]]);
        for (; first < last; first++) {
            Vec *set = &grid[step->cells[first]];
            *set = take_hidden(v_or(v_without(*set, spent), v_if_single(*set)), v_without(scarce, tally.twice));
            sound = v_min_unsigned(sound, *set);
        }
    }
    return sound;
}

/* The digits d that are counted at least d + `more` times. */
FS_INLINE Vec counted_by_own_value(const Counts *counts, int more, int side) {
    Vec digits = v_none();
    for (int d = 1; d <= side; d++) digits = v_or_both(digits, counts->at_least[d + more], v_splat(1u << (d - 1)));
    return digits;
}

FS_NOINLINE Vec propagate_self_count(Vec *grid, const Step *step, int side) {
    int size = step->tally.size;
    Vec scarce[FS_RULES_MAX_SPLITS], enough = v_every(), possible = v_none(), optional = v_none();
    Counts can, has;
    clear_counts(&has, side);
    for (int split = 0; split * size < step->size; split++) {
        count_parts(grid, step, split * size, (split + 1) * size, side, &can, &has);
        enough = v_and(enough, counted_by_own_value(&can, 0, side));
        scarce[split] = v_xor(counted_by_own_value(&can, 1, side), v_every());
    }
    Vec present = has.at_least[1], decided = v_or(present, v_xor(enough, v_every()));
    for (int i = 0; i < step->count; i++) {
        Vec digits = v_splat((unsigned)step->tally.sets[i]);
        Vec fits = v_if_equal(v_and(digits, decided), present, v_every());
        possible = v_or_both(possible, fits, digits);
        optional = v_or(optional, v_without(fits, digits));
    }
    Vec wrong = v_or(counted_by_own_value(&has, 1, side), v_without(present, enough));
    Vec sound = v_if_empty(wrong, possible);
    Vec spent = v_or(counted_by_own_value(&has, 0, side), v_xor(possible, v_every()));
    /* Narrowing one split leaves the counts of the others too high, which only makes them find less. */
    for (int split = 0; split * size < step->size; split++) {
        Vec needed = v_without(scarce[split], optional);
        sound = v_min_unsigned(sound, narrow_parts(grid, step, split * size, (split + 1) * size, spent, needed));
    }
    return sound;
}

FS_NOINLINE Vec propagate_same_counts(Vec *grid, const Step *step, int side) {
    int half = step->size / 2;
    Counts can[2], has[2];
    Vec matched[2], surplus = v_none();
    for (int h = 0; h < 2; h++) count_parts(grid, step, h * half, (h + 1) * half, side, &can[h], &has[h]);
    for (int h = 0; h < 2; h++) {
        matched[h] = v_none(); /* this half has them as often as the other can */
        for (int k = 0; k <= side; k++) {
            surplus = v_or(surplus, v_without(has[h].at_least[k], can[!h].at_least[k]));
            matched[h] = v_or(matched[h], v_without(has[h].at_least[k], can[!h].at_least[k + 1]));
        }
    }
    Vec sound = v_if_empty(surplus, narrow_parts(grid, step, 0, half, matched[0], matched[1]));
    return v_min_unsigned(sound, narrow_parts(grid, step, half, 2 * half, matched[1], matched[0]));
}
