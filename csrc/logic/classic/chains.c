/* Chains and cycles without branches.
 *
 * A breadth-first search from each candidate finds the shortest, and stops at the depth of the best so far.
 */
#include <limits.h>
#include <string.h>

#include "scratch.h"

typedef struct {
    FsSolver *solver;
    const Family *family;
    int best_rank; /* of the step in the solver */
    Walk walk;
} Search;

/* Lower is easier: by score, then by length, then cycles before chains. */
static int rank_of(int base, int length, bool is_chain) {
    return chain_score(base, length) << 12 | length << 1 | is_chain;
}

static void record_chain(Search *search, int length, int last) {
    int base = search->family->chain_score;
    FsStep *step = begin_step(search->solver, search->family->chain, chain_score(base, length));
    step->link_count = fs_write_chain(&search->walk, last, step->links);
    add_linked_cells(step);
    conclude(step, literal_of(search->walk.nodes[0].candidate, false));
    report_best(search->solver, &search->best_rank, rank_of(base, length, true));
}

static void offer_cycle(Search *search, int length, int last, int partner) {
    int16_t eliminations[FS_CANDIDATES];
    int count = fs_cycle_eliminations(&search->walk, last, partner, eliminations);
    if (!count) return;

    int base = search->family->cycle_score;
    FsStep *step = begin_step(search->solver, search->family->cycle, chain_score(base, length));
    step->link_count = fs_write_cycle(&search->walk, last, partner, step->links);
    add_linked_cells(step);
    for (int i = 0; i < count; i++) conclude(step, literal_of(eliminations[i], false));
    report_best(search->solver, &search->best_rank, rank_of(base, length, false));
}

static bool chain_would_win(const Search *search, int length) {
    return search->family->chain_score && rank_of(search->family->chain_score, length, true) < search->best_rank;
}

static bool cycle_would_win(const Search *search, int length) {
    return rank_of(search->family->cycle_score, length, false) < search->best_rank;
}

static void search_chains(Search *search, int source) {
    Walk *walk = &search->walk;
    begin_walk(walk, source);
    for (int length = 4, start = 0, end = 1; start < end && chain_would_win(search, length); length += 2) {
        int wider = expand(walk, start, end);
        for (start = end; end < wider; end++) {
            if (!are_rivals(walk->graph, walk->nodes[end].candidate, source)) continue;
            record_chain(search, length, end);
            return;
        }
    }
}

static void search_cycles(Search *search, int source) {
    Walk *walk = &search->walk;
    const Graph *graph = walk->graph;
    begin_walk(walk, source);
    for (int length = 4, start = 0, end = 1; start < end && cycle_would_win(search, length); length += 2) {
        int wider = expand(walk, start, end);
        for (start = end; end < wider; end++) {
            int last = walk->nodes[end].candidate;
            for (int p = 0; p < graph->partner_count[source]; p++) {
                int partner = graph->partners[source][p];
                if (are_rivals(graph, last, partner) && cycle_would_win(search, length))
                    offer_cycle(search, length, end, partner);
            }
        }
    }
}

bool fs_find_chain(FsSolver *solver, int size FS_UNUSED) {
    const FsBoard *board = &solver->board;
    Graph *graph = &solver->scratch->graph;
    Search search;
    search.solver = solver;
    search.best_rank = INT_MAX;
    search.walk.graph = graph;
    search.walk.visit = 0;
    memset(search.walk.visited, 0, sizeof search.walk.visited);
    for (int family = 0; family < FAMILIES; family++) {
        search.family = &fs_families[family];
        if (!cycle_would_win(&search, 4)) break;
        fs_graph_build(graph, board->options, search.family);
        EACH_CANDIDATE(source, board->options) {
            /* Only a wrong assumption can refute itself, and every cycle passes through a right one. */
            if (!is_true(board, source)) search_chains(&search, source);
            else if (graph->partner_count[source]) search_cycles(&search, source);
        }
    }
    return search.best_rank != INT_MAX;
}
