/* The steps that count how often each digit appears. Their cells come in parts, each of which lies in one house,
 * and so holds a digit once at most. */

/* A count for every digit at once, in unary: at_least[k] has the digits that are counted k times or more. */
typedef struct { Vec at_least[FS_VARIANT_MAX_SIDE + 2]; } Counts;

FS_INLINE void clear_counts(Counts *counts, int side) {
    counts->at_least[0] = v_every();
    for (int k = 1; k <= side + 1; k++) counts->at_least[k] = v_none();
}

FS_INLINE void count_digits(Counts *counts, Vec digits, int highest) {
    for (int k = highest; k > 0; k--)
        counts->at_least[k] = v_or_both(counts->at_least[k], counts->at_least[k - 1], digits);
}

/* Returns the index just past the part that starts at `first`. */
FS_INLINE int end_of_part(const Step *step, int first, int end) {
    while (++first < end && !step->tally.starts_part[first]) {}
    return first;
}

/* Counts, for each digit, the parts from `first` to `end` that can hold it, and those in which it is placed. */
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

/* Eliminates the `spent` digits from open cells. Every part that can hold a `scarce` digit must hold it, so such a
 * digit is placed where it is a hidden single. */
FS_NOINLINE Vec propagate_parts(Vec *grid, const Step *step, int first, int end, Vec spent, Vec scarce) {
    Vec valid = v_every();
    while (first < end) {
        int last = end_of_part(step, first, end);
        Occurrences seen = no_occurrences();
        for (int i = first; i < last; i++) seen = with_set(seen, grid[step->cells[i]]);
        for (; first < last; first++) {
            Vec *set = &grid[step->cells[first]];
            *set = take_hidden(v_or(v_without(*set, spent), v_if_single(*set)), v_without(scarce, seen.twice));
            valid = v_min_unsigned(valid, *set);
        }
    }
    return valid;
}

/* Returns the digits d that are counted at least d + `more` times. */
FS_INLINE Vec counted_by_own_value(const Counts *counts, int more, int side) {
    Vec digits = v_none();
    for (int d = 1; d <= side; d++) digits = v_or_both(digits, counts->at_least[d + more], v_splat(1u << (d - 1)));
    return digits;
}

FS_NOINLINE Vec propagate_self_count(Vec *grid, const Step *step, int side) {
    int cell_count = step->tally.cell_count;
    Vec scarce[FS_MAX_SPLITS], enough = v_every(), possible = v_none(), optional = v_none();
    Counts can, has;
    clear_counts(&has, side);
    for (int split = 0; split * cell_count < step->cell_count; split++) {
        count_parts(grid, step, split * cell_count, (split + 1) * cell_count, side, &can, &has);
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
    Vec valid = v_if_empty(wrong, possible);
    Vec spent = v_or(counted_by_own_value(&has, 0, side), v_xor(possible, v_every()));
    /* Propagating one split leaves the other splits' counts too high. That is safe: they only eliminate less. */
    for (int split = 0; split * cell_count < step->cell_count; split++) {
        Vec needed = v_without(scarce[split], optional);
        valid = v_min_unsigned(
            valid, propagate_parts(grid, step, split * cell_count, (split + 1) * cell_count, spent, needed));
    }
    return valid;
}

FS_NOINLINE Vec propagate_same_counts(Vec *grid, const Step *step, int side) {
    int half = step->cell_count / 2;
    Counts can[2], has[2];
    Vec matched[2], surplus = v_none();
    for (int h = 0; h < 2; h++) count_parts(grid, step, h * half, (h + 1) * half, side, &can[h], &has[h]);
    for (int h = 0; h < 2; h++) {
        matched[h] = v_none(); /* the digits placed in this half as often as the other half can hold them */
        for (int k = 0; k <= side; k++) {
            surplus = v_or(surplus, v_without(has[h].at_least[k], can[!h].at_least[k]));
            matched[h] = v_or(matched[h], v_without(has[h].at_least[k], can[!h].at_least[k + 1]));
        }
    }
    Vec valid = v_if_empty(surplus, propagate_parts(grid, step, 0, half, matched[0], matched[1]));
    return v_min_unsigned(valid, propagate_parts(grid, step, half, 2 * half, matched[1], matched[0]));
}
