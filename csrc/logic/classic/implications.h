/* What each candidate rules out by static links, as sets. They say cheaply which inner chains exist, so that only
 * those are traced. */
#ifndef FS_LOGIC_IMPLICATIONS_H
#define FS_LOGIC_IMPLICATIONS_H

#include "graph.h"

typedef struct {
    Graph graph; /* of the mixed family */
    Set live;    /* the candidates of the cells that have several */
    Set victims; /* those that refute themselves by a chain without branches */
    Set looped;  /* those that lead back to themselves, which they must to lie on a cycle */
    Set rivals[FS_CANDIDATES];
    Set ruled_out[FS_CANDIDATES]; /* if the candidate is true */
} Implications;

void fs_implications_init(Implications *implications);
void fs_implications_find(Implications *implications, const uint16_t *options);
/* Lists the groups whose cases all rule something out, and returns how many. */
int fs_forcing_groups(Implications *implications, int16_t *groups);

#endif
