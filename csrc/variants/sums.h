/* The step for a weighted sum: bounds, from the smallest and the largest that its cells can total.
 *
 * The largest digits of a set are the smallest of its mirror image, so one routine serves both bounds. */

/* Adds to `taken` the smallest digit, from `lowest` up, that it lacks. Doing so for each cell of a group, in any
 * order, gives the smallest different digits that the group could hold. */
FS_INLINE Vec with_next_free(Vec taken, Vec lowest) { return v_or(taken, v_add(taken, lowest)); }

/* Returns the digits that a cell may hold without raising the least total by more than the slack: those up to that
 * far above the end of the run of taken digits that contains `lowest`. `stretch` is 2 ** slack. */
FS_INLINE Vec within_reach(Vec taken, Vec lowest, Vec stretch) {
    return v_less_one(v_multiply(v_without(v_add(taken, lowest), taken), stretch));
}

/* Returns 2 ** slack. A negative slack is a contradiction anyway, so its result does not matter. */
FS_INLINE Vec stretch_for(Vec slack) { return v_power_of_two(v_min_unsigned(slack, v_splat(15))); }

FS_INLINE Vec propagate_sum(Vec *grid, const Step *step) {
    enum { UP, DOWN }; /* the digits as they are, and mirrored */
    Vec lowest[FS_VARIANT_MAX_CELLS][2], taken[FS_VARIANT_MAX_CELLS][2], valid = v_every();
    Vec slack[2] = {v_splat(step->sum.total), v_splat(step->sum.mirrored_total)};
    const SumGroup *groups = step->sum.groups;
    const uint8_t *cells = step->cells;
    int count = step->count;

    for (int g = 0, i = 0; g < count; g++) {
        Vec up = v_none(), down = v_none(), weight = v_splat(groups[g].weight);
        for (int end = i + groups[g].cell_count; i < end; i++) {
            up = with_next_free(up, lowest[i][UP] = v_lowest(grid[cells[i]]));
            down = with_next_free(down, lowest[i][DOWN] = v_lowest(v_mirror(grid[cells[i]])));
        }
        taken[g][UP] = up, taken[g][DOWN] = down;
        if (groups[g].is_negative) {
            Vec swapped = up;
            up = down, down = swapped;
        }
        slack[UP] = v_sub(slack[UP], v_multiply(v_total(up), weight));
        slack[DOWN] = v_sub(slack[DOWN], v_multiply(v_total(down), weight));
    }

    Vec unit_stretch[2] = {stretch_for(slack[UP]), stretch_for(slack[DOWN])};
    for (int g = 0, i = 0; g < count; g++) {
        int flip = groups[g].is_negative;
        Vec up = unit_stretch[UP ^ flip], down = unit_stretch[DOWN ^ flip];
        if (groups[g].weight > 1) {
            up = stretch_for(v_multiply_high(slack[UP ^ flip], v_splat(groups[g].reciprocal)));
            down = stretch_for(v_multiply_high(slack[DOWN ^ flip], v_splat(groups[g].reciprocal)));
        }
        for (int end = i + groups[g].cell_count; i < end; i++) {
            Vec set = v_and3(grid[cells[i]], within_reach(taken[g][UP], lowest[i][UP], up),
                             v_mirror(within_reach(taken[g][DOWN], lowest[i][DOWN], down)));
            valid = v_min_unsigned(valid, set);
            grid[cells[i]] = set;
        }
    }
    return v_if_disjoint(v_or(slack[UP], slack[DOWN]), v_splat(0x8000), valid); /* fails if a slack is negative */
}
