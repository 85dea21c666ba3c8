/* The links of a position as a graph, and breadth-first walks through it.
 *
 * A true candidate makes its *rivals* false (a weak link). A false one makes its *partner* in a two-option
 * group true (a strong link). A *chain* leads from an assumption to its opposite. A *cycle* leads back to
 * the assumption: then either all the candidates that it marks true are true, or all those that it marks false are.
 */
#pragma once

#include "chains.h"

/* The links that a walk may use: strong ones within houses, within cells, or both. */
typedef struct {
    int first_seat, end_seat;
    FsTechnique cycle, chain;
    int cycle_score, chain_score; /* 0: the scale has no such chain */
} Family;

enum { X_FAMILY, Y_FAMILY, MIXED_FAMILY, FAMILIES };
extern const Family fs_families[FAMILIES];

static inline bool is_mixed(const Family *family) { return family->end_seat - family->first_seat == 4; }

/* If one candidate is true then `via` is false, and so `to` is true. */
typedef struct { uint16_t via, to; } Hop;

/* A group with two options gives two strong links, and a candidate has at most 28 rivals. */
enum { MAX_HOPS = 2 * FS_GROUPS * 28 };

/* The links of one position. The entries of candidates that have been eliminated are not filled in. */
typedef struct {
    const uint16_t *options;
    const Family *family;
    uint8_t partner_count[FS_CANDIDATES];
    uint16_t partners[FS_CANDIDATES][4];
    uint16_t first_hop[FS_CANDIDATES], end_hop[FS_CANDIDATES];
    Hop hops[MAX_HOPS];
} Graph;

void fs_graph_build(Graph *graph, const uint16_t *options, const Family *family);

static inline bool are_rivals(const Graph *graph, int a, int b) {
    const Seat *one = fs_seats[a], *other = fs_seats[b];
    int shared = (one[0].group == other[0].group) & is_mixed(graph->family);
    for (int i = 1; i < 4; i++) shared |= one[i].group == other[i].group;
    return shared & (a != b);
}

/* One step of a walk: `candidate` is true, because the candidate of node `from` made `via` false. */
typedef struct { uint16_t candidate, via, from; } Node;

/* A breadth-first walk. `visited` holds the number of the last walk that reached each candidate, so that it
 * needs zeroing only once in 65,535 walks. */
typedef struct {
    const Graph *graph;
    uint16_t visit, visited[FS_CANDIDATES];
    Node nodes[FS_CANDIDATES + 2]; /* the first is the source, which is assumed to be true */
} Walk;

static inline void begin_walk(Walk *walk, int source) {
    walk->visited[source] = ++walk->visit;
    walk->nodes[0] = (Node){(uint16_t)source, 0, 0};
}

/* Finds the nodes one hop beyond those from `start` to `end`, and returns the new end. The CPU cannot predict
 * whether a candidate is new, so the loop does not branch on that. */
static inline int expand(Walk *walk, int start, int end) {
    const Graph *graph = walk->graph;
    uint16_t visit = walk->visit;
    int count = end;
    for (int from = start; from < end; from++) {
        int candidate = walk->nodes[from].candidate;
        for (int h = graph->first_hop[candidate], end_hop = graph->end_hop[candidate]; h < end_hop; h++) {
            Hop hop = graph->hops[h];
            walk->nodes[count] = (Node){hop.to, hop.via, (uint16_t)from};
            count += walk->visited[hop.to] != visit;
            walk->visited[hop.to] = visit;
        }
    }
    return count;
}

/* Returns whether the path to node `last` makes `candidate` false. */
static inline bool passes_through(const Walk *walk, int last, int candidate) {
    for (; last; last = walk->nodes[last].from)
        if (walk->nodes[last].via == candidate) return true;
    return false;
}

/* Writes the links from the source to node `last`, and returns how many. So do the next two. */
int fs_write_path(const Walk *walk, int last, FsLink *links);
/* Writes a chain that ends by making its source false. Node `last` must be a rival of the source. */
int fs_write_chain(const Walk *walk, int last, FsLink *links);
/* Writes a cycle that returns to the source through `partner`. Node `last` must be a rival of `partner`. */
int fs_write_cycle(const Walk *walk, int last, int partner, FsLink *links);

/* Lists the eliminations of that cycle, digit by digit, and returns how many. */
int fs_cycle_eliminations(const Walk *walk, int last, int partner, int16_t *eliminations);
