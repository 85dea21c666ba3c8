/* For each candidate, the set of candidates that its being true rules out along chains without branches.
 * These sets show cheaply which chains exist within a nested chain, so that only those have to be traced. */
#pragma once

#include "graph.h"

typedef struct {
    Graph graph; /* of the mixed family */
    Set live;    /* the candidates of the cells that have several */
    Set refuted; /* those that refute themselves by a chain without branches */
    Set looped;  /* those that lead back to themselves, as every candidate on a cycle does */
    Set rivals[FS_CANDIDATES];
    Set ruled_out[FS_CANDIDATES]; /* if the candidate is true */
} Implications;

void fs_implications_init(Implications *implications);
void fs_implications_find(Implications *implications, const uint16_t *options);
/* Lists the groups whose options all rule out one same candidate, and returns how many. */
int fs_forcing_groups(Implications *implications, int16_t *groups);
