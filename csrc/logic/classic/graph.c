#include "graph.h"

const Family fs_families[FAMILIES] = {
    [X_FAMILY] = {1, 4, FS_X_CYCLE, FS_X_CHAIN, 65, 66},
    [Y_FAMILY] = {0, 1, FS_Y_CYCLE, FS_CHAIN, 65, 0},
    [MIXED_FAMILY] = {0, 4, FS_CYCLE, FS_CHAIN, 70, 70},
};

static void find_partners(Graph *graph) {
    EACH_CANDIDATE(candidate, graph->options) {
        uint16_t *partners = graph->partners[candidate];
        int count = 0;
        for (int i = graph->family->first_seat; i < graph->family->end_seat; i++) {
            Seat seat = fs_seats[candidate][i];
            unsigned others = graph->options[seat.group] ^ seat.bit;
            if (size_of(others) != 1) continue;
            partners[count] = fs_members[seat.group][fs_lowest_index(others)];
            count += !count || partners[count] != partners[0]; /* a box and a line can share a pair */
        }
        graph->partner_count[candidate] = (uint8_t)count;
    }
}

void fs_graph_build(Graph *graph, const uint16_t *options, const Family *family) {
    graph->options = options;
    graph->family = family;
    find_partners(graph);
    uint16_t strong[FS_GROUPS] = {0}; /* the options that have partners: a chain cannot go on from any other */
    EACH_CANDIDATE(candidate, options)
        if (graph->partner_count[candidate])
            for (int i = 0; i < 4; i++) strong[fs_seats[candidate][i].group] |= fs_seats[candidate][i].bit;

    int count = 0;
    EACH_CANDIDATE(candidate, options) {
        graph->first_hop[candidate] = (uint16_t)count;
        for (int i = !is_mixed(family); i < 4; i++) {
            Seat seat = fs_seats[candidate][i];
            unsigned skipped = i < 2 ? seat.bit : 07u << fs_lowest_index(seat.bit) / 3 * 3; /* the box had those */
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

/* Returns the group that makes two candidates rivals or, if `strong`, partners. */
static int shared_group(const Graph *graph, int a, int b, bool strong) {
    for (int i = strong ? graph->family->first_seat : 0; i < 4; i++) {
        int group = fs_seats[a][i].group;
        if (group == fs_seats[b][i].group && (!strong || has_two(graph->options[group]))) return group;
    }
    return FS_NONE;
}

static int add_link(const Graph *graph, FsLink *links, int count, int candidate, bool holds) {
    FsLink link = {(int16_t)candidate, FS_NONE, FS_NONE, holds};
    if (count) {
        link.cause = links[count - 1].candidate;
        link.group = (int16_t)shared_group(graph, link.cause, candidate, holds);
    }
    links[count] = link;
    return count + 1;
}

int fs_write_path(const Walk *walk, int last, FsLink *links) {
    Node node = walk->nodes[last];
    int count = last ? add_link(walk->graph, links, fs_write_path(walk, node.from, links), node.via, false) : 0;
    return add_link(walk->graph, links, count, node.candidate, true);
}

int fs_write_chain(const Walk *walk, int last, FsLink *links) {
    return add_link(walk->graph, links, fs_write_path(walk, last, links), walk->nodes[0].candidate, false);
}

int fs_write_cycle(const Walk *walk, int last, int partner, FsLink *links) {
    int count = add_link(walk->graph, links, fs_write_path(walk, last, links), partner, false);
    return add_link(walk->graph, links, count, walk->nodes[0].candidate, true);
}

/* A cycle eliminates a digit from the cells outside it that see the digit both as true and as false. */
int fs_cycle_eliminations(const Walk *walk, int last, int partner, int16_t *eliminations) {
    Cells inside = {0, 0}, seeing[2][9] = {{{0, 0}}};
    for (int index = last;; index = walk->nodes[index].from) {
        int on = walk->nodes[index].candidate, off = index ? walk->nodes[index].via : partner;
        inside = either(inside, either(only(on / 9), only(off / 9)));
        seeing[true][on % 9] = either(seeing[true][on % 9], fs_peers[on / 9]);
        seeing[false][off % 9] = either(seeing[false][off % 9], fs_peers[off / 9]);
        if (!index) break;
    }
    int count = 0;
    for (int digit = 0; digit < 9; digit++) {
        EACH_CELL(cell, except(both(seeing[true][digit], seeing[false][digit]), inside)) {
            eliminations[count] = (int16_t)(9 * cell + digit);
            count += walk->graph->options[FS_CELL_GROUPS + cell] >> digit & 1;
        }
    }
    return count;
}
