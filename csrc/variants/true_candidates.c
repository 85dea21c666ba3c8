/* Counts the solutions that have each candidate. docs/internals/variant-engine.md explains the method. */
#include "../bits.h"
#include "search.h"

enum {
    FEW = 32, /* solutions to list at first, for each unit of the limit */
    /* Solutions are scarce if listing the first ones took this many guesses for each cell. More are then listed. */
    SCARCE_GUESSES_PER_CELL = 32,
    FEW_IF_SCARCE = 2048,
    MOST_LISTED = 1 << 16,
    FILTER_BITS = 1 << 18
};

typedef struct {
    Node node;
    uint16_t position[FS_VARIANT_MAX_CELLS];
} Branch;

/* A search for the solutions that have one candidate. It has a stack of its own, which is empty while it is idle. */
typedef struct {
    int cell, digit; /* the digit counts from 0 */
    int64_t solutions, fruitless_rounds;
    Branch *stack;
    size_t height, capacity;
} Probe;

/* A candidate is *settled* once its count is exact, or has reached the limit. Until then the count is a lower bound. */
typedef struct {
    FsVariantSolver *solver;
    int64_t limit, *counts;
    uint16_t root[FS_VARIANT_MAX_CELLS]; /* the candidates that are not proved impossible */
    uint16_t unsettled[FS_VARIANT_MAX_CELLS];
    uint8_t credited[FILTER_BITS / 8]; /* a bit for the hash of each solution that is in `counts` */
    Probe probes[MAX_LANES];
    int64_t found_counts[MAX_LANES]; /* how many solutions each probe met in the last round */
} Survey;

static void settle(Survey *survey, int cell, int digit, int64_t count) {
    survey->counts[cell * survey->solver->plain->side + digit] = count;
    survey->unsettled[cell] &= (uint16_t)~(1u << digit);
    if (count == 0) survey->root[cell] &= (uint16_t)~(1u << digit);
}

/* Adds a solution to the count of each of its unsettled candidates. */
static void credit(Survey *survey, const uint8_t *grid) {
    int side = survey->solver->plain->side;
    for (int cell = 0; cell < side * side; cell++) {
        int digit = grid[cell] - 1;
        if (survey->unsettled[cell] >> digit & 1 && ++survey->counts[cell * side + digit] == survey->limit)
            settle(survey, cell, digit, survey->limit);
    }
}

/* Credits a solution, unless another search may have met it. A collision of hashes only leaves a bound lower. */
static void credit_once(Survey *survey, const uint8_t *grid) {
    uint64_t hash = 0;
    for (int cell = 0; cell < survey->solver->plain->cell_count; cell++)
        hash = (hash + grid[cell]) * 0x9e3779b97f4a7c15u;
    size_t bit = (hash >> 40) % FILTER_BITS;
    if (survey->limit == 1 || !(survey->credited[bit / 8] >> bit % 8 & 1)) credit(survey, grid);
    survey->credited[bit / 8] |= (uint8_t)(1u << bit % 8);
}

/* Credits the first solutions. Returns 1 if there are no others, 0 if there may be, or an error. */
static int list_solutions(Survey *survey, int64_t few) {
    FsVariantSolver *solver = survey->solver;
    int cell_count = solver->plain->cell_count;
    int64_t most = survey->limit < MOST_LISTED / few ? few * survey->limit : MOST_LISTED;
    uint8_t *grids = malloc((size_t)(most * cell_count));
    if (!grids) return FS_VARIANT_OUT_OF_MEMORY;
    int64_t count = fs_variant_count(solver, survey->root, most, grids, most);
    int is_scarce =
        count == most && most < FEW_IF_SCARCE && solver->guesses > SCARCE_GUESSES_PER_CELL * (uint64_t)cell_count;
    for (int64_t i = 0; i < count && !is_scarce; i++) {
        if (count < most) credit(survey, grids + i * cell_count);
        else credit_once(survey, grids + i * cell_count);
    }
    free(grids);
    if (is_scarce) return list_solutions(survey, FEW_IF_SCARCE);
    return count < 0 ? (int)count : count < most;
}

static int push(Probe *probe, Node node, const uint16_t *position, int size) {
    if (probe->height == probe->capacity) {
        Branch *stack = realloc(probe->stack, (2 * probe->capacity + 16) * sizeof(Branch));
        if (!stack) return FS_VARIANT_OUT_OF_MEMORY;
        probe->stack = stack;
        probe->capacity = 2 * probe->capacity + 16;
    }
    probe->stack[probe->height].node = node;
    memcpy(probe->stack[probe->height++].position, position, sizeof(uint16_t) * (size_t)size);
    return 0;
}

/* Shares the lanes among the `busy` probes that have positions, and runs a round. */
static int run_round(Survey *survey, int busy) {
    FsVariantSolver *solver = survey->solver;
    int size = position_size(solver->plain);
    solver->height = 0;
    for (Probe *probe = survey->probes; probe < survey->probes + MAX_LANES; probe++) {
        size_t share = (size_t)(solver->build->lanes / busy), top = probe->height;
        probe->height -= share < top ? share : top;
        for (size_t level = probe->height; level < top; level++) {
            memcpy(fs_search_add(solver, 0), probe->stack[level].position, sizeof(uint16_t) * (size_t)size);
            solver->nodes[solver->height - 1] = probe->stack[level].node;
        }
    }
    int status = fs_search_round(solver);
    for (size_t level = 0; level < solver->height && status == 0; level++) {
        Node node = solver->nodes[level];
        status = push(&survey->probes[node.puzzle], node, solver->positions + level * (size_t)size, size);
    }
    return status;
}

/* Credits what a probe met in the last round. Stops the probe if its candidate is settled, or its patience is spent. */
static void review(Survey *survey, int number, int64_t patience) {
    Probe *probe = &survey->probes[number];
    const FsVariantSolver *solver = survey->solver;
    int64_t found = survey->found_counts[number];
    for (int i = 0; i < found; i++)
        credit_once(survey, solver->goal.found + (number * MAX_LANES + i) * solver->plain->cell_count);
    survey->found_counts[number] = 0;
    probe->solutions += found;
    probe->fruitless_rounds = found ? 0 : probe->fruitless_rounds + 1;
    if (probe->solutions >= survey->limit) settle(survey, probe->cell, probe->digit, survey->limit);
    else if (probe->height == 0) settle(survey, probe->cell, probe->digit, probe->solutions);
    if (!(survey->unsettled[probe->cell] >> probe->digit & 1) || probe->fruitless_rounds > patience) probe->height = 0;
}

/* Probes each unsettled candidate once, `width` of them at a time. */
static int run_pass(Survey *survey, int width, int64_t patience) {
    const FsVariantPlan *plan = survey->solver->plain;
    for (int next = 0;;) {
        uint32_t busy = 0;
        for (int number = 0; number < width; number++) {
            Probe *probe = &survey->probes[number];
            for (; probe->height == 0 && next < plan->cell_count * plan->side; next++) {
                int cell = next / plan->side, digit = next % plan->side;
                if (!(survey->unsettled[cell] >> digit & 1)) continue;
                *probe = (Probe){.cell = cell, .digit = digit, .stack = probe->stack, .capacity = probe->capacity};
                if (push(probe, (Node){.puzzle = (uint32_t)number}, survey->root, position_size(plan)))
                    return FS_VARIANT_OUT_OF_MEMORY;
                probe->stack[0].position[cell] = (uint16_t)(1u << digit);
            }
            busy |= (uint32_t)(probe->height > 0) << number;
        }
        if (!busy) return 0;
        int status = run_round(survey, fs_count_bits(busy));
        if (status) return status;
        for (; busy; busy = fs_without_lowest(busy)) review(survey, fs_lowest_index(busy), patience);
    }
}

/* Drops the unsettled candidates that have left the root, and returns whether any remain. */
static int has_unsettled(Survey *survey) {
    unsigned digits = 0;
    for (int cell = 0; cell < survey->solver->plain->cell_count; cell++)
        digits |= survey->unsettled[cell] &= survey->root[cell];
    return digits != 0;
}

/* Settles the candidates that the listed solutions left open. The first pass runs a probe in each lane. Each later
 * pass gives all the lanes to one probe at a time, with four times the patience. */
static int probe_unsettled(Survey *survey) {
    FsVariantSolver *solver = survey->solver;
    int width = solver->build->lanes, cell_count = solver->plain->cell_count, status = 0;
    uint8_t *found = malloc((size_t)(width * MAX_LANES * cell_count));
    if (!found) return FS_VARIANT_OUT_OF_MEMORY;
    solver->goal = (Goal){.limit = INT64_MAX, .counts = survey->found_counts, .found = found, .keep = MAX_LANES};
    solver->round.strategy = BY_CELL_OR_PLACE;
    solver->wanted = survey->unsettled;
    for (int64_t patience = 2 * cell_count; status == 0 && has_unsettled(survey); patience *= 4, width = 1) {
        if (width == 1 && solver->round.plan->effort != FOR_A_HARD_PUZZLE)
            status = fs_search_use_plan(solver, FOR_A_HARD_PUZZLE);
        if (status == 0) status = fs_search_probe(solver, survey->root);
        if (status == 0 && has_unsettled(survey)) status = run_pass(survey, width, patience);
    }
    solver->wanted = NULL;
    free(found);
    return status;
}

int fs_variant_count_candidates(FsVariantSolver *solver, const uint16_t *candidates, int64_t limit, int64_t *counts) {
    const FsVariantPlan *plan = solver->plain;
    Survey *survey = calloc(1, sizeof(Survey));
    if (!survey) return FS_VARIANT_OUT_OF_MEMORY;
    survey->solver = solver;
    survey->limit = limit;
    survey->counts = memset(counts, 0, sizeof(int64_t) * (size_t)(plan->cell_count * plan->side));
    for (int cell = 0; cell < plan->cell_count; cell++)
        survey->unsettled[cell] = survey->root[cell] = candidates[cell] & plan->allowed[cell];
    int status = list_solutions(survey, FEW);
    if (status == 0) status = probe_unsettled(survey);
    for (int number = 0; number < MAX_LANES; number++) free(survey->probes[number].stack);
    free(survey);
    return status < 0 ? status : 0;
}
