/* The search for chains with branches: an assumption that ends in a contradiction, or cases that all agree.
 *
 * A *trail* is all that follows from one assumption, in the order in which it was found. A *prover* follows
 * each assumption of a position once, and keeps the best proof of each conclusion. Where singles run out, a
 * nested trail (level 1 or more) goes on with *lemmas*: patterns or chains in the position that it has reached.
 *
 * A statement keeps the first reason found for it, so scores depend on the order of the search. That order is
 * Sudoku Explainer's throughout, so that the scores match.
 */
#pragma once

#include "chains.h"

/* Which singles a trail follows. */
typedef enum {
    STATIC,    /* a false candidate makes another true only if their group had just those two options */
    ONE_DIGIT, /* as DYNAMIC, but only the assumption's digit is followed */
    DYNAMIC,   /* eliminations accumulate, so several together can leave a single */
} Reach;

typedef struct {
    int16_t literal;
    int16_t group;  /* as in FsLink */
    int32_t cause;  /* the index of a link, or the number of a lemma */
    /* After `fs_trail_measure`, `flat` counts the links that this one depends on, itself included, and `nested` is
     * the length of their lemmas. Before that, `flat` is the link's depth, which is a lower bound on the count. */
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

/* A proof to attempt: its kind, and what it starts from. */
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
    bool is_inner; /* looks for lemmas, so it wants every conclusion, and its position may have no solution */
    int limit;     /* the longest proof that is still wanted; it falls as shorter ones are found */

    int proof_count;
    Proof proofs[LITERALS];
    int16_t proof_of[LITERALS]; /* by conclusion, or FS_NONE */

    int trail_count;
    int16_t trail_of[LITERALS]; /* by assumption, or FS_NONE */
    const Trail *indexed;       /* the trail whose links `index_of` looks up */
    int16_t index_of[LITERALS];
    uint16_t working[FS_GROUPS]; /* the position, less what the trail being followed has eliminated */
    Lemmas *lemmas;              /* needed from level 1 */
    Link *free_links;

    Set supports[MAX_TRAIL]; /* of the trail being measured: the links that each depends on */
    Trail trails[LITERALS];
    Link links[LITERALS * MAX_TRAIL]; /* the worst case: most of it is never touched */
} Prover;

/* One of the statements that a proof ends with. */
typedef struct {
    const Trail *trail;
    int index;
} End;

/* trail.c */
/* Returns the trail of an assumption, which is worked out the first time that it is asked for. The trail may stop
 * early, where any further link would make a proof longer than the limit. */
Trail *fs_trail_of(Prover *prover, int assumption);
/* Fills in `prover->index_of`, from each literal of the trail to its link. */
void fs_trail_index(Prover *prover, const Trail *trail);
/* Adds a lemma's elimination. The candidate must be live in `prover->working`, and new to the trail. */
void fs_trail_eliminate(Prover *prover, Trail *trail, int candidate, int lemma);

/* support.c */
void fs_trail_measure(Prover *prover, Trail *trail);
/* Adds to `needed` the links that a statement depends on, itself included. Returns how many were new. */
int fs_trail_support(Prover *prover, End end, Set *needed);
/* Returns the length of the proof with these ends. A link counts once for each end, and a lemma once in all. */
int fs_proof_length(Prover *prover, const End *ends, int count);

/* prover.c */
/* Forgets all trails and proofs. `options` must outlast the search. */
void fs_prover_start(Prover *prover, const uint16_t *options, Reach reach, int level);
void fs_prover_try(Prover *prover, Plan plan);
/* Tries every plan. */
void fs_prover_scan(Prover *prover);
/* Sorts the proofs, easiest first. No plan may be tried after this. */
void fs_prover_sort(Prover *prover);
/* Writes the links of a proof, branch by branch, and returns how many: at most `proof->length`. */
int fs_proof_write(Prover *prover, const Proof *proof, FsLink *links);

static inline bool has_cases(Plan plan) { return plan.kind == CELL_CASES || plan.kind == HOUSE_CASES; }
static inline Plan cases_of(int group) { return (Plan){group < FS_CELL_GROUPS ? HOUSE_CASES : CELL_CASES, group}; }

/* Explainer starts static forcing chains only from cells with three candidates or more. So it misses a digit of a
 * house whose first place is a bivalue cell. To give the same scores, we skip those groups too. */
static inline bool is_overlooked(const uint16_t *options, int group) {
    return has_two(options[FS_CELL_GROUPS + fs_members[group][fs_lowest_index(options[group])] / 9]);
}

/* forcing.c */
/* Fills in the solver's step from a proof. The caller adds any lemmas. */
FsStep *fs_proof_report(Prover *prover, const Proof *proof, FsTechnique technique, int base);
