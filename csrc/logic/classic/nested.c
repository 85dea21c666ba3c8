/* Forcing chains with lemmas: dynamic-plus and nested chains. */
#include <stddef.h>

#include "scratch.h"

/* Adds to the step the lemmas that these links use, and the lemmas of those, numbered from 0. The links that one
 * lemma gives are consecutive. Returns false if the step has no room for them. */
static bool show_lemmas(FsStep *step, Lemmas *lemmas, FsLink *links, int count) {
    for (int i = 0, last = FS_NONE, number = 0; i < count; i++) {
        if (links[i].group != FS_BY_LEMMA) continue;
        if (links[i].cause != last) {
            if (step->lemma_count == FS_LONGEST_CHAIN) return false;
            FsLemma *lemma = &lemmas->list[last = links[i].cause].shown;
            step->lemmas[number = step->lemma_count++] = lemma;
            if (!show_lemmas(step, lemmas, (FsLink *)lemma->links, lemma->link_count)) return false;
        }
        links[i].cause = number;
    }
    return true;
}

static void start(Prover *prover, int level, bool keeps_links) {
    prover->lemmas->keeps_links = keeps_links;
    fs_prover_start(prover, prover->solver->board.options, DYNAMIC, level);
}

/* Returns the easiest proof. NULL if there is none, or if the search was stopped and so may have missed it. */
static const Proof *easiest(Prover *prover) {
    fs_prover_sort(prover);
    return prover->proof_count && !is_stopped(prover->solver) ? &prover->proofs[0] : NULL;
}

bool fs_find_nested_chain(FsSolver *solver, int level) {
    if (solver->frozen || !fs_nesting(solver)) return false;
    Prover *prover = solver->scratch->outer;
    start(prover, level, false);
    fs_prover_scan(prover);
    const Proof *proof = easiest(prover);
    if (!proof) return false;

    /* The scan kept no links of lemmas, which would fill many megabytes. Find the best proof again, with them. */
    Plan plan = proof->plan;
    start(prover, level, true);
    fs_prover_try(prover, plan);
    if (!(proof = easiest(prover))) return false;
    FsStep *step = fs_proof_report(prover, proof, technique_of(level), base_score(level));
    return show_lemmas(step, prover->lemmas, step->links, step->link_count);
}
