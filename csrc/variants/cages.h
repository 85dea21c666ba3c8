/* The step for a cage: finds the digit sets that still fit, and the digits that all of those sets need. */

/* The digits that a cage may hold, and those that it must. */
typedef struct { Vec possible, required; } Contents;

/* A set fits if it has every required digit, only possible digits, and a candidate of each cell. */
FS_INLINE Contents fitting_sets(const Step *step, const Vec *sets, int cell_count, Contents known) {
    Vec decided = v_or(known.required, v_xor(known.possible, v_every())), possible = v_none(), optional = v_none();
    for (int i = 0; i < step->count; i++) {
        Vec digits = v_splat((unsigned)step->cage.sets[i]), least = v_and(sets[0], digits);
        for (int k = 1; k < cell_count; k++) least = v_min_unsigned(least, v_and(sets[k], digits));
        Vec fits = v_unless_empty(least, v_if_equal(v_and(digits, decided), known.required, v_every()));
        possible = v_or_both(possible, fits, digits);
        optional = v_or(optional, v_without(fits, digits));
    }
    return (Contents){possible, v_without(possible, optional)};
}

/* Returns the digits whose places in some house all lie in the cage, and eliminates each of them from the cage's
 * cells outside that house. */
FS_INLINE Vec forced_by_houses(Vec *grid, const Step *step, Vec every_digit) {
    const Overlap *overlap = step->cage.overlaps, *end = overlap + step->cage.overlap_count;
    Vec unforced = every_digit;
    for (; overlap < end && overlap->is_house; overlap++) {
        Vec elsewhere = union_of(grid, overlap->outside, overlap->outside_count);
        unforced = v_and(unforced, elsewhere);
        keep_only(grid, overlap->beyond, overlap->beyond_count, elsewhere);
    }
    return v_xor(unforced, every_digit);
}

FS_INLINE void point_outward(Vec *grid, const Step *step, Vec required) {
    Vec optional = v_xor(required, v_every());
    const Overlap *overlap = step->cage.overlaps, *end = overlap + step->cage.overlap_count;
    for (; overlap < end; overlap++)
        keep_only(grid, overlap->outside, overlap->outside_count,
                  v_or(optional, union_of(grid, overlap->beyond, overlap->beyond_count)));
}

FS_INLINE Vec propagate_cage(Vec *grid, const Step *step, int cell_count, Vec every_digit) {
    Vec sets[FS_VARIANT_MAX_SIDE], placed = v_none(), valid = v_every();
    Vec forced = forced_by_houses(grid, step, every_digit);
    Occurrences seen = no_occurrences();
    sets[0] = v_none(); /* silences a warning: the compiler cannot know that a cage has a cell */
    for (int i = 0; i < cell_count; i++) {
        seen = with_set(seen, sets[i] = grid[step->cells[i]]);
        placed = v_xor(placed, v_if_single(sets[i]));
    }
    Contents contents = {seen.once, v_or(placed, forced)};
    if (step->count) {
        contents = fitting_sets(step, sets, cell_count, contents);
        valid = v_if_empty(v_without(contents.required, seen.once), valid);
    } else {
        Vec digits = v_count(seen.once);
        contents.required = v_if_equal(digits, v_splat((unsigned)cell_count), seen.once);
        valid = v_if_greater(digits, v_splat((unsigned)cell_count - 1), valid);
    }
    Vec hidden = v_without(contents.required, seen.twice);
    for (int i = 0; i < cell_count; i++) {
        Vec set = take_hidden(v_without_xor(v_and(sets[i], contents.possible), placed, v_if_single(sets[i])), hidden);
        valid = v_min_unsigned(valid, set);
        grid[step->cells[i]] = set;
    }
    point_outward(grid, step, contents.required);
    return valid;
}

/* The common sizes get unrolled copies, which keep their cells in registers. */
FS_NOINLINE Vec propagate_any_cage(Vec *restrict grid, const Step *restrict step, Vec every_digit) {
    switch (step->cell_count) {
    case 2: return propagate_cage(grid, step, 2, every_digit);
    case 3: return propagate_cage(grid, step, 3, every_digit);
    case 4: return propagate_cage(grid, step, 4, every_digit);
    case 5: return propagate_cage(grid, step, 5, every_digit);
    default: return propagate_cage(grid, step, step->cell_count, every_digit);
    }
}
