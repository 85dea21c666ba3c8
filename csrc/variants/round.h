/* A round: a lane is a position, and a vector is a cell. Each file in builds/ includes this for its instruction set. */
#include "../simd/sets/sets.h"

static const uint32_t ALL_LANES = 0xffffffffu >> (32 - LANES);

#include "houses.h"
#include "cages.h"
#include "sums.h"
#include "tables.h"
#include "tallies.h"
#include "choose.h"
#include "transpose.h"

/* Past this many, a round ends anyway, so that the search can be halted. */
enum { MAX_SWEEPS = 12 };

typedef struct {
    Vec *grid, *before, *memory, *states;
    Vec alive;  /* 1, or 0 once the lane has met a contradiction */
    Vec passed; /* the steps of its last sweep that the lane survived */
} Lanes;

FS_NOINLINE void sweep(Lanes *lanes, const FsRulePlan *plan, int is_first) {
    Vec *grid = lanes->grid, every_digit = v_splat((1u << plan->side) - 1);
    Vec alive = lanes->alive, passed = v_if_empty(alive, lanes->passed);
    for (const Step *step = plan->steps, *end = step + plan->step_count; step < end; step++) {
        Vec sound = v_every();
        switch (step->kind) {
        case STEP_HOUSE: sound = propagate_any_house(grid, step); break;
        case STEP_BAND: sound = propagate_any_band(grid, step); break;
        case STEP_PEERS: sound = propagate_peers(grid, step); break;
        case STEP_CAGE: sound = propagate_any_cage(grid, step, every_digit); break;
        case STEP_SAME_DIGITS: sound = propagate_same_digits(grid, step); break;
        case STEP_SAME_COUNTS: sound = propagate_same_counts(grid, step, plan->side); break;
        case STEP_SELF_COUNT: sound = propagate_self_count(grid, step, plan->side); break;
        case STEP_SUM: sound = propagate_sum(grid, step); break;
        case STEP_PAIR: sound = plan->side <= 12 ? propagate_pair(grid, step, 3) : propagate_pair(grid, step, 4); break;
        case STEP_AUTOMATON: {
            Vec *memory = lanes->memory + step->automaton.memory;
            if (is_first || !is_as_remembered(grid, step, memory, alive))
                sound = propagate_automaton(grid, step, memory, lanes->states);
        }
        }
        alive = v_min_unsigned(alive, sound);
        passed = v_add(passed, alive);
    }
    lanes->alive = alive;
    lanes->passed = passed;
}

/* The lanes in which the grid differs from `before`, which then catches up. */
FS_INLINE uint32_t changed_lanes(const Vec *grid, Vec *before, int size) {
    Vec changes = v_none();
    for (int cell = 0; cell < size; cell++) {
        changes = v_or(changes, v_xor(grid[cell], before[cell]));
        before[cell] = grid[cell];
    }
    return ~v_lanes_equal(changes, v_none());
}

static void examine(Round *round) {
    const FsRulePlan *plan = round->plan;
    int size = position_size(plan), sweeps = 0;
    int stragglers = fs_count_bits(round->busy) / (round->strategy == PROBING ? 4 : 2); /* are not waited for */
    Vec *grid = round->workspace, *memory = grid + 2 * size;
    Lanes lanes = {grid, grid + size, memory, memory + plan->memory_size, v_splat(1), v_none()};
    gather(grid, round->positions, size);
    memcpy(lanes.before, grid, sizeof(Vec) * (size_t)size);
    do {
        sweep(&lanes, plan, sweeps == 0);
        round->failed = round->busy & v_lanes_equal(lanes.alive, v_none());
        round->changing = round->busy & ~round->failed & changed_lanes(grid, lanes.before, plan->size);
    } while (++sweeps < MAX_SWEEPS && fs_count_bits(round->changing) > stragglers);
    round->sweeps = sweeps;
    v_store(round->culprits, lanes.passed);
    uint32_t stable = round->busy & ~round->failed & ~round->changing;
    round->solved = stable && round->strategy != PROBING ? stable & choose_cells(round, grid) : 0;
}

static void store(const Round *round) { scatter(round->workspace, round->positions, position_size(round->plan)); }

const FsEngine ENGINE = {LANES, examine, store};
