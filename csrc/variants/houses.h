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

FS_INLINE void keep_only(Vec *grid, const uint8_t *cells, int size, Vec digits) {
    for (int i = 0; i < size; i++) grid[cells[i]] = v_and(grid[cells[i]], digits);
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

FS_NOINLINE Vec propagate_any_house(Vec *restrict grid, const Step *restrict step) {
    switch (step->size) {
    case 4: return propagate_house(grid, step->cells, 4);
    case 6: return propagate_house(grid, step->cells, 6);
    case 9: return propagate_house(grid, step->cells, 9);
    default: return propagate_house(grid, step->cells, 16);
    }
}

FS_NOINLINE Vec propagate_any_band(Vec *restrict grid, const Step *restrict step) {
    switch (step->size) {
    case 2 * 4: return propagate_band(grid, step->cells, 2, 2);
    case 2 * 6: return propagate_band(grid, step->cells, 2, 3);
    case 3 * 6: return propagate_band(grid, step->cells, 3, 2);
    case 3 * 9: return propagate_band(grid, step->cells, 3, 3);
    default: return propagate_band(grid, step->cells, 4, 4);
    }
}
