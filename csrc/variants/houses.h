/* The steps for cells that must differ.
 *
 * Every step, here and in the other headers, eliminates candidates from `grid`, which has a vector for each cell. It
 * returns 0 in the lanes where it found a contradiction. If all its cells are filled and its constraint is broken, a
 * step must find a contradiction or change a cell, since the search takes a full and stable grid as a solution. */

/* The digits that occur in at least one of some sets, and those that occur in at least two. */
typedef struct { Vec once, twice; } Occurrences;

FS_INLINE Occurrences no_occurrences(void) { return (Occurrences){v_none(), v_none()}; }
FS_INLINE Occurrences with_set(Occurrences seen, Vec set) {
    return (Occurrences){v_or(seen.once, set), v_or_both(seen.twice, seen.once, set)};
}

FS_INLINE Vec union_of(const Vec *grid, const uint8_t *cells, int cell_count) {
    Vec digits = v_none();
    for (int i = 0; i < cell_count; i++) digits = v_or(digits, grid[cells[i]]);
    return digits;
}

FS_INLINE void keep_only(Vec *grid, const uint8_t *cells, int cell_count, Vec digits) {
    for (int i = 0; i < cell_count; i++) grid[cells[i]] = v_and(grid[cells[i]], digits);
}

/* Reduces a cell to its hidden single, if it has one. A cell that is the last place of two digits keeps only one of
 * them, so the next sweep finds that the other has no place. */
FS_INLINE Vec take_hidden(Vec set, Vec hidden) {
    Vec own = v_and(set, hidden);
    return v_or(v_lowest(own), v_if_empty(own, set));
}

/* Applies naked and hidden singles. `placed` is built with XOR, so two cells with the same single empty each other. */
FS_INLINE Vec propagate_house(Vec *grid, const uint8_t *cells, int side) {
    Vec singles[FS_VARIANT_MAX_SIDE], placed = v_none(), valid = v_every();
    Occurrences seen = no_occurrences();
    FS_UNROLLED(i, side) seen = with_set(seen, grid[cells[i]]);
    Vec hidden = v_without(seen.once, seen.twice), sets[FS_VARIANT_MAX_SIDE];
    FS_UNROLLED(i, side) {
        sets[i] = take_hidden(grid[cells[i]], hidden);
        singles[i] = v_if_single(sets[i]);
        placed = v_xor(placed, singles[i]);
    }
    FS_UNROLLED(i, side) {
        Vec set = v_without_xor(sets[i], placed, singles[i]);
        valid = v_min_unsigned(valid, set);
        grid[cells[i]] = set;
    }
    return v_if_equal(seen.once, v_splat((1u << side) - 1), valid);
}

/* Applies locked candidates to a band. A *segment* is the `width` cells that a line shares with a box. A digit that
 * the line or the box confines to a segment is eliminated from the rest of both. If `width` digits are confined to a
 * segment, every other digit is eliminated from it. */
FS_INLINE Vec propagate_band(Vec *grid, const uint8_t *cells, int lines, int width) {
    Vec segments[4][4], in_line[4], in_box[4], complete = v_every();
    Occurrences by_line[4], by_box[4];
    FS_UNROLLED(k, lines) by_line[k] = by_box[k] = no_occurrences(), in_line[k] = in_box[k] = v_none();
    FS_UNROLLED(line, lines) FS_UNROLLED(box, lines) {
        Vec digits = v_none();
        FS_UNROLLED(i, width) digits = v_or(digits, grid[cells[(line * lines + box) * width + i]]);
        segments[line][box] = digits;
        by_line[line] = with_set(by_line[line], digits);
        by_box[box] = with_set(by_box[box], digits);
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
    for (int i = 1; i < step->cell_count; i++) taken = v_or(taken, v_if_single(grid[step->cells[i]]));
    return grid[step->cells[0]] = v_without(grid[step->cells[0]], taken);
}

FS_INLINE Vec propagate_same_digits(Vec *grid, const Step *step) {
    const uint8_t *cells = step->cells;
    int cell_count = step->cell_count, half = cell_count / 2;
    Vec shared = v_and(union_of(grid, cells, half), union_of(grid, cells + half, half)), valid = v_every();
    for (int i = 0; i < cell_count; i++) {
        grid[cells[i]] = v_and(grid[cells[i]], shared);
        valid = v_min_unsigned(valid, grid[cells[i]]);
    }
    return valid;
}

FS_NOINLINE Vec propagate_any_house(Vec *restrict grid, const Step *restrict step) {
    switch (step->cell_count) {
    case 4: return propagate_house(grid, step->cells, 4);
    case 6: return propagate_house(grid, step->cells, 6);
    case 9: return propagate_house(grid, step->cells, 9);
    default: return propagate_house(grid, step->cells, 16);
    }
}

FS_NOINLINE Vec propagate_any_band(Vec *restrict grid, const Step *restrict step) {
    switch (step->cell_count) {
    case 2 * 4: return propagate_band(grid, step->cells, 2, 2);
    case 2 * 6: return propagate_band(grid, step->cells, 2, 3);
    case 3 * 6: return propagate_band(grid, step->cells, 3, 2);
    case 3 * 9: return propagate_band(grid, step->cells, 3, 3);
    default: return propagate_band(grid, step->cells, 4, 4);
    }
}
