/* What the search is used for: counts, the smallest solution, and batches. */
#include "../bits.h"
#include "search.h"

enum {
    GUESSES_BEFORE_OPTIMIZING = 100,
    PUZZLES_WORTH_OPTIMIZING = 32,
    /* A puzzle of a batch that is still open after this many rounds does better alone, where it has its own activity. */
    ROUNDS_IN_A_BATCH = 200
};

static void start_from(FsRuleSolver *solver, const uint16_t *marks) {
    const FsRulePlan *plan = solver->round.plan;
    solver->height = 0;
    solver->progress = 0;
    uint16_t *root = fs_search_add(solver, 0);
    for (int cell = 0; cell < plan->size; cell++) root[cell] = marks[cell] & plan->allowed[cell];
}

/* The first guesses are made before anything is known about the puzzle, and a bad one can cost the most. So a search
 * that has got nowhere starts again, with the activity that it has gathered, and with longer to go each time. */
static int64_t count_with_restarts(FsRuleSolver *solver, const uint16_t *marks, int64_t limit, uint8_t *found, int64_t keep,
                                   uint64_t budget) {
    uint8_t first[FS_RULES_MAX_CELLS];
    uint64_t start = solver->guesses, restart_at = start + GUESSES_BEFORE_OPTIMIZING;
    int64_t count = 0;
    solver->goal = (Goal){limit, &count, keep ? found : first, keep ? keep : 1, NULL};
    solver->is_learning = 1;
    start_from(solver, marks);
    while (solver->height > 0 && count < limit) {
        int status = fs_search_round(solver);
        if (status) return status;
        if (solver->guesses - start > budget) return FS_RULES_UNFINISHED;
        if (solver->guesses < restart_at || solver->height == 0 || count > 1) continue;
        restart_at = solver->guesses + (solver->guesses - start) / 2;
        if (!solver->round.plan->is_optimized) {
            if ((status = fs_search_optimize(solver))) return status;
            fs_search_reset_activity(solver);
        } else if (solver->progress > 0.1) continue;
        if (count) solver->goal.known = solver->goal.found;
        start_from(solver, marks);
    }
    return count;
}

int64_t fs_rules_count(FsRuleSolver *solver, const uint16_t *marks, int64_t limit, uint8_t *found, int64_t keep,
                        uint64_t budget) {
    fs_search_reset_activity(solver);
    return count_with_restarts(solver, marks, limit, found, keep, budget);
}

/* Fixes one cell after another, asking each time for any solution with a smaller digit there. */
int fs_rules_make_smallest(FsRuleSolver *solver, const uint16_t *marks, uint8_t *solution) {
    int size = solver->round.plan->size;
    uint16_t narrowed[FS_RULES_MAX_CELLS];
    memcpy(narrowed, marks, sizeof(uint16_t) * (size_t)size);
    fs_search_reset_activity(solver);
    for (int cell = 0; cell < size; cell++) {
        int64_t count = 1;
        while (count == 1 && (narrowed[cell] &= (uint16_t)((1u << (solution[cell] - 1)) - 1)))
            count = count_with_restarts(solver, narrowed, 1, solution, 1, UINT64_MAX);
        if (count < 0) return (int)count;
        narrowed[cell] = (uint16_t)(1u << (solution[cell] - 1));
    }
    return 0;
}

static void add_puzzle(FsRuleSolver *solver, uint32_t number, const uint8_t *givens, const uint16_t sets[256]) {
    const FsRulePlan *plan = solver->round.plan;
    uint16_t *root = fs_search_add(solver, number);
    for (int cell = 0, size = plan->size; cell < size; cell++) root[cell] = sets[givens[cell]] & plan->allowed[cell];
}

int fs_rules_count_batch(FsRuleSolver *solver, const uint8_t *puzzles, size_t size, int64_t limit, int64_t *counts,
                          uint8_t *solutions) {
    int status = size >= PUZZLES_WORTH_OPTIMIZING ? fs_search_optimize(solver) : 0, rounds_without_news = 0;
    const FsRulePlan *plan = solver->round.plan;
    uint16_t sets[256] = {0xffff};
    for (int digit = 1; digit <= plan->side; digit++) sets[digit] = (uint16_t)(1u << (digit - 1));
    solver->goal = (Goal){limit, counts, solutions, solutions != NULL, NULL};
    solver->is_learning = 0;
    solver->height = 0;
    fs_search_reset_activity(solver);
    for (size_t next = 0; status == 0 && (next < size || solver->height > 0);) {
        for (; next < size && solver->height < (size_t)solver->engine->lanes; next++) {
            counts[next] = 0;
            add_puzzle(solver, (uint32_t)next, puzzles + next * (size_t)plan->size, sets);
            rounds_without_news = 0;
        }
        if (++rounds_without_news > ROUNDS_IN_A_BATCH) {
            int64_t *count = &counts[solver->nodes[solver->height - 1].puzzle];
            if (*count < limit) *count = FS_RULES_UNFINISHED;
            rounds_without_news = 0;
        }
        status = fs_search_round(solver);
    }
    return status;
}
