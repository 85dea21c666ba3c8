/* What the chaining techniques share: how length adds to a score, and their working memory. */
#ifndef FS_LOGIC_CHAINS_H
#define FS_LOGIC_CHAINS_H

#include "techniques.h"

/* A chain's length is the number of its statements, "this candidate is true" or "false", over all branches.
 * It adds 0.1 for each of these that it exceeds. */
static inline int chain_score(int base, int length) {
    static const int LIMITS[] = {6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386};
    int score = base;
    for (unsigned i = 0; i < sizeof LIMITS / sizeof *LIMITS && length > LIMITS[i]; i++) score++;
    return score < FS_TOP_SCORE ? score : FS_TOP_SCORE - 1;
}

/* A *claim* is a statement about a candidate: 2 * candidate if it is false, and one more if it is true. */
enum { CLAIMS = 2 * FS_CANDIDATES };
static inline int claim_that(int candidate, bool holds) { return 2 * candidate + holds; }

/* Which consequences a trail follows. */
typedef enum {
    STATIC,    /* a false candidate proves another only where their group had just the two */
    ONE_DIGIT, /* eliminations add up, within one digit */
    DYNAMIC,   /* eliminations add up */
} Reach;

/* All that follows from one assumption, in the order in which it was found. */
typedef struct {
    int length;
    bool broken; /* the last link contradicts an earlier one */
    FsLink links[FS_CANDIDATES + 1];
    uint16_t depth[FS_CANDIDATES + 1]; /* links back to the assumption, by way of causes */
    int16_t index_of[CLAIMS];          /* in `links`, or FS_NONE */
} Trail;

void fs_trail_init(Trail *trail);
/* Links deeper than `max_depth` may be left out. */
void fs_trail_follow(Trail *trail, const FsBoard *board, int assumption, Reach reach, int max_depth);
/* Flags in `needed` the links that the one at `index` rests on, itself included. Counts those newly flagged. */
int fs_trail_support(const Trail *trail, const FsBoard *board, int index, uint8_t *needed);

/* If one candidate is true then `via` is false, and so `to` is true. */
typedef struct { uint16_t via, to; } Hop;

/* A group with two options gives two strong links, and a candidate has at most 28 rivals. */
enum { MAX_HOPS = 2 * FS_GROUPS * 28 };

typedef struct {
    uint8_t partner_count[FS_CANDIDATES];
    uint16_t partners[FS_CANDIDATES][4]; /* what is true if this candidate is false */
    uint16_t first_hop[FS_CANDIDATES], end_hop[FS_CANDIDATES];
    Hop hops[MAX_HOPS];
} Graph;

struct FsScratch {
    Trail trail;
    Graph graph;
};

/* Makes the cells of a step's links its pattern. */
static inline void add_linked_cells(FsStep *step) {
    Cells seen = {0, 0};
    for (int i = 0; i < step->link_count; i++) {
        int cell = step->links[i].candidate / 9;
        if (is_empty(both(seen, only(cell)))) add_cell(step, cell);
        seen = either(seen, only(cell));
    }
}

static inline void conclude(FsStep *step, int claim) {
    if (claim & 1) step->placement = claim / 2;
    else step->eliminations[step->elimination_count++] = (int16_t)(claim / 2);
}

#endif
