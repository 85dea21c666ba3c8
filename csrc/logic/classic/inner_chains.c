/* Chains and cycles without branches, as lemmas. For each candidate that they can eliminate, the easiest is kept. */
#include <stdlib.h>
#include <string.h>

#include "scratch.h"

/* The kinds of chain from one source, in the order in which Explainer finds them. */
typedef enum { CYCLE, REFUTATION, CONFIRMATION } ChainKind;

typedef struct {
    Found *found;
    const Implications *implications;
    int family;
    uint64_t best_rank[FS_CANDIDATES]; /* of the chains found so far, for each elimination */
    Walk walk;
} Search;

static int base_of(const Search *search, ChainKind kind) {
    return kind == CYCLE ? fs_families[search->family].cycle_score : fs_families[search->family].chain_score;
}

static uint64_t rank_of(const Search *search, ChainKind kind, int length) {
    uint64_t ease = (uint64_t)(chain_score(base_of(search, kind), length) << 16 | length << 2 | search->family);
    return ease << 32 | (uint64_t)(search->walk.nodes[0].candidate << 2 | kind) << 16 | (uint64_t)search->found->count;
}

static bool has_room(const Found *found) {
    return found->count < MAX_FOUND && found->link_count + 2 * MAX_TRAIL <= MAX_FOUND_LINKS &&
           found->elimination_count + FS_CANDIDATES <= MAX_FOUND_LINKS;
}

static int16_t *free_eliminations(Found *found) { return &found->eliminations[found->elimination_count]; }

/* Keeps a chain if it is the easiest so far for any of its eliminations, which are at `free_eliminations`. Returns it
 * for the caller to write its links, or NULL. */
static FoundChain *offer(Search *search, ChainKind kind, int length, int elimination_count) {
    Found *found = search->found;
    int16_t *eliminations = free_eliminations(found);
    uint64_t rank = rank_of(search, kind, length);
    bool is_best = false;
    for (int i = 0; i < elimination_count; i++)
        if (rank < search->best_rank[eliminations[i]]) search->best_rank[eliminations[i]] = rank, is_best = true;
    if (!is_best) return NULL;

    const Family *family = &fs_families[search->family];
    FoundChain *chain = &found->chains[found->count++];
    *chain = (FoundChain){
        .rank = rank,
        .technique = kind == CYCLE ? family->cycle : family->chain,
        .score = chain_score(base_of(search, kind), length),
        .placement = kind == CONFIRMATION ? search->walk.nodes[0].candidate : FS_NONE,
        .length = length,
        .elimination_count = elimination_count,
        .eliminations = eliminations,
        .links = &found->links[found->link_count],
    };
    found->elimination_count += elimination_count;
    found->link_count += length + 1;
    return chain;
}

/* Looks for a chain by which the source being true makes it false. */
static void refute(Search *search, int source) {
    Walk *walk = &search->walk;
    begin_walk(walk, source);
    for (int length = 4, start = 0, end = 1; start < end; length += 2) {
        if (rank_of(search, REFUTATION, length) > search->best_rank[source]) return;
        int wider = expand(walk, start, end);
        for (start = end; end < wider; end++) {
            if (!are_rivals(walk->graph, walk->nodes[end].candidate, source)) continue;
            *free_eliminations(search->found) = (int16_t)source;
            FoundChain *chain = offer(search, REFUTATION, length, 1);
            if (chain) chain->link_count = fs_write_chain(walk, end, chain->links);
            return;
        }
    }
}

/* Looks for a chain by which the source being false makes it true. The walk's first node stands for that assumption. */
static void confirm(Search *search, int source) {
    Walk *walk = &search->walk;
    const Graph *graph = walk->graph;
    begin_walk(walk, source);
    walk->visited[source] = 0;
    int end = 1;
    for (int p = 0; p < graph->partner_count[source]; p++) {
        uint16_t partner = graph->partners[source][p];
        if (walk->visited[partner] != walk->visit) walk->nodes[end++] = (Node){partner, (uint16_t)source, 0};
        walk->visited[partner] = walk->visit;
    }
    for (int length = 4, start = 1; start < end; length += 2) {
        int wider = expand(walk, start, end);
        for (start = end; end < wider; end++) {
            if (walk->nodes[end].candidate != source) continue;
            int count = eliminations_of(graph->options, literal_of(source, true), free_eliminations(search->found));
            FoundChain *chain = offer(search, CONFIRMATION, length, count);
            if (!chain) return;
            chain->link_count = fs_write_path(walk, end, chain->links) - 1;
            *++chain->links = (FsLink){(int16_t)source, FS_NONE, FS_NONE, false};
            return;
        }
    }
}

static void close_cycles(Search *search, int source) {
    Walk *walk = &search->walk;
    const Graph *graph = walk->graph;
    begin_walk(walk, source);
    for (int length = 4, start = 0, end = 1; start < end; length += 2) {
        int wider = expand(walk, start, end);
        for (start = end; end < wider; end++) {
            for (int p = 0; p < graph->partner_count[source]; p++) {
                int partner = graph->partners[source][p];
                if (!are_rivals(graph, walk->nodes[end].candidate, partner)) continue;
                if (passes_through(walk, end, partner)) continue;
                if (!has_room(search->found)) return;
                int count = fs_cycle_eliminations(walk, end, partner, free_eliminations(search->found));
                FoundChain *chain = offer(search, CYCLE, length, count);
                if (chain) chain->link_count = fs_write_cycle(walk, end, partner, chain->links);
            }
        }
    }
}

/* A chain can prove a candidate true only if chains refute all the others of its cell. */
static bool may_be_confirmed(const Implications *implications, int candidate) {
    int first = candidate - candidate % 9;
    EACH_BIT(digit, implications->graph.options[FS_CELL_GROUPS + candidate / 9] & ~(1u << candidate % 9))
        if (!has_bit(implications->refuted.words, (unsigned)first + digit)) return false;
    return true;
}

static void search_family(Search *search, const Set *cycle_sources, const Set *confirmable) {
    const Graph *graph = search->walk.graph;
    EACH_MEMBER(source, cycle_sources)
        if (graph->partner_count[source]) close_cycles(search, source);
    if (!graph->family->chain_score) return;
    EACH_MEMBER(source, confirmable)
        if (graph->partner_count[source] && has_room(search->found)) confirm(search, source);
    EACH_MEMBER(source, &search->implications->refuted)
        if (has_room(search->found)) refute(search, source);
}

static void find_chains(Search *search, Graph *spare) {
    const Implications *implications = search->implications;
    Set near_refuted = {{0}}, confirmable = {{0}};
    EACH_MEMBER(refuted, &implications->refuted) {
        unite(&near_refuted, &implications->rivals[refuted]);
        search->best_rank[refuted] = UINT64_MAX;
    }
    intersect(&near_refuted, &implications->live);
    EACH_MEMBER(candidate, &near_refuted)
        if (may_be_confirmed(implications, candidate)) set_bit(confirmable.words, (unsigned)candidate);
    intersect(&near_refuted, &implications->looped);

    for (search->family = 0; search->family < FAMILIES; search->family++) {
        if (search->family != MIXED_FAMILY)
            fs_graph_build(spare, implications->graph.options, &fs_families[search->family]);
        search->walk.graph = search->family == MIXED_FAMILY ? &implications->graph : spare;
        search_family(search, &near_refuted, &confirmable);
    }
}

static int by_rank(const void *a, const void *b) {
    uint64_t first = ((const FoundChain *)a)->rank, second = ((const FoundChain *)b)->rank;
    return (first > second) - (first < second);
}

bool fs_add_inner_chains(Prover *prover, Trail *trail) {
    FsScratch *scratch = prover->solver->scratch;
    const Implications *implications = &scratch->nesting->implications;
    Set refuted = implications->refuted;
    if (!intersect(&refuted, &implications->live)) return false;

    Found *found = &scratch->nesting->found;
    found->count = found->link_count = found->elimination_count = 0;
    Search search = {.found = found, .implications = implications};
    find_chains(&search, &scratch->graph);
    qsort(found->chains, (size_t)found->count, sizeof *found->chains, by_rank);

    int length = trail->length;
    for (FoundChain *chain = found->chains; chain < found->chains + found->count; chain++) {
        if (!fs_adds_elimination(prover, trail, chain->eliminations, chain->elimination_count)) continue;
        sort_candidates(chain->eliminations, chain->elimination_count);
        FsLink *links = memcpy(free_links(prover->lemmas), chain->links, (size_t)chain->link_count * sizeof *links);
        Lemma lemma = {
            .shown = {chain->technique, chain->score, chain->placement, FS_NONE,
                      .link_count = chain->link_count, .links = links},
            .length = chain->length,
        };
        fs_add_lemma(prover, trail, &lemma, chain->eliminations, chain->elimination_count);
    }
    return trail->length > length;
}
