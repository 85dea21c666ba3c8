/* A solver's working memory. What only hard puzzles need is allocated when one turns up. */
#pragma once

#include "implications.h"
#include "lemmas.h"

/* A chain without branches that may become a lemma. All are found first, so that the easiest can be added first. */
typedef struct {
    uint64_t rank;
    FsTechnique technique;
    int score, placement, length;
    int link_count, elimination_count;
    FsLink *links;
    int16_t *eliminations;
} FoundChain;

enum { MAX_FOUND = 1 << 12, MAX_FOUND_LINKS = 1 << 16 };

typedef struct {
    int count, link_count, elimination_count;
    FoundChain chains[MAX_FOUND];
    FsLink links[MAX_FOUND_LINKS];
    int16_t eliminations[MAX_FOUND_LINKS];
} Found;

typedef struct {
    Implications implications;
    Found found;
    Prover inner;
    Lemmas outer_lemmas, inner_lemmas;
} Nesting;

struct FsScratch {
    Graph graph;
    Prover *outer;
    Nesting *nesting;
};

void fs_scratch_init(FsScratch *scratch);
void fs_scratch_free(FsScratch *scratch);

/* These allocate on first use. If memory runs out, they return NULL and set `solver->out_of_memory`. */
Prover *fs_outer_prover(FsSolver *solver);
Nesting *fs_nesting(FsSolver *solver);
