/* What set-up knows about a puzzle: its primitives, and the houses and peers that they make. */
#ifndef FS_RULES_MODEL_H
#define FS_RULES_MODEL_H

#include "arena.h"
#include "cell_set.h"

/* The houses past this many are propagated, but nothing is derived from them. */
enum { MAX_HOUSES = 96 };

typedef struct {
    Arena *arena;
    int side, size;
    FsPrimitive *primitives;
    int count;
    CellSet peers[FS_RULES_MAX_CELLS]; /* the cells that must differ from each */
    CellSet houses[MAX_HOUSES];        /* each holds every digit once */
    int house_count;
    int box_rows, box_columns; /* 0 unless the rows, the columns and a tiling of such boxes are all houses */
} Model;

void fs_model_read(Model *model, const FsRules *rules, Arena *arena);
/* Copies the primitive's cells and values. */
void fs_model_add(Model *model, FsPrimitive primitive);
CellSet fs_model_rectangle(const Model *model, int top, int left, int rows, int columns);
int fs_model_has_house(const Model *model, CellSet cells);
int fs_model_all_differ(const Model *model, const uint8_t *cells, int size);
int fs_model_shares_house(const Model *model, CellSet cells);

/* The optimizer: each adds primitives that the others imply. */
void fs_add_leftovers(Model *model, int has_bands); /* bands know the leftovers of a line and a box */
void fs_add_implied_sums(Model *model);

#endif
