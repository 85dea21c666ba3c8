#include "scratch.h"

#include <stdlib.h>

void fs_scratch_init(FsScratch *scratch) {
    scratch->outer = NULL;
    scratch->nesting = NULL;
}

void fs_scratch_free(FsScratch *scratch) {
    free(scratch->outer);
    free(scratch->nesting);
}

static void *allocate(FsSolver *solver, size_t size) {
    void *memory = malloc(size);
    solver->out_of_memory |= !memory;
    return memory;
}

Prover *fs_outer_prover(FsSolver *solver) {
    FsScratch *scratch = solver->scratch;
    if (scratch->outer || !(scratch->outer = allocate(solver, sizeof(Prover)))) return scratch->outer;
    scratch->outer->solver = solver;
    scratch->outer->is_inner = false;
    return scratch->outer;
}

Nesting *fs_nesting(FsSolver *solver) {
    FsScratch *scratch = solver->scratch;
    if (scratch->nesting || !fs_outer_prover(solver)) return scratch->nesting;
    Nesting *nesting = scratch->nesting = allocate(solver, sizeof(Nesting));
    if (!nesting) return NULL;
    scratch->outer->lemmas = &nesting->outer_lemmas;
    nesting->inner.solver = solver;
    nesting->inner.is_inner = true;
    nesting->inner.lemmas = &nesting->inner_lemmas;
    nesting->inner_lemmas.keeps_links = true;
    fs_implications_init(&nesting->implications);
    return nesting;
}
