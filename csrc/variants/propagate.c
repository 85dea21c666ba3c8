/* Propagates many positions with no search, for estimates of the number of solutions. */
#include "search.h"

enum { FULL_BLAME = 1024 }; /* for one contradiction; whole numbers add up the same in any order */

int64_t fs_variant_propagate(FsVariantSolver *solver, uint16_t *positions, size_t position_count, int64_t *blame) {
    Round *round = &solver->round;
    int lanes = solver->build->lanes, status = fs_search_use_plan(solver, FOR_A_HARD_PUZZLE);
    if (status) return status;
    const FsVariantPlan *plan = round->plan;
    size_t cell_count = (size_t)plan->cell_count, next = 0;
    uint16_t *homes[MAX_LANES]; /* where each busy lane's position came from */
    round->strategy = PROBING;
    round->busy = 0;
    for (int lane = 0; lane < lanes; lane++) round->positions[lane] = solver->spare[lane];
    while (next < position_count || round->busy) {
        for (int lane = 0; lane < lanes && next < position_count; lane++) {
            if (round->busy >> lane & 1) continue;
            homes[lane] = positions + cell_count * next++;
            for (size_t cell = 0; cell < cell_count; cell++)
                solver->spare[lane][cell] = homes[lane][cell] & plan->allowed[cell];
            round->busy |= 1u << lane;
        }
        solver->build->examine(round);
        solver->build->store(round);
        /* A position stays in its lane until nothing changes, so the result does not depend on the other lanes. */
        for (int lane = 0; lane < lanes; lane++) {
            if (!((round->busy & ~round->changing) >> lane & 1)) continue;
            memcpy(homes[lane], solver->spare[lane], sizeof(uint16_t) * cell_count);
            if (!(round->failed >> lane & 1)) continue;
            homes[lane][0] = 0;
            const Step *culprit = &plan->steps[round->culprits[lane]];
            for (int i = 0; i < culprit->cell_count && culprit->kind != STEP_BAND; i++)
                blame[culprit->cells[i]] += FULL_BLAME / culprit->cell_count;
        }
        round->busy = round->changing;
        if (solver->should_halt && solver->should_halt(solver->context)) return FS_VARIANT_HALTED;
    }
    return plan->sweep_cost;
}
