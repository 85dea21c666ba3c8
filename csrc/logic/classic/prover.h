/* The search for chains with branches: an assumption that ends in a contradiction, or cases that all agree.
 *
 * A *trail* is all that follows from one assumption, in the order in which it was found. A *prover* follows
 * each assumption of a position once, and keeps the best proof of each conclusion. Where singles run out, a
 * trail of level 1 or more goes on with *lemmas*: patterns or chains in the position that it has reached.
 *
 * A statement keeps the first reason found for it, so scores depend on the order of the search, which is
 * Explainer's throughout.
 */
#ifndef FS_LOGIC_PROVER_H
#define FS_LOGIC_PROVER_H

#include "chains.h"

/* Which singles a trail follows. */
typedef enum {
    STATIC,    /* a false candidate proves another only where their group had just the two */
    ONE_DIGIT, /* eliminations add up, within one digit */
    DYNAMIC,   /* eliminations add up */
} Reach;

typedef struct {
    int16_t literal;
    int16_t group;  /* as in FsLink */
    int32_t cause;  /* the index of a link, or the number of a lemma */
    /* Once measured: the links that this one rests on, itself included, and the length of their lemmas.
     * Until then, `flat` is its depth, which is no more. */
    uint16_t flat, nested;
} Link;

enum { LITERAL_WORDS = 24, MAX_TRAIL = FS_CANDIDATES + 1 };

typedef struct {
    Link *links;
    int length, measured;
    bool broken; /* the last link contradicts an earlier one */
    uint64_t literals[LITERAL_WORDS];
} Trail;

/* Of two proofs of one length, the earlier kind wins. */
typedef enum { BOTH_WAYS, CELL_CASES, HOUSE_CASES, CONTRADICTION } Kind;

/* How to go about a proof. */
typedef struct {
    Kind kind;
    int subject; /* the candidate that is true or false, the group of the cases, or the literal to refute */
} Plan;

typedef struct {
    uint64_t rank; /* lower is easier */
    Plan plan;
    int conclusion, length;
} Proof;

typedef struct Lemmas Lemmas;

typedef struct Prover {
    FsSolver *solver;
    const uint16_t *options; /* the position */
    Reach reach;
    int level;
    bool is_inner; /* it finds lemmas: the position may have no solution, and every conclusion is wanted */
    int limit;     /* longer proofs are of no interest; it falls as proofs turn up */

    int proof_count;
    Proof proofs[LITERALS];
    int16_t proof_of[LITERALS]; /* by conclusion, or FS_NONE */

    int trail_count;
    int16_t trail_of[LITERALS]; /* by assumption, or FS_NONE */
    const Trail *indexed;       /* the one that `index_of` describes */
    int16_t index_of[LITERALS];
    uint16_t working[FS_GROUPS]; /* the position, less what the trail being followed has struck */
    Lemmas *lemmas;              /* needed from level 1 */
    Link *free_links;

    Set supports[MAX_TRAIL]; /* of the trail being measured: the links that each rests on */
    Trail trails[LITERALS];
    Link links[LITERALS * MAX_TRAIL]; /* the worst case: most of it is never touched */
} Prover;

/* One of the statements that a proof ends with. */
typedef struct {
    const Trail *trail;
    int index;
} End;

/* trail.c */
/* Follows the assumption, unless that has been done. Links that no proof within the limit can use may be missing. */
Trail *fs_trail_of(Prover *prover, int assumption);
/* Makes `prover->index_of` good for the literals that the trail has. */
void fs_trail_index(Prover *prover, const Trail *trail);
/* For lemmas. Strikes a candidate that is live in `prover->working`, and that the trail does not have. */
void fs_trail_strike(Prover *prover, Trail *trail, int candidate, int lemma);

/* support.c */
void fs_trail_measure(Prover *prover, Trail *trail);
/* Adds to `needed` the links that a statement rests on, itself included. Returns how many were new. */
int fs_trail_support(Prover *prover, End end, Set *needed);
/* The length of the proof with these ends. A link counts once for each end, and a lemma once in all. */
int fs_proof_length(Prover *prover, const End *ends, int count);

/* prover.c */
/* Forgets all trails and proofs. `options` must outlast the search. */
void fs_prover_start(Prover *prover, const uint16_t *options, Reach reach, int level);
void fs_prover_try(Prover *prover, Plan plan);
/* Tries every plan. */
void fs_prover_scan(Prover *prover);
/* Puts the easiest proof first. Nothing more can be tried. */
void fs_prover_sort(Prover *prover);
/* Writes the branches, which are at most `proof->length` links, and returns how many. */
int fs_proof_write(Prover *prover, const Proof *proof, FsLink *links);

static inline bool has_cases(Plan plan) { return plan.kind == CELL_CASES || plan.kind == HOUSE_CASES; }
static inline Plan cases_of(int group) { return (Plan){group < FS_CELL_GROUPS ? HOUSE_CASES : CELL_CASES, group}; }

/* Explainer looks for static cases only from cells with three candidates or more, and so passes over a house whose
 * first place is in a cell with two. */
static inline bool is_overlooked(const uint16_t *options, int group) {
    return has_two(options[FS_CELL_GROUPS + fs_members[group][fs_lowest_index(options[group])] / 9]);
}

/* forcing.c */
/* Makes a proof the solver's step, its lemmas apart. */
FsStep *fs_proof_report(Prover *prover, const Proof *proof, FsTechnique technique, int base);

#endif
