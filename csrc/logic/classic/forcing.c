/* Forcing chains without lemmas.
 *
 * Nishio reaches a contradiction using one digit alone. Cell and region forcing chains try each option of a group,
 * and keep what all the cases agree on. A dynamic chain does either, and lets eliminations accumulate along the way.
 */
#include "scratch.h"

enum { HIGHEST_FROZEN_SCORE = 95 };

FsStep *fs_proof_report(Prover *prover, const Proof *proof, FsTechnique technique, int base) {
    FsStep *step = begin_step(prover->solver, technique, chain_score(base, proof->length));
    if (has_cases(proof->plan)) step->group = proof->plan.subject;
    step->link_count = fs_proof_write(prover, proof, step->links);
    add_linked_cells(step);
    conclude(step, proof->conclusion);
    return step;
}

static bool find(FsSolver *solver, Reach reach, int base, FsTechnique technique) {
    Prover *prover = fs_outer_prover(solver);
    if (!prover) return false;
    fs_prover_start(prover, solver->board.options, reach, 0);
    fs_prover_scan(prover);
    if (!prover->proof_count) return false;

    fs_prover_sort(prover);
    const Proof *best = &prover->proofs[0];
    if (technique == FS_CELL_FORCING && best->plan.kind == HOUSE_CASES) technique = FS_REGION_FORCING;
    FsStep *step = fs_proof_report(prover, best, technique, base);
    if (solver->frozen && step->score > HIGHEST_FROZEN_SCORE) step->score = HIGHEST_FROZEN_SCORE;
    return true;
}

bool fs_find_nishio(FsSolver *solver, int size FS_UNUSED) {
    return find(solver, ONE_DIGIT, 75, FS_NISHIO);
}

bool fs_find_forcing_chain(FsSolver *solver, int size FS_UNUSED) {
    return find(solver, STATIC, 80, FS_CELL_FORCING);
}

bool fs_find_dynamic_chain(FsSolver *solver, int size FS_UNUSED) {
    return find(solver, DYNAMIC, 85, FS_DYNAMIC_FORCING);
}
