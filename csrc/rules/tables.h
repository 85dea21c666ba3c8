/* The steps for constraints that are given as tables: pairs and automata. */

FS_INLINE Vec propagate_pair(Vec *grid, const Step *step, int nibbles) {
    Vec *first = &grid[step->cells[0]], *second = &grid[step->cells[1]], a = *first, b = *second;
    *second = v_and(b, v_image(step->relation->forward, a, nibbles));
    return *first = v_and(a, v_image(step->relation->backward, b, nibbles));
}

FS_INLINE int is_as_remembered(const Vec *grid, const Step *step, const Vec *memory, Vec alive) {
    Vec changes = v_none();
    for (int i = 0; i < step->size; i++) changes = v_or(changes, v_xor(grid[step->cells[i]], memory[i]));
    return v_lanes_equal(v_min_unsigned(changes, alive), v_none()) == ALL_LANES;
}

/* Goes back from the end to find the states that can finish, and then forward along the edges between those. */
FS_NOINLINE Vec propagate_automaton(Vec *grid, const Step *step, Vec *memory, Vec *states) {
    const Layer *layers = step->automaton.layers, *last = layers + step->size - 1;
    Vec *can_finish = states, *reached = states + last->end;
    for (int state = 0; state < last->end; state++) can_finish[state] = reached[state] = v_none();

    can_finish[last->targets] = v_every();
    for (int i = step->size - 1; i >= 0; i--) {
        Vec *sources = can_finish + layers[i].sources, *targets = can_finish + layers[i].targets;
        Vec set = grid[step->cells[i]];
        for (const int32_t *edge = layers[i].edges, *end = edge + 3 * layers[i].count; edge < end; edge += 3)
            sources[edge[0]] = v_or_both(sources[edge[0]], targets[edge[1]], v_splat((unsigned)edge[2]));
        for (Vec *state = sources; state < targets; state++) *state = v_unless_empty(v_and(*state, set), v_every());
    }

    reached[0] = can_finish[0];
    for (int i = 0; i < step->size; i++) {
        Vec *sources = reached + layers[i].sources, *targets = reached + layers[i].targets;
        const Vec *finishing = can_finish + layers[i].targets;
        Vec set = grid[step->cells[i]], supported = v_none();
        for (const int32_t *edge = layers[i].edges, *end = edge + 3 * layers[i].count; edge < end; edge += 3)
            targets[edge[1]] = v_or_both(targets[edge[1]], sources[edge[0]], v_splat((unsigned)edge[2]));
        for (int state = 0, width = layers[i].end - layers[i].targets; state < width; state++) {
            Vec digits = v_and3(targets[state], finishing[state], set);
            supported = v_or(supported, digits);
            targets[state] = v_unless_empty(digits, v_every());
        }
        grid[step->cells[i]] = memory[i] = supported;
    }
    return reached[last->targets];
}
