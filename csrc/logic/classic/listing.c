/* The finder of each technique. It serves to list every use of one, and to try the players' patterns in turn. */
#include <stddef.h>

#include "patterns/patterns.h"

static const struct {
    Finder *find;
    int least_size, greatest_size;
} FINDERS[FS_TECHNIQUES] = {
    [FS_FULL_HOUSE] = {fs_list_singles, 1, 1},
    [FS_HIDDEN_SINGLE] = {fs_list_singles, 1, 1},
    [FS_NAKED_SINGLE] = {fs_list_singles, 1, 1},
    [FS_DIRECT_INTERSECTION] = {fs_find_direct_intersection, 1, 1},
    [FS_INTERSECTION] = {fs_find_intersection, 1, 1},
    [FS_DIRECT_HIDDEN_SET] = {fs_find_direct_hidden_set, 2, 3},
    [FS_HIDDEN_SET] = {fs_find_hidden_set, 2, 4},
    [FS_NAKED_SET] = {fs_find_naked_set, 2, 4},
    [FS_FISH] = {fs_find_fish, 2, 4},
    [FS_XY_WING] = {fs_find_wing, 2, 2},
    [FS_XYZ_WING] = {fs_find_wing, 3, 3},
    [FS_UNIQUE_RECTANGLE] = {fs_find_unique_loop, 1, 1},
    [FS_UNIQUE_LOOP] = {fs_find_unique_loop, 1, 1},
    [FS_BUG] = {fs_find_bug, 1, 1},
    [FS_ALIGNED_PAIR] = {fs_find_aligned_pair, 2, 2},
    [FS_X_CYCLE] = {fs_find_chain, 1, 1},
    [FS_Y_CYCLE] = {fs_find_chain, 1, 1},
    [FS_CYCLE] = {fs_find_chain, 1, 1},
    [FS_X_CHAIN] = {fs_find_chain, 1, 1},
    [FS_CHAIN] = {fs_find_chain, 1, 1},
    [FS_ALIGNED_TRIPLET] = {fs_find_aligned_triplet, 3, 3},
    [FS_SKYSCRAPER] = {fs_find_skyscraper, 1, 1},
    [FS_KITE] = {fs_find_kite, 1, 1},
    [FS_FINNED_X_WING] = {fs_find_finned_fish, 2, 2},
    [FS_EMPTY_RECTANGLE] = {fs_find_empty_rectangle, 1, 1},
    [FS_REMOTE_PAIR] = {fs_find_remote_pair, 1, 1},
    [FS_W_WING] = {fs_find_w_wing, 1, 1},
    [FS_HIDDEN_RECTANGLE] = {fs_find_hidden_rectangle, 1, 1},
    [FS_COLOURING] = {fs_find_colouring, 1, 1},
    [FS_FINNED_SWORDFISH] = {fs_find_finned_fish, 3, 3},
    [FS_FINNED_JELLYFISH] = {fs_find_finned_fish, 4, 4},
    [FS_XY_CHAIN] = {fs_find_xy_chain, 1, 1},
    [FS_SUE_DE_COQ] = {fs_find_sue_de_coq, 1, 1},
    [FS_ALS_XZ] = {fs_find_als, 2, 2},
    [FS_ALS_XY_WING] = {fs_find_als, 3, 3},
};

static bool find(FsSolver *solver, int technique) {
    for (int size = FINDERS[technique].least_size; size <= FINDERS[technique].greatest_size; size++)
        if (FINDERS[technique].find(solver, size)) return true;
    return false;
}

bool fs_find_pattern(FsSolver *solver, int size FS_UNUSED) {
    for (int technique = FS_SKYSCRAPER; solver->uses_patterns && technique < FS_TECHNIQUES; technique++)
        if (find(solver, technique)) return true;
    return false;
}

bool fs_list_steps(FsSolver *solver, FsTechnique technique, FsListener *listener, void *context) {
    if ((unsigned)technique >= FS_TECHNIQUES || !FINDERS[technique].find) return false;
    solver->listener = listener, solver->context = context;
    find(solver, technique);
    solver->listener = NULL;
    return true;
}
