/* Many puzzles: each lane has a stack of positions. A round brings the tops of the stacks into vectors,
 * applies the rule, and puts them back. Then each lane splits, pops, or takes the next puzzle.
 *
 * The file that includes this one supplies Vec, and function names as COUNT_BATCH and RESUME.
 */
#include "lanes_round.h"

void RESUME(FsSearch *search, uint64_t guesses);

enum {
    /* With fewer lanes busy than this, the box layout is faster. */
    FEWEST_LANES = LANES * 5 / 8,
    ROUNDS_PER_POLL = 256,
    /* The stacks are interleaved, so that the levels in use lie together in the cache. */
    LEVEL = LANES * sizeof(FsPosition) / sizeof(uint16_t),
};

#define EACH_LANE(lane, set) \
    for (uint32_t left = (set), lane; left && (lane = (uint32_t)fs_lowest_index(left), 1); left &= left - 1)

typedef struct {
    uint16_t *top[LANES];
    uint16_t *bottom; /* of lane 0; the next lane's is one position further */
    size_t puzzle[LANES];
    uint32_t guesses[LANES];
} Stacks;

FS_INLINE uint16_t *bottom_of(const Stacks *stacks, uint32_t lane) { return stacks->bottom + lane * (LEVEL / LANES); }

FS_INLINE void read_puzzle(uint16_t *position, const FsBatch *batch, size_t puzzle) {
    const uint8_t *givens = batch->puzzles + FS_CELLS * puzzle;
    v_store(position + FS_CELLS - LANES, v_read_digits(givens + FS_CELLS - LANES));
    FS_UNROLLED(i, FS_CELLS / LANES) v_store(position + LANES * i, v_read_digits(givens + LANES * i));
    if (batch->barred_cells)
        position[batch->barred_cells[puzzle]] &= (uint16_t)~(1u << (batch->barred_digits[puzzle] - 1));
}

FS_INLINE void write_solution(uint8_t *digits, const uint16_t *position) {
    FS_UNROLLED(i, FS_CELLS / LANES) v_write_digits(digits + LANES * i, v_load(position + LANES * i));
    v_write_digits(digits + FS_CELLS - LANES, v_load(position + FS_CELLS - LANES));
}

/* Gives a cell its lowest digit in the level above, and leaves the other digits here. */
FS_INLINE void split(uint16_t *position, int cell) {
    uint32_t digits = position[cell], others = fs_without_lowest(digits);
    Vec guess = v_splat(digits ^ others), forced = v_splat(only_digit(others));
    Vec address = v_splat(addresses[cell]);
    FS_UNROLLED(i, FS_CELLS / LANES + 1) {
        Vec sets = v_load(position + LANES * i), near = shares_unit(v_load(addresses + LANES * i), address);
        v_store(position + LEVEL + LANES * i, v_without(sets, v_if_any(near, guess)));
        v_store(position + LANES * i, v_without(sets, v_if_any(near, forced)));
    }
    position[LEVEL + cell] = (uint16_t)(digits ^ others);
    position[cell] = (uint16_t)others;
}

/* Hands a lane's whole stack to the box layout. */
FS_NOINLINE void finish_alone(FsBatch *batch, const Stacks *stacks, uint32_t lane) {
    size_t puzzle = stacks->puzzle[lane];
    FsSearch search;
    fs_search_start(&search, batch->limit, batch->solutions ? batch->solutions + FS_CELLS * puzzle : NULL,
                    batch->solutions != NULL);
    for (const uint16_t *position = bottom_of(stacks, lane); position <= stacks->top[lane]; position += LEVEL)
        fs_search_push(&search, position);
    search.count = batch->counts[puzzle];
    RESUME(&search, FS_GUESS_BUDGET - stacks->guesses[lane]);
    batch->counts[puzzle] = search.depth ? FS_UNFINISHED : search.count;
    batch->guesses += stacks->guesses[lane] + search.guesses;
}

typedef struct { uint32_t dead, solved, stable; } Outcomes;

/* Sweeps until enough lanes need attention to pay for leaving the vectors. */
FS_INLINE Outcomes propagate(Lanes *lanes, uint32_t live, uint32_t fresh) {
    if (fs_count_bits(fresh) >= LANES / 4) prepare(lanes, 1);
    else prepare(lanes, 0);
    Vec weight = quick_sweep(lanes);
    for (;;) {
        Sweep after = full_sweep(lanes);
        uint32_t sound = live & v_lanes_equal(after.soundness, v_splat(FS_ALL_DIGITS));
        uint32_t solved = sound & v_lanes_equal(after.weight, v_splat(9 * SOLVED_BOX_WEIGHT));
        uint32_t stable = sound & ~solved & v_lanes_equal(after.weight, weight);
        if (fs_count_bits(sound & ~solved & ~stable) <= LANES / 2) return (Outcomes){live & ~sound, solved, stable};
        weight = after.weight;
    }
}

/* Splits each lane that is at a fixpoint. Returns those that used up their budget, with only their bottom level left. */
FS_INLINE uint32_t guess(FsBatch *batch, Stacks *stacks, const Lanes *lanes, uint32_t stable) {
    uint16_t scores[LANES];
    uint32_t abandoned = 0;
    v_store(scores, busiest_cells(lanes, stable));
    EACH_LANE(lane, stable) {
        split(stacks->top[lane], scores[lane] % (1 << CELL_BITS));
        stacks->top[lane] += LEVEL;
        if (++stacks->guesses[lane] < FS_GUESS_BUDGET) continue;
        batch->counts[stacks->puzzle[lane]] = FS_UNFINISHED;
        stacks->top[lane] = bottom_of(stacks, lane);
        abandoned |= 1u << lane;
    }
    return abandoned;
}

FS_INLINE void record_solutions(FsBatch *batch, Stacks *stacks, uint32_t solved) {
    EACH_LANE(lane, solved) {
        size_t puzzle = stacks->puzzle[lane];
        int64_t count = ++batch->counts[puzzle];
        if (count == 1 && batch->solutions) write_solution(batch->solutions + FS_CELLS * puzzle, stacks->top[lane]);
        if (count >= batch->limit) stacks->top[lane] = bottom_of(stacks, lane);
    }
}

/* Returns the lanes that had nothing left. It does not branch, as that could not be predicted. */
FS_INLINE uint32_t pop(Stacks *stacks, uint32_t lanes) {
    uint32_t idle = 0;
    EACH_LANE(lane, lanes) {
        uint32_t finished = stacks->top[lane] == bottom_of(stacks, lane);
        stacks->top[lane] -= LEVEL & (finished - 1);
        idle |= finished << lane;
    }
    return idle;
}

void COUNT_BATCH(FsBatch *batch, FsWorkspace *workspace) {
    Lanes lanes;
    Stacks stacks;
    stacks.bottom = (uint16_t *)(((uintptr_t)workspace + 63) & ~(uintptr_t)63);
    memset(stacks.bottom, 0, LEVEL * sizeof(uint16_t));
    for (uint32_t lane = 0; lane < LANES; lane++) stacks.top[lane] = bottom_of(&stacks, lane);

    uint32_t live = 0, idle = UINT32_MAX >> (32 - LANES);
    size_t next = 0;
    for (unsigned round = 1;; round++) {
        live &= ~idle;
        EACH_LANE(lane, idle) {
            if (next == batch->size) break;
            read_puzzle(stacks.top[lane], batch, next);
            batch->counts[next] = 0;
            stacks.puzzle[lane] = next++;
            stacks.guesses[lane] = 0;
            live |= 1u << lane;
        }
        if (fs_count_bits(live) < FEWEST_LANES) break;
        if (round % ROUNDS_PER_POLL == 0 && batch->should_halt && batch->should_halt(batch->context)) return;

        gather(&lanes, stacks.top);
        Outcomes outcomes = propagate(&lanes, live, live & idle);
        scatter(&lanes, stacks.top);

        uint32_t abandoned = outcomes.stable ? guess(batch, &stacks, &lanes, outcomes.stable) : 0;
        record_solutions(batch, &stacks, outcomes.solved);
        idle = pop(&stacks, outcomes.dead | outcomes.solved | abandoned);
        EACH_LANE(lane, idle) batch->guesses += stacks.guesses[lane];
    }
    EACH_LANE(lane, live) finish_alone(batch, &stacks, lane);
}
