/* Counting many solutions: each lane searches a subtree, depth first, and they share a transposition table.
 *
 * At a fixpoint, what is left to count depends only on the open cells' digits. Most solutions of a sparse grid differ
 * from others in a few cells that are settled early, so the same remainder comes up again and again.
 *
 * The file that includes this one supplies Vec, and the function's name as COUNT_MANY.
 */

enum { COUNTING_ROUNDS_PER_POLL = 256 };

/* A position whose count will be known once its level of the stack is popped. */
typedef struct {
    uint32_t slot, serial;
    int level;
    uint64_t count_before;
} Pending;

/* One lane's search. Levels `bottom` to `top` of its stack are in use. */
typedef struct {
    int bottom, top;
    int first_pending, end_pending;
    int fruitless_guesses;
    uint64_t count;
    Pending pending[FS_CELLS];
} Counter;

typedef struct {
    FsCount *job;
    FsTable *table;
    uint16_t *stacks;
    uint64_t count;
    uint32_t serial, live;
    Counter counters[LANES];
} Counting;

FS_INLINE uint16_t *level_of(const Counting *counting, uint32_t lane, int level) {
    return counting->stacks + ((size_t)level * LANES + lane) * POSITION_LENGTH;
}

/* Pops a lane's position, which had this many solutions, and enters the counts that this completes. */
FS_INLINE void pop_counted(Counting *counting, uint32_t lane, uint64_t solutions) {
    Counter *counter = &counting->counters[lane];
    counter->count += solutions;
    if (counting->count <= INT64_MAX) counting->count += solutions; /* so it never wraps */
    if (solutions) counter->fruitless_guesses = 0;
    while (counter->end_pending > counter->first_pending) {
        const Pending *pending = &counter->pending[counter->end_pending - 1];
        if (pending->level != counter->top) break;
        FsSlot *slot = &counting->table->slots[pending->slot];
        if (slot->serial == pending->serial)
            *slot = (FsSlot){slot->hash, 0, counter->count - pending->count_before + 1};
        counter->end_pending--;
    }
    if (--counter->top < counter->bottom) counting->live &= ~(1u << lane);
}

/* An idle lane takes the lowest position of the tallest stack, whose subtree is likely to be the largest. */
FS_NOINLINE void share_work(Counting *counting) {
    EACH_LANE(idle, ALL_LANES & ~counting->live) {
        uint32_t tallest = 0;
        int most = 0;
        EACH_LANE(lane, counting->live) {
            int height = counting->counters[lane].top - counting->counters[lane].bottom;
            if (height > most) most = height, tallest = lane;
        }
        if (most == 0) return;
        Counter *giver = &counting->counters[tallest], *taker = &counting->counters[idle];
        memcpy(level_of(counting, idle, 0), level_of(counting, tallest, giver->bottom++), sizeof(FsPosition));
        while (giver->first_pending < giver->end_pending && giver->pending[giver->first_pending].level < giver->bottom)
            giver->first_pending++;
        taker->bottom = taker->top = taker->first_pending = taker->end_pending = taker->fruitless_guesses = 0;
        counting->live |= 1u << idle;
    }
}

/* A position's remainder is the digits of its open cells, with 0 for the others. */
FS_INLINE Vec remainder_of(Vec sets) { return v_if_any(v_without_lowest(sets), sets); }

FS_INLINE int has_remainder(const uint16_t *position, const FsPosition *remainder) {
    Vec differences = v_splat(0);
    FS_UNROLLED(i, FS_CELLS / LANES + 1) {
        Vec own = remainder_of(v_load(position + LANES * i));
        differences = v_or(differences, v_xor(own, v_load(remainder->cell + LANES * i)));
    }
    return v_lanes_equal(differences, v_splat(0)) == ALL_LANES;
}

/* Pops the lane's position if the table knows its count. If not, it takes a slot, for when the count is known. */
FS_INLINE int recall(Counting *counting, uint32_t lane, uint32_t hash) {
    Counter *counter = &counting->counters[lane];
    const uint16_t *position = level_of(counting, lane, counter->top);
    uint32_t index = hash * 0x9e3779b1u >> (32 - FS_TABLE_BITS);
    FsSlot *slot = &counting->table->slots[index];
    FsPosition *remainder = &counting->table->remainders[index];
    if (slot->hash == hash && slot->count_plus_one && has_remainder(position, remainder)) {
        pop_counted(counting, lane, slot->count_plus_one - 1);
        return 1;
    }
    if (counter->end_pending < FS_CELLS) {
        counting->serial += 2; /* odd, so never the 0 of a finished slot */
        *slot = (FsSlot){hash, counting->serial, 0};
        FS_UNROLLED(i, FS_CELLS / LANES + 1)
            v_store(remainder->cell + LANES * i, remainder_of(v_load(position + LANES * i)));
        counter->pending[counter->end_pending++] = (Pending){index, counting->serial, counter->top, counter->count};
    }
    return 0;
}

/* Hashes each lane's remainder. Returns the scores, as in guess.h, of the first cells with two digits in a fixed order,
 * or 0 where there is none. Finishing one band before the next is what makes remainders repeat. */
FS_NOINLINE Vec hash_and_choose(const Lanes *lanes, const uint16_t scores[FS_CELLS], uint16_t hashes[2][LANES]) {
    Vec best = v_splat(0), low = best, high = best;
    for (int cell = 0; cell < FS_CELLS; cell++) {
        Vec spare = v_without_lowest(lanes->cells[cell]);
        best = v_max(best, if_one_digit(spare, v_splat(scores[cell])));
        low = v_add(v_add(low, low), v_add(low, v_if_any(spare, lanes->cells[cell])));
        high = v_add(high, v_xor(low, spare));
    }
    v_store(hashes[0], low);
    v_store(hashes[1], high);
    return best;
}

/* Puts the bands, or else the stacks, in order of their candidates, so that the emptiest is left for the table. */
FS_INLINE void order_cells(const uint16_t *root, uint16_t scores[FS_CELLS]) {
    int candidates[2][3] = {{0}}, most[2] = {0};
    for (int cell = 0; cell < FS_CELLS; cell++) {
        int count = fs_count_bits(root[cell]);
        candidates[0][cell / 27] += count;
        candidates[1][cell % 9 / 3] += count;
    }
    for (int i = 0; i < 6; i++)
        if (candidates[i / 3][i % 3] > most[i / 3]) most[i / 3] = candidates[i / 3][i % 3];
    int by_stacks = most[1] > most[0];
    for (int cell = 0; cell < FS_CELLS; cell++) {
        int place = by_stacks ? cell % 9 * 9 + cell / 9 : cell, own = place / 27, emptier = 0;
        for (int other = 0; other < 3; other++)
            emptier += 3 * candidates[by_stacks][other] + other > 3 * candidates[by_stacks][own] + own;
        scores[cell] = (uint16_t)((27 * emptier + 27 - place % 27) << CELL_BITS | cell);
    }
}

/* Pops a lost lane's positions until the caller finds one that has a solution. Returns -1 if that failed. */
FS_NOINLINE int drop_dead_branches(Counting *counting, uint32_t lane) {
    Counter *counter = &counting->counters[lane];
    int answer = 0;
    counter->fruitless_guesses = 0;
    while (counting->live >> lane & 1 &&
           (answer = counting->job->has_solution(counting->job->context, level_of(counting, lane, counter->top))) == 0)
        pop_counted(counting, lane, 0);
    return answer;
}

/* Splits the stable lanes that the table does not know. Returns -1 if the caller failed. */
FS_INLINE int guess_and_count(Counting *counting, const Lanes *lanes, uint32_t stable, const uint16_t order[FS_CELLS]) {
    uint16_t scores[LANES], hashes[2][LANES];
    Vec best = hash_and_choose(lanes, order, hashes);
    EACH_LANE(lane, stable)
        stable ^= (uint32_t)recall(counting, lane, hashes[0][lane] | (uint32_t)hashes[1][lane] << 16) << lane;
    uint32_t without_pairs = stable & v_lanes_equal(best, v_splat(0));
    if (without_pairs)
        best = v_or(best, v_if_equal(best, v_splat(0), busiest_cells(lanes, without_pairs, FS_ANY_ORDER)));
    v_store(scores, best);
    EACH_LANE(lane, stable) {
        Counter *counter = &counting->counters[lane];
        uint16_t *position = level_of(counting, lane, counter->top++);
        split(position, level_of(counting, lane, counter->top), scores[lane] % (1 << CELL_BITS));
        if (++counter->fruitless_guesses > FS_GUESS_BUDGET && drop_dead_branches(counting, lane) < 0) return -1;
    }
    return 0;
}

int COUNT_MANY(FsSearch *search, FsCount *job) {
    Lanes lanes;
    Counting counting = {job, &job->table, first_position(&job->workspace), (uint64_t)search->count, 1, 1, {{0}}};
    uint16_t *positions[LANES], order[FS_CELLS];
    memset(job->table.slots, 0, sizeof job->table.slots);
    memset(counting.stacks, 0, (size_t)search->depth * LANES * sizeof(FsPosition));
    for (int level = 0; level < search->depth; level++) fs_search_peek(search, level, level_of(&counting, 0, level));
    counting.counters[0].top = search->depth - 1;
    order_cells(counting.stacks, order);

    for (unsigned rounds = 1; counting.live && counting.count < (uint64_t)search->limit; rounds++) {
        if (rounds % COUNTING_ROUNDS_PER_POLL == 0 && job->should_halt(job->context)) return -1;
        if (counting.live != ALL_LANES) share_work(&counting);
        for (uint32_t lane = 0; lane < LANES; lane++)
            positions[lane] = level_of(&counting, lane, counting.live >> lane & 1 ? counting.counters[lane].top : 0);
        gather(&lanes, positions);
        Outcomes outcomes = propagate(&lanes, counting.live, 0);
        scatter(&lanes, positions);
        EACH_LANE(lane, outcomes.dead | outcomes.solved) pop_counted(&counting, lane, outcomes.solved >> lane & 1);
        if (guess_and_count(&counting, &lanes, outcomes.stable, order) < 0) return -1;
    }
    search->count = counting.count < (uint64_t)search->limit ? (int64_t)counting.count : search->limit;
    search->depth = 0;
    return 0;
}
