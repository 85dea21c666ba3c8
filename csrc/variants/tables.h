/* The steps for constraints that are given as tables: pairs and automata. */

FS_INLINE Vec propagate_pair(Vec *grid, const Step *step, int nibbles) {
    Vec *first = &grid[step->cells[0]], *second = &grid[step->cells[1]], a = *first, b = *second;
    *second = v_and(b, v_image(step->relation->forward, a, nibbles));
    return *first = v_and(a, v_image(step->relation->backward, b, nibbles));
}

/* True if, in every live lane, the automaton's cells are as it last left them, so that it can be skipped. */
FS_INLINE int is_as_remembered(const Vec *grid, const Step *step, const Vec *memory, Vec alive) {
    Vec changes = v_none();
    for (int i = 0; i < step->cell_count; i++) changes = v_or(changes, v_xor(grid[step->cells[i]], memory[i]));
    return v_lanes_equal(v_min_unsigned(changes, alive), v_none()) == ALL_LANES;
}

/* Makes a backward pass to find the states that can reach the end, and then a forward pass along the edges between
 * those states. A state's vector is nonzero in the lanes where the pass reached it. */
FS_NOINLINE Vec propagate_automaton(Vec *restrict grid, const Step *step, Vec *restrict memory, Vec *restrict states) {
    const Layer *layers = step->automaton.layers, *last = layers + step->cell_count - 1;
    Vec *can_finish = states, *reached = states + last->end;
    memset(states, 0, 2 * sizeof(Vec) * (size_t)last->end);

    can_finish[last->targets] = v_every();
    for (int i = step->cell_count - 1; i >= 0; i--) {
        Vec *sources = can_finish + layers[i].sources, set = grid[step->cells[i]];
        const Vec *targets = can_finish + layers[i].targets;
        for (const int32_t *edge = layers[i].edges, *end = edge + 3 * layers[i].count; edge < end; edge += 3) {
            Vec digits = v_unless_empty(targets[edge[1]], v_and(set, v_splat((unsigned)edge[2])));
            sources[edge[0]] = v_or(sources[edge[0]], digits);
        }
    }

    reached[0] = can_finish[0];
    for (int i = 0; i < step->cell_count; i++) {
        const Vec *sources = reached + layers[i].sources, *finishing = can_finish + layers[i].targets;
        Vec *targets = reached + layers[i].targets, set = grid[step->cells[i]], supported = v_none();
        for (const int32_t *edge = layers[i].edges, *end = edge + 3 * layers[i].count; edge < end; edge += 3) {
            Vec is_on_path = v_min_unsigned(sources[edge[0]], finishing[edge[1]]);
            Vec digits = v_unless_empty(is_on_path, v_and(set, v_splat((unsigned)edge[2])));
            targets[edge[1]] = v_or(targets[edge[1]], digits);
            supported = v_or(supported, digits);
        }
        grid[step->cells[i]] = memory[i] = supported;
    }
    return reached[last->targets];
}
