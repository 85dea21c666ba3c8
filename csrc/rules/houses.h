/* The steps for cells that must differ.
 *
 * Every step narrows `grid`, which has a vector for each cell, and returns 0 in the lanes where it met a contradiction.
 * On cells that all have one digit, a step either meets one or changes something, unless its constraint holds. */

/* The digits of some sets that occur at all, and more than once. */
typedef struct { Vec once, twice; } Tally;

FS_INLINE Tally no_tally(void) { return (Tally){v_none(), v_none()}; }
FS_INLINE Tally tallied(Tally tally, Vec set) {
    return (Tally){v_or(tally.once, set), v_or_both(tally.twice, tally.once, set)};
}

FS_INLINE Vec union_of(const Vec *grid, const uint8_t *cells, int size) {
    Vec digits = v_none();
    for (int i = 0; i < size; i++) digits = v_or(digits, grid[cells[i]]);
    return digits;
}

/* Hidden singles. A cell that is the last place of two digits keeps one, so that the other is soon missed. */
FS_INLINE Vec take_hidden(Vec set, Vec hidden) {
    Vec own = v_and(set, hidden);
    return v_or(v_lowest(own), v_if_empty(own, set));
}

/* Naked and hidden singles. `placed` is a parity, so two cells that claim one digit empty each other. */
FS_INLINE Vec propagate_house(Vec *grid, const uint8_t *cells, int side) {
    Vec singles[FS_RULES_MAX_SIDE], placed = v_none(), sound = v_every();
    Tally tally = no_tally();
    FS_UNROLLED(i, side) tally = tallied(tally, grid[cells[i]]);
    Vec hidden = v_without(tally.once, tally.twice), sets[FS_RULES_MAX_SIDE];
    FS_UNROLLED(i, side) {
        sets[i] = take_hidden(grid[cells[i]], hidden);
        singles[i] = v_if_single(sets[i]);
        placed = v_xor(placed, singles[i]);
    }
    FS_UNROLLED(i, side) {
        Vec set = v_without_xor(sets[i], placed, singles[i]);
        sound = v_min_unsigned(sound, set);
        grid[cells[i]] = set;
    }
    return v_if_equal(tally.once, v_splat((1u << side) - 1), sound);
}

/* A segment is the `width` cells that a line shares with a box. A digit that the line or the box confines to a segment
 * leaves the rest of both, and `width` such digits fill it. */
FS_INLINE Vec propagate_band(Vec *grid, const uint8_t *cells, int lines, int width) {
    Vec segments[4][4], in_line[4], in_box[4], complete = v_every();
    Tally by_line[4], by_box[4];
    FS_UNROLLED(k, lines) by_line[k] = by_box[k] = no_tally(), in_line[k] = in_box[k] = v_none();
    FS_UNROLLED(line, lines) FS_UNROLLED(box, lines) {
        Vec digits = v_none();
        FS_UNROLLED(i, width) digits = v_or(digits, grid[cells[(line * lines + box) * width + i]]);
        segments[line][box] = digits;
        by_line[line] = tallied(by_line[line], digits);
        by_box[box] = tallied(by_box[box], digits);
    }
    FS_UNROLLED(line, lines) FS_UNROLLED(box, lines) {
        Vec confined = v_without(segments[line][box], v_and(by_line[line].twice, by_box[box].twice));
        segments[line][box] = confined;
        in_line[line] = v_xor(in_line[line], confined);
        in_box[box] = v_xor(in_box[box], confined);
    }
    FS_UNROLLED(line, lines) FS_UNROLLED(box, lines) {
        Vec confined = segments[line][box], surplus = confined;
        FS_UNROLLED(i, width - 1) surplus = v_without_lowest(surplus);
        Vec taken = v_or(v_xor(in_line[line], confined), v_xor(in_box[box], confined));
        Vec kept = v_without(v_or(confined, v_if_empty(surplus, v_every())), taken);
        FS_UNROLLED(i, width) {
            Vec *set = &grid[cells[(line * lines + box) * width + i]];
            *set = v_and(*set, kept);
        }
    }
    FS_UNROLLED(line, lines) complete = v_and(complete, by_line[line].once);
    return v_if_equal(complete, v_splat((1u << lines * width) - 1), v_every());
}

FS_INLINE Vec propagate_peers(Vec *grid, const Step *step) {
    Vec taken = v_none();
    for (int i = 1; i < step->size; i++) taken = v_or(taken, v_if_single(grid[step->cells[i]]));
    return grid[step->cells[0]] = v_without(grid[step->cells[0]], taken);
}

FS_INLINE Vec propagate_same_digits(Vec *grid, const Step *step) {
    const uint8_t *cells = step->cells;
    int size = step->size, half = size / 2;
    Vec shared = v_and(union_of(grid, cells, half), union_of(grid, cells + half, half)), sound = v_every();
    for (int i = 0; i < size; i++) {
        grid[cells[i]] = v_and(grid[cells[i]], shared);
        sound = v_min_unsigned(sound, grid[cells[i]]);
    }
    return sound;
}

/* The digits that a cage may hold, and those that it must. */
typedef struct { Vec possible, required; } Contents;

/* What the sets that fit between `known.required` and `known.possible` allow. */
FS_INLINE Contents fitting_sets(const Step *step, Contents known) {
    Vec decided = v_or(known.required, v_xor(known.possible, v_every())), possible = v_none(), optional = v_none();
    for (int i = 0; i < step->count; i++) {
        Vec set = v_splat(step->cage.sets[i]);
        Vec fits = v_if_equal(v_and(set, decided), known.required, v_every());
        possible = v_or_both(possible, fits, set);
        optional = v_or(optional, v_without(fits, set));
    }
    return (Contents){possible, v_without(possible, optional)};
}

FS_INLINE Vec propagate_cage(Vec *grid, const Step *step, Vec every_digit) {
    const uint8_t *cells = step->cells;
    const Overlap *overlaps = step->cage.overlaps, *end = overlaps + step->cage.overlap_count;
    int size = step->size;
    Vec singles[FS_RULES_MAX_SIDE], placed = v_none(), sound = v_every();
    Tally tally = no_tally();
    for (int i = 0; i < size; i++) {
        tally = tallied(tally, grid[cells[i]]);
        singles[i] = v_if_single(grid[cells[i]]);
        placed = v_xor(placed, singles[i]);
    }
    Contents contents = {tally.once, placed};
    if (step->count) {
        for (const Overlap *overlap = overlaps; overlap < end; overlap++) {
            Vec elsewhere = union_of(grid, overlap->outside, overlap->outside_count);
            contents.required = v_or(contents.required, v_without(every_digit, elsewhere));
        }
        contents = fitting_sets(step, contents);
        contents.possible = v_and(contents.possible, tally.once);
    } else {
        Vec digits = v_count(tally.once);
        contents.required = v_if_equal(digits, v_splat((unsigned)size), tally.once);
        sound = v_if_greater(digits, v_splat((unsigned)size - 1), sound);
    }
    Vec hidden = v_without(contents.required, tally.twice);
    sound = v_if_empty(v_without(contents.required, tally.once), sound);
    for (int i = 0; i < size; i++) {
        Vec set = take_hidden(v_without_xor(v_and(grid[cells[i]], contents.possible), placed, singles[i]), hidden);
        sound = v_min_unsigned(sound, set);
        grid[cells[i]] = set;
    }
    for (const Overlap *overlap = overlaps; overlap < end; overlap++) {
        Vec confined = v_without(contents.required, union_of(grid, overlap->beyond, overlap->beyond_count));
        for (int i = 0, n = overlap->outside_count; i < n; i++)
            grid[overlap->outside[i]] = v_without(grid[overlap->outside[i]], confined);
    }
    return sound;
}
