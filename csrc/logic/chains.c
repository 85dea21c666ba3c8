/* Chains and cycles without branches.
 *
 * A true candidate makes its rivals false (a weak link). A false one makes its partner in a two-option
 * group true (a strong link). A *chain* leads from an assumption to its opposite. A *cycle* leads back to
 * the assumption, so that either its true or its false candidates all hold.
 *
 * A breadth-first search from each candidate finds the shortest, and stops at the depth of the best so far.
 */
#include <limits.h>
#include <string.h>

#include "chains.h"

/* The links that a search may use: strong ones within units, within cells, or both. */
typedef struct {
    int first_seat, end_seat;
    FsTechnique cycle, chain;
    int cycle_score, chain_score; /* 0: the scale has no such chain */
} Family;

static const Family FAMILIES[] = {
    {1, 4, FS_X_CYCLE, FS_X_CHAIN, 65, 66},
    {0, 1, FS_Y_CYCLE, FS_CHAIN, 65, 0},
    {0, 4, FS_CYCLE, FS_CHAIN, 70, 70},
};

typedef struct {
    FsSolver *solver;
    Graph *graph;
    const Family *family;
    int best_rank; /* of the step in the solver */
    uint16_t visit, visited[FS_CANDIDATES], queue[FS_CANDIDATES];
    struct { int16_t from, via; } reached[FS_CANDIDATES]; /* FS_NONE where the search began */
} Search;

/* Lower is easier: by score, then by length, then cycles before chains. */
static int rank_of(int base, int length, bool is_chain) { return chain_score(base, length) << 12 | length << 1 | is_chain; }

static bool is_mixed(const Family *family) { return family->end_seat - family->first_seat == 4; }

static void find_partners(Graph *graph, const FsBoard *board, const Family *family) {
    EACH_CANDIDATE(candidate, board) {
        uint16_t *partners = graph->partners[candidate];
        int count = 0;
        for (int i = family->first_seat; i < family->end_seat; i++) {
            Seat seat = fs_seats[candidate][i];
            unsigned others = board->options[seat.group] ^ seat.bit;
            if (size_of(others) != 1) continue;
            partners[count] = fs_members[seat.group][fs_lowest_index(others)];
            count += !count || partners[count] != partners[0]; /* a box and a line can share a pair */
        }
        graph->partner_count[candidate] = (uint8_t)count;
    }
}

static void build_graph(Graph *graph, const FsBoard *board, const Family *family) {
    find_partners(graph, board, family);
    uint16_t strong[FS_GROUPS] = {0}; /* the options that have partners: no other leads anywhere */
    EACH_CANDIDATE(candidate, board)
        if (graph->partner_count[candidate])
            for (int i = 0; i < 4; i++) strong[fs_seats[candidate][i].group] |= fs_seats[candidate][i].bit;

    int count = 0;
    EACH_CANDIDATE(candidate, board) {
        graph->first_hop[candidate] = (uint16_t)count;
        for (int i = !is_mixed(family); i < 4; i++) {
            Seat seat = fs_seats[candidate][i];
            unsigned skipped = i < 2 ? seat.bit : 07u << fs_lowest_index(seat.bit) / 3 * 3; /* met in the box */
            EACH_BIT(option, strong[seat.group] & ~skipped) {
                uint16_t rival = fs_members[seat.group][option];
                for (int p = 0; p < graph->partner_count[rival]; p++)
                    if (graph->partners[rival][p] != candidate)
                        graph->hops[count++] = (Hop){rival, graph->partners[rival][p]};
            }
        }
        graph->end_hop[candidate] = (uint16_t)count;
    }
}

/* The group that makes two candidates rivals or, if `strong`, partners. */
static int shared_group(const Search *search, int a, int b, bool strong) {
    for (int i = strong ? search->family->first_seat : 0; i < 4; i++) {
        int group = fs_seats[a][i].group;
        if (group == fs_seats[b][i].group && (!strong || has_two(search->solver->board.options[group]))) return group;
    }
    return FS_NONE;
}

static void add_link(const Search *search, int candidate, bool holds) {
    FsStep *step = &search->solver->step;
    FsLink link = {(int16_t)candidate, FS_NONE, FS_NONE, holds};
    if (step->link_count) {
        link.cause = step->links[step->link_count - 1].candidate;
        link.group = (int16_t)shared_group(search, link.cause, candidate, holds);
    }
    step->links[step->link_count++] = link;
}

static void add_path_to(const Search *search, int candidate) {
    if (search->reached[candidate].from != FS_NONE) add_path_to(search, search->reached[candidate].from);
    if (search->reached[candidate].via != FS_NONE) add_link(search, search->reached[candidate].via, false);
    add_link(search, candidate, true);
}

/* The chain ends in `conclusion`, one link after `last` is true, or with it. */
static void record_chain(Search *search, int length, int last, int conclusion) {
    int base = search->family->chain_score;
    search->best_rank = rank_of(base, length, true);
    FsStep *step = begin_step(search->solver, search->family->chain, chain_score(base, length));
    add_path_to(search, last);
    if (!(conclusion & 1)) add_link(search, conclusion / 2, false);
    add_linked_cells(step);
    conclude(step, conclusion);
}

/* A cycle clears a digit from the cells outside it that see the digit both as true and as false. */
static void offer_cycle(Search *search, int length, int last, Hop closing) {
    const FsBoard *board = &search->solver->board;
    Cells inside = {0, 0}, seeing[2][9] = {{{0, 0}}}, victims[9];
    for (int on = last, off = closing.via; on != FS_NONE; off = search->reached[on].via, on = search->reached[on].from) {
        inside = either(inside, either(only(on / 9), only(off / 9)));
        seeing[true][on % 9] = either(seeing[true][on % 9], fs_peers[on / 9]);
        seeing[false][off % 9] = either(seeing[false][off % 9], fs_peers[off / 9]);
    }
    bool useful = false;
    for (int digit = 0; digit < 9; digit++) {
        victims[digit] = except(both(seeing[true][digit], seeing[false][digit]), inside);
        EACH_CELL(cell, victims[digit]) useful |= marks_of(board, cell) >> digit & 1;
    }
    if (!useful) return;

    int base = search->family->cycle_score;
    search->best_rank = rank_of(base, length, false);
    FsStep *step = begin_step(search->solver, search->family->cycle, chain_score(base, length));
    add_path_to(search, last);
    add_link(search, closing.via, false);
    add_link(search, closing.to, true);
    add_linked_cells(step);
    for (int digit = 0; digit < 9; digit++) eliminate_from_cells(search->solver, victims[digit], 1u << digit);
}

static bool chain_would_win(const Search *search, int length) {
    return search->family->chain_score && rank_of(search->family->chain_score, length, true) < search->best_rank;
}

static bool cycle_would_win(const Search *search, int length) {
    return rank_of(search->family->cycle_score, length, false) < search->best_rank;
}

static bool are_rivals(const Search *search, int a, int b) {
    return a % 9 == b % 9 ? sees(a / 9, b / 9) : a / 9 == b / 9 && is_mixed(search->family);
}

static inline bool enqueue(Search *search, int *end, int candidate, int from, int via) {
    if (search->visited[candidate] == search->visit) return false;
    search->visited[candidate] = search->visit;
    search->reached[candidate].from = (int16_t)from;
    search->reached[candidate].via = (int16_t)via;
    search->queue[(*end)++] = (uint16_t)candidate;
    return true;
}

static void assume_true(Search *search, int source) {
    const Graph *graph = search->graph;
    bool can_fail = !is_true(&search->solver->board, source);
    bool can_cycle = graph->partner_count[source] > 0;
    int next = 0, end = 0;
    search->visit++;
    enqueue(search, &end, source, FS_NONE, FS_NONE);
    for (int hops = 1; next < end; hops++) {
        bool want_chain = can_fail && chain_would_win(search, 2 * hops + 2);
        if (!want_chain && !(can_cycle && cycle_would_win(search, 2 * hops))) return;
        for (int level_end = end; next < level_end; next++) {
            int from = search->queue[next];
            for (int h = graph->first_hop[from]; h < graph->end_hop[from]; h++) {
                Hop hop = graph->hops[h];
                if (hop.to == source) {
                    if (cycle_would_win(search, 2 * hops)) offer_cycle(search, 2 * hops, from, hop);
                } else if (enqueue(search, &end, hop.to, from, hop.via) && want_chain &&
                           are_rivals(search, hop.to, source) && chain_would_win(search, 2 * hops + 2)) {
                    record_chain(search, 2 * hops + 2, hop.to, claim_that(source, false));
                }
            }
        }
    }
}

static void assume_false(Search *search, int source) {
    const Graph *graph = search->graph;
    int next = 0, end = 0;
    search->visit++;
    for (int p = 0; p < graph->partner_count[source]; p++) enqueue(search, &end, graph->partners[source][p], FS_NONE, source);
    for (int hops = 1; next < end && chain_would_win(search, 2 * hops + 2); hops++) {
        for (int level_end = end; next < level_end; next++) {
            int from = search->queue[next];
            for (int h = graph->first_hop[from]; h < graph->end_hop[from]; h++) {
                Hop hop = graph->hops[h];
                if (enqueue(search, &end, hop.to, from, hop.via) && hop.to == source) {
                    record_chain(search, 2 * hops + 2, source, claim_that(source, true));
                    return;
                }
            }
        }
    }
}

bool fs_find_chain(FsSolver *solver, int size) {
    (void)size;
    const FsBoard *board = &solver->board;
    Search search;
    search.solver = solver;
    search.graph = &solver->scratch->graph;
    search.best_rank = INT_MAX;
    search.visit = 0;
    memset(search.visited, 0, sizeof search.visited);
    for (size_t i = 0; i < sizeof FAMILIES / sizeof *FAMILIES; i++) {
        search.family = &FAMILIES[i];
        if (!cycle_would_win(&search, 4)) break;
        build_graph(search.graph, board, search.family);
        EACH_CANDIDATE(source, board) {
            assume_true(&search, source);
            if (is_true(board, source)) assume_false(&search, source);
        }
    }
    return search.best_rank != INT_MAX;
}
