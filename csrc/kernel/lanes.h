/* The lane layout solves many puzzles, one in each lane. Each lane has a stack of positions. A round loads the tops
 * of the stacks into vectors, applies the rule, and stores them back. Then each lane guesses, backtracks, or takes
 * the next puzzle.
 *
 * The including file defines Vec, and the function names COUNT_BATCH, COUNT_MANY, PROVE and RESUME.
 */
#include "lanes_round.h"
#include "position.h"
#include "subtrees.h"
#include "counting.h"

void RESUME(FsSearch *search, uint64_t guesses);

enum {
    /* With fewer lanes busy than this, the box layout is faster. */
    FEWEST_LANES = LANES * 5 / 8,
    ROUNDS_PER_POLL = 256,
    /* The stacks are interleaved, so that the levels in use lie together in the cache. */
    LEVEL = LANES * POSITION_LENGTH,
};

typedef struct {
    uint16_t *top[LANES];
    uint16_t *bottom; /* the bottom of lane 0's stack; each next lane's is one position further */
    size_t puzzle[LANES];
    uint32_t guesses[LANES];
} Stacks;

FS_INLINE uint16_t *bottom_of(const Stacks *stacks, uint32_t lane) { return stacks->bottom + lane * POSITION_LENGTH; }

FS_INLINE void read_puzzle(uint16_t *position, const FsBatch *batch, size_t puzzle) {
    read_givens(position, batch->puzzles + FS_CELLS * puzzle);
    if (batch->barred_cells)
        position[batch->barred_cells[puzzle]] &= (uint16_t)~(1u << (batch->barred_digits[puzzle] - 1));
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
    search.order = batch->order;
    RESUME(&search, batch->budget - stacks->guesses[lane]);
    batch->counts[puzzle] = search.depth ? FS_UNFINISHED : search.count;
    batch->guesses += stacks->guesses[lane] + search.guesses;
}

/* Makes a guess in each lane that is at a fixpoint. Returns the lanes that have used up their budget, and cuts their
 * stacks down to one level, so that the next pop ends them. */
FS_INLINE uint32_t guess(FsBatch *batch, Stacks *stacks, const Lanes *lanes, uint32_t stable) {
    uint16_t scores[LANES];
    uint32_t abandoned = 0;
    if (batch->order == FS_ASCENDING) v_store(scores, first_open_cells(lanes));
    else v_store(scores, busiest_cells(lanes, stable, batch->order));
    EACH_LANE(lane, stable) {
        split(stacks->top[lane], stacks->top[lane] + LEVEL, scores[lane] % (1 << CELL_BITS));
        stacks->top[lane] += LEVEL;
        if (++stacks->guesses[lane] < batch->budget) continue;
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

/* Pops the stacks of these lanes, and returns the lanes whose search is over. It avoids a branch, which the CPU
 * could not predict. */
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
    stacks.bottom = first_position(workspace);
    memset(stacks.bottom, 0, LEVEL * sizeof(uint16_t));
    for (uint32_t lane = 0; lane < LANES; lane++) stacks.top[lane] = bottom_of(&stacks, lane);

    uint32_t live = 0, idle = ALL_LANES;
    size_t next = 0;
    for (unsigned round = 1;; round++) {
        live &= ~idle;
        EACH_LANE(lane, idle) {
            if (next == batch->size) break;
            size_t puzzle = batch->rows ? batch->rows[next] : next;
            next++;
            read_puzzle(stacks.top[lane], batch, puzzle);
            batch->counts[puzzle] = 0;
            stacks.puzzle[lane] = puzzle;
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
