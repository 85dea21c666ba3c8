#include "implications.h"

#include <string.h>

#include "prover.h"

void fs_implications_init(Implications *implications) {
    memset(implications->rivals, 0, sizeof implications->rivals);
    for (int group = 0; group < FS_GROUPS; group++)
        for (int i = 0; i < 9; i++)
            for (int j = 0; j < 9; j++)
                if (i != j) set_bit(implications->rivals[fs_members[group][i]].words, fs_members[group][j]);
}

/* Tarjan's search for strongly connected components. The members of a component all rule out the same candidates. */
typedef struct {
    Implications *implications;
    int visited, height;
    uint16_t order[FS_CANDIDATES]; /* 0 until visited, and DONE once its set is final */
    uint16_t stack[FS_CANDIDATES];
} Tarjan;

enum { DONE = UINT16_MAX };

/* Returns the earliest unfinished candidate that this one leads to. */
static int visit(Tarjan *tarjan, int candidate) {
    Implications *implications = tarjan->implications;
    const Graph *graph = &implications->graph;
    Set *ruled_out = &implications->ruled_out[candidate];
    *ruled_out = implications->rivals[candidate];
    int low = tarjan->order[candidate] = (uint16_t)++tarjan->visited, bottom = tarjan->height;
    tarjan->stack[tarjan->height++] = (uint16_t)candidate;
    for (int h = graph->first_hop[candidate]; h < graph->end_hop[candidate]; h++) {
        int next = graph->hops[h].to, reached = tarjan->order[next] ? tarjan->order[next] : visit(tarjan, next);
        if (reached < low) low = reached;
        unite(ruled_out, &implications->ruled_out[next]);
    }
    if (low < tarjan->order[candidate]) return low;

    if (tarjan->height - bottom > 1) set_bit(implications->looped.words, (unsigned)candidate);
    while (--tarjan->height > bottom) {
        int member = tarjan->stack[tarjan->height];
        implications->ruled_out[member] = *ruled_out;
        set_bit(implications->looped.words, (unsigned)member);
        tarjan->order[member] = DONE;
    }
    return tarjan->order[candidate] = DONE;
}

void fs_implications_find(Implications *implications, const uint16_t *options) {
    fs_graph_build(&implications->graph, options, &fs_families[MIXED_FAMILY]);
    implications->live = implications->refuted = implications->looped = (Set){{0}};
    Tarjan tarjan;
    tarjan.implications = implications;
    tarjan.visited = tarjan.height = 0;
    memset(tarjan.order, 0, sizeof tarjan.order);
    for (int cell = 0; cell < 81; cell++) {
        unsigned candidates = options[FS_CELL_GROUPS + cell];
        EACH_BIT(digit, has_several(candidates) ? candidates : 0) {
            unsigned candidate = 9 * (unsigned)cell + digit;
            if (!tarjan.order[candidate]) visit(&tarjan, (int)candidate);
            set_bit(implications->live.words, candidate);
            if (has_bit(implications->ruled_out[candidate].words, candidate))
                set_bit(implications->refuted.words, candidate);
        }
    }
}

int fs_forcing_groups(Implications *implications, int16_t *groups) {
    const uint16_t *options = implications->graph.options;
    int count = 0;
    for (int group = 0; group < FS_GROUPS; group++) {
        if (size_of(options[group]) < 3 || is_overlooked(options, group)) continue;
        Set shared = implications->live;
        bool has_any = false;
        EACH_BIT(option, options[group])
            has_any = intersect(&shared, &implications->ruled_out[fs_members[group][option]]);
        if (has_any) groups[count++] = (int16_t)group;
    }
    return count;
}
