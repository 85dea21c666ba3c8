/* The step for a cage: which sets of digits still fit it, and what they all need. */

/* The digits that a cage may hold, and those that it must. */
typedef struct { Vec possible, required; } Contents;

/* A set fits if it has what is required, and only what is possible, and a digit for every cell. */
FS_INLINE Contents fitting_sets(const Step *step, const Vec *sets, int size, Contents known) {
    Vec decided = v_or(known.required, v_xor(known.possible, v_every())), possible = v_none(), optional = v_none();
    for (int i = 0; i < step->count; i++) {
        Vec digits = v_splat((unsigned)step->cage.sets[i]), least = v_and(sets[0], digits);
        for (int k = 1; k < size; k++) least = v_min_unsigned(least, v_and(sets[k], digits));
        Vec fits = v_unless_empty(least, v_if_equal(v_and(digits, decided), known.required, v_every()));
        possible = v_or_both(possible, fits, digits);
        optional = v_or(optional, v_without(fits, digits));
    }
    return (Contents){possible, v_without(possible, optional)};
}

/* The digits that some house has only inside the cage. They leave the cells of the cage beyond that house. */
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

FS_INLINE Vec propagate_cage(Vec *grid, const Step *step, int size, Vec every_digit) {
    Vec sets[FS_RULES_MAX_SIDE], placed = v_none(), sound = v_every();
    Vec forced = forced_by_houses(grid, step, every_digit);
    Tally tally = no_tally();
    sets[0] = v_none(); /* a cage has a cell, but the compiler cannot know */
    for (int i = 0; i < size; i++) {
        tally = tallied(tally, sets[i] = grid[step->cells[i]]);
        placed = v_xor(placed, v_if_single(sets[i]));
    }
    Contents contents = {tally.once, v_or(placed, forced)};
    if (step->count) {
        contents = fitting_sets(step, sets, size, contents);
        sound = v_if_empty(v_without(contents.required, tally.once), sound);
    } else {
        Vec digits = v_count(tally.once);
        contents.required = v_if_equal(digits, v_splat((unsigned)size), tally.once);
        sound = v_if_greater(digits, v_splat((unsigned)size - 1), sound);
    }
    Vec hidden = v_without(contents.required, tally.twice);
    for (int i = 0; i < size; i++) {
        Vec set = take_hidden(v_without_xor(v_and(sets[i], contents.possible), placed, v_if_single(sets[i])), hidden);
        sound = v_min_unsigned(sound, set);
        grid[step->cells[i]] = set;
    }
    point_outward(grid, step, contents.required);
    return sound;
}

/* The usual sizes keep their cells in registers. */
FS_NOINLINE Vec propagate_any_cage(Vec *restrict grid, const Step *restrict step, Vec every_digit) {
    switch (step->size) {
    case 2: return propagate_cage(grid, step, 2, every_digit);
    case 3: return propagate_cage(grid, step, 3, every_digit);
    case 4: return propagate_cage(grid, step, 4, every_digit);
    case 5: return propagate_cage(grid, step, 5, every_digit);
    default: return propagate_cage(grid, step, step->size, every_digit);
    }
}
