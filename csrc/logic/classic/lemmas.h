/* Lemmas: the patterns and chains that extend a trail (see prover.h) once it has no more singles.
 *
 * Techniques are tried in order, and the first that applies adds every lemma that it finds. The patterns come
 * first: intersections, hidden pairs, naked pairs and X-wings. The chains after them depend on the level of nesting.
 *
 *     level 1   nothing ("dynamic plus")
 *     level 2   chains and cycles without branches
 *     level 3   those, then cell and region forcing chains
 *     level 4   dynamic chains
 *     level 5   chains of level 1
 *     level 6   chains of level 2
 */
#pragma once

#include "prover.h"

/* The score of the shortest chain of a level. */
static inline int base_score(int level) { return 85 + 5 * (level < 4 ? level : 4); }

static inline FsTechnique technique_of(int level) {
    return level == 0 ? FS_DYNAMIC_FORCING : level == 1 ? FS_DYNAMIC_PLUS : FS_NESTED_FORCING;
}

typedef struct {
    FsLemma shown;
    int length;   /* of a chain; a pattern adds none */
    uint64_t key; /* the same for equal chains */
    /* A pattern holds only once these groups have no options left but `kept`. */
    int16_t groups[2];
    uint16_t kept;
    int premise_count;
    const int16_t *premises; /* the links of its trail that it depends on */
} Lemma;

/* These are far more than any known puzzle needs. If the store fills up, trails end early: a proof may be missed,
 * but none is wrong. */
enum { MAX_LEMMAS = 1 << 18, MAX_PREMISES = 1 << 22, MAX_LEMMA_LINKS = 1 << 20 };

/* The lemmas of one prover's trails. */
struct Lemmas {
    bool keeps_links; /* without their links, lemmas can be scored but not shown */
    int count, premise_count, link_count;
    Lemma list[MAX_LEMMAS];
    int16_t premises[MAX_PREMISES];
    FsLink links[MAX_LEMMA_LINKS];
};

static inline void clear_lemmas(Lemmas *lemmas) { lemmas->count = lemmas->premise_count = lemmas->link_count = 0; }

/* lemmas.c */
/* Extends a trail that has stalled at `prover->working`. Returns whether it came to the level's last technique. */
bool fs_add_lemmas(Prover *prover, Trail *trail);
/* Returns whether any of these eliminations is new to the trail. False also if there is no room for a lemma. */
bool fs_adds_elimination(const Prover *prover, const Trail *trail, const int16_t *eliminations, int count);
/* Adds a lemma and its eliminations, which are in reading order. A chain's links must be at `free_links`. */
void fs_add_lemma(Prover *prover, Trail *trail, const Lemma *lemma, const int16_t *eliminations, int count);

static inline FsLink *free_links(Lemmas *lemmas) { return &lemmas->links[lemmas->link_count]; }

static inline void sort_candidates(int16_t *candidates, int count) {
    for (int i = 1; i < count; i++) {
        int16_t moving = candidates[i];
        int at = i;
        for (; at && candidates[at - 1] > moving; at--) candidates[at] = candidates[at - 1];
        candidates[at] = moving;
    }
}

/* The techniques, from inner_patterns.c and inner_chains.c. Each returns whether it has extended the trail. */
bool fs_add_inner_patterns(Prover *prover, Trail *trail);
bool fs_add_inner_chains(Prover *prover, Trail *trail); /* call `fs_implications_find` first */
