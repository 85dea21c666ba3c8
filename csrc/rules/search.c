#include "search.h"

#include <math.h>

#include "../bits.h"

enum { COST_BETWEEN_POLLS = 1 << 20 };

static int use_plan(FsRuleSolver *solver, const FsRulePlan *plan) {
    void *workspace = malloc((workspace_size(plan) + 1) * VECTOR_BYTES);
    if (!workspace) return FS_RULES_OUT_OF_MEMORY;
    free(solver->workspace);
    solver->workspace = workspace;
    solver->round.workspace = (char *)workspace + (VECTOR_BYTES - (uintptr_t)workspace % VECTOR_BYTES);
    solver->round.plan = plan;
    solver->next_poll = solver->round.sweeps + (uint64_t)(COST_BETWEEN_POLLS / (plan->sweep_cost + 1));
    return 0;
}

FsRuleSolver *fs_rules_new_solver(const FsEngine *engine, const FsRulePlan *plan, int (*should_halt)(void *), void *context) {
    FsRuleSolver *solver = calloc(1, sizeof(FsRuleSolver));
    if (!solver) return NULL;
    solver->engine = engine;
    solver->should_halt = should_halt;
    solver->context = context;
    if (use_plan(solver, plan) == 0 && fs_search_reserve(solver) == 0) return solver;
    fs_rules_free_solver(solver);
    return NULL;
}

void fs_rules_free_solver(FsRuleSolver *solver) {
    if (!solver) return;
    fs_rules_free_plan(solver->optimized);
    free(solver->workspace);
    free(solver->positions);
    free(solver->nodes);
    free(solver);
}

uint64_t fs_rules_guesses(const FsRuleSolver *solver) { return solver->guesses; }

int fs_search_optimize(FsRuleSolver *solver) {
    if (solver->round.plan->is_optimized) return 0;
    if (!solver->optimized) solver->optimized = fs_rules_new_plan(solver->round.plan->rules, 1);
    return solver->optimized ? use_plan(solver, solver->optimized) : FS_RULES_OUT_OF_MEMORY;
}

/* The stack */

static uint16_t *position_at(const FsRuleSolver *solver, size_t level) {
    return solver->positions + level * (size_t)position_size(solver->round.plan);
}

int fs_search_reserve(FsRuleSolver *solver) {
    size_t needed = solver->height + 2 * (size_t)solver->engine->lanes, capacity = 2 * needed;
    if (needed <= solver->capacity) return 0;
    uint16_t *positions = realloc(solver->positions, capacity * sizeof(uint16_t) * (size_t)position_size(solver->round.plan));
    if (positions) solver->positions = positions;
    Node *nodes = realloc(solver->nodes, capacity * sizeof(Node));
    if (nodes) solver->nodes = nodes;
    if (!positions || !nodes) return FS_RULES_OUT_OF_MEMORY;
    solver->capacity = capacity;
    return 0;
}

uint16_t *fs_search_add(FsRuleSolver *solver, uint32_t puzzle) {
    uint16_t *position = position_at(solver, solver->height);
    memset(position + position_size(solver->round.plan) - TILE, 0, sizeof(uint16_t) * TILE);
    solver->nodes[solver->height++] = (Node){.puzzle = puzzle};
    return position;
}

/* Activity: the cells of constraints that have failed lately are the ones to guess in. */

static void publish_weights(FsRuleSolver *solver) {
    int size = solver->round.plan->size;
    float most = 1e-9f;
    for (int cell = 0; cell < size; cell++) most = solver->activity[cell] > most ? solver->activity[cell] : most;
    float scale = 65000 / most;
    for (int cell = 0; cell < size; cell++) solver->round.weights[cell] = (uint16_t)(64 + solver->activity[cell] * scale);
    if (solver->bump > 1e9f) {
        for (int cell = 0; cell < size; cell++) solver->activity[cell] = solver->activity[cell] / solver->bump + 1e-9f;
        solver->bump = 1;
    }
}

void fs_search_reset_activity(FsRuleSolver *solver) {
    const FsRulePlan *plan = solver->round.plan;
    solver->bump = 1;
    for (int cell = 0; cell < plan->size; cell++) solver->activity[cell] = 0.1f;
    for (const Step *step = plan->steps; step < plan->steps + plan->step_count; step++)
        if (step->kind != STEP_BAND)
            for (int i = 0; i < step->size; i++) solver->activity[step->cells[i]] += 1 / (float)step->size;
    publish_weights(solver);
}

static void bump(FsRuleSolver *solver, const Step *culprit) {
    float share = solver->bump / (float)culprit->size;
    if (culprit->kind != STEP_BAND)
        for (int i = 0; i < culprit->size; i++) solver->activity[culprit->cells[i]] += share;
    solver->bump *= 1.001f;
}

/* A round */

static void record_solution(FsRuleSolver *solver, uint32_t puzzle, const uint16_t *position) {
    const Goal *goal = &solver->goal;
    int size = solver->round.plan->size;
    int64_t count = goal->counts[puzzle];
    if (count == goal->limit) return;
    if (goal->known) {
        int cell = 0;
        while (cell < size && position[cell] == 1u << (goal->known[cell] - 1)) cell++;
        if (cell == size) return;
    }
    if (count < goal->keep) {
        uint8_t *grid = goal->found + (puzzle * goal->keep + count) * size;
        for (int cell = 0; cell < size; cell++) grid[cell] = (uint8_t)(fs_lowest_index(position[cell]) + 1);
    }
    goal->counts[puzzle]++;
}

/* Splits the position at a level into itself and the one above. */
static void guess(FsRuleSolver *solver, size_t level, int cell, unsigned digits) {
    uint16_t *rest = position_at(solver, level), *first = position_at(solver, level + 1);
    memcpy(first, rest, (size_t)((char *)first - (char *)rest));
    unsigned set = rest[cell];
    digits &= set;
    if (!digits) {
        digits = fs_lowest_bit(set);
    } else digits = fs_lowest_bit(digits);
    first[cell] = (uint16_t)digits;
    rest[cell] ^= (uint16_t)digits;
    Node *node = &solver->nodes[level];
    node->depth++;
    node->cell = (uint8_t)cell;
    node[1] = node[0];
    solver->guesses++;
}

static int poll(FsRuleSolver *solver) {
    if (solver->round.sweeps < solver->next_poll) return 0;
    solver->next_poll = solver->round.sweeps + (uint64_t)(COST_BETWEEN_POLLS / (solver->round.plan->sweep_cost + 1));
    return solver->should_halt && solver->should_halt(solver->context) ? FS_RULES_HALTED : 0;
}

int fs_search_round(FsRuleSolver *solver) {
    Round *round = &solver->round;
    int lanes = solver->engine->lanes, busy = 0;
    Node nodes[MAX_LANES];
    size_t levels[MAX_LANES];

    while (busy < lanes && solver->height > 0) {
        nodes[busy] = solver->nodes[--solver->height];
        round->positions[busy] = position_at(solver, solver->height);
        busy += (uint64_t)solver->goal.counts[nodes[busy].puzzle] < (uint64_t)solver->goal.limit;
    }
    if (busy == 0) return 0;
    for (int lane = busy; lane < lanes; lane++) round->positions[lane] = round->positions[0];
    round->busy = 0xffffffffu >> (32 - busy);
    solver->engine->examine(round);

    /* The lanes go back in the order they came, so the search stays depth first, and the stack low. */
    uint32_t closed = round->failed | round->solved, guessing = round->busy & ~closed & ~round->unsettled;
    for (int lane = lanes - 1; lane >= 0; lane--) {
        round->positions[lane] = solver->spare[lane];
        if (lane >= busy || closed >> lane & 1) continue;
        levels[lane] = solver->height;
        solver->nodes[solver->height] = nodes[lane];
        round->positions[lane] = position_at(solver, solver->height);
        solver->height += 1 + (guessing >> lane & 1);
    }
    solver->engine->store(round);

    for (uint32_t rest = guessing; rest; rest = fs_without_lowest(rest)) {
        int lane = fs_lowest_index(rest);
        guess(solver, levels[lane], round->choices[lane], round->digits[lane]);
    }
    for (uint32_t rest = round->solved; rest; rest = fs_without_lowest(rest))
        record_solution(solver, nodes[fs_lowest_index(rest)].puzzle, solver->spare[fs_lowest_index(rest)]);
    if (solver->is_learning && round->failed) {
        for (uint32_t rest = round->failed; rest; rest = fs_without_lowest(rest)) {
            int lane = fs_lowest_index(rest);
            bump(solver, &round->plan->steps[round->culprits[lane]]);
            solver->progress += ldexp(1, -nodes[lane].depth);
        }
        publish_weights(solver);
    }
    int status = fs_search_reserve(solver);
    return status ? status : poll(solver);
}
