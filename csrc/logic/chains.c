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

/* A candidate that is true, since the node `from` made `via` false. */
typedef struct { uint16_t candidate, via, from; } Node;

typedef struct {
    FsSolver *solver;
    Graph *graph;
    const Family *family;
    int best_rank; /* of the step in the solver */
    uint16_t visit, visited[FS_CANDIDATES];
    Node nodes[FS_CANDIDATES + 1]; /* the first is the source, which is assumed to be true */
} Search;

/* Lower is easier: by score, then by length, then cycles before chains. */
static int rank_of(int base, int length, bool is_chain) {
    return chain_score(base, length) << 12 | length << 1 | is_chain;
}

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

static void add_path_to(const Search *search, int index) {
    Node node = search->nodes[index];
    if (index) {
        add_path_to(search, node.from);
        add_link(search, node.via, false);
    }
    add_link(search, node.candidate, true);
}

/* The node `last` is a rival of the source. */
static void record_chain(Search *search, int length, int last) {
    int base = search->family->chain_score, source = search->nodes[0].candidate;
    search->best_rank = rank_of(base, length, true);
    FsStep *step = begin_step(search->solver, search->family->chain, chain_score(base, length));
    add_path_to(search, last);
    add_link(search, source, false);
    add_linked_cells(step);
    conclude(step, claim_that(source, false));
}

/* The node `last` is a rival of `partner`, a partner of the source. The cycle clears a digit from the cells
 * outside it that see the digit both as true and as false. */
static void offer_cycle(Search *search, int length, int last, int partner) {
    const FsBoard *board = &search->solver->board;
    Cells inside = {0, 0}, seeing[2][9] = {{{0, 0}}}, victims[9];
    for (int index = last;; index = search->nodes[index].from) {
        int on = search->nodes[index].candidate, off = index ? search->nodes[index].via : partner;
        inside = either(inside, either(only(on / 9), only(off / 9)));
        seeing[true][on % 9] = either(seeing[true][on % 9], fs_peers[on / 9]);
        seeing[false][off % 9] = either(seeing[false][off % 9], fs_peers[off / 9]);
        if (!index) break;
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
    add_link(search, partner, false);
    add_link(search, search->nodes[0].candidate, true);
    add_linked_cells(step);
    for (int digit = 0; digit < 9; digit++) eliminate_from_cells(search->solver, victims[digit], 1u << digit);
}

static bool chain_would_win(const Search *search, int length) {
    return search->family->chain_score && rank_of(search->family->chain_score, length, true) < search->best_rank;
}

static bool cycle_would_win(const Search *search, int length) {
    return rank_of(search->family->cycle_score, length, false) < search->best_rank;
}

/* Finds the nodes one hop beyond those from `start` to `end`, and returns the new end. Whether a candidate
 * is new is as good as random, so this is written without a branch on it. */
static inline int widen(Search *search, int start, int end) {
    const Graph *graph = search->graph;
    uint16_t visit = search->visit;
    int count = end;
    for (int from = start; from < end; from++) {
        int candidate = search->nodes[from].candidate;
        for (int h = graph->first_hop[candidate], end_hop = graph->end_hop[candidate]; h < end_hop; h++) {
            Hop hop = graph->hops[h];
            search->nodes[count] = (Node){hop.to, hop.via, (uint16_t)from};
            count += search->visited[hop.to] != visit;
            search->visited[hop.to] = visit;
        }
    }
    return count;
}

static void begin_search(Search *search, int source) {
    search->visited[source] = ++search->visit;
    search->nodes[0] = (Node){(uint16_t)source, 0, 0};
}

static inline bool are_rivals(const Search *search, int a, int b) {
    const Seat *one = fs_seats[a], *other = fs_seats[b];
    int shared = (one[0].group == other[0].group) & is_mixed(search->family);
    for (int i = 1; i < 4; i++) shared |= one[i].group == other[i].group;
    return shared & (a != b);
}

static void search_chains(Search *search, int source) {
    begin_search(search, source);
    for (int length = 4, start = 0, end = 1; start < end && chain_would_win(search, length); length += 2) {
        int wider = widen(search, start, end);
        for (start = end; end < wider; end++) {
            if (!are_rivals(search, search->nodes[end].candidate, source)) continue;
            record_chain(search, length, end);
            return;
        }
    }
}

static void search_cycles(Search *search, int source) {
    const Graph *graph = search->graph;
    begin_search(search, source);
    for (int length = 4, start = 0, end = 1; start < end && cycle_would_win(search, length); length += 2) {
        int wider = widen(search, start, end);
        for (start = end; end < wider; end++) {
            int last = search->nodes[end].candidate;
            for (int p = 0; p < graph->partner_count[source]; p++) {
                int partner = graph->partners[source][p];
                if (are_rivals(search, last, partner) && cycle_would_win(search, length))
                    offer_cycle(search, length, end, partner);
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
            /* Only a wrong assumption can refute itself, and every cycle runs through a right one. */
            if (!is_true(board, source)) search_chains(&search, source);
            else if (search.graph->partner_count[source]) search_cycles(&search, source);
        }
    }
    return search.best_rank != INT_MAX;
}
