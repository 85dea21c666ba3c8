/* Indexes a puzzle's constraints by kind and by cell. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

static void find_peers(FsLogicModel *model, int size) {
    memset(model->peers, 0, (size_t)size * sizeof *model->peers);
    for (const FsPrimitive *house = model->constraints; house < model->constraints + model->first[FS_SUM]; house++) {
        CellSet cells = cells_of(house);
        for (int i = 0; i < house->cell_count; i++)
            model->peers[house->cells[i]] = set_or(model->peers[house->cells[i]], cells);
    }
    for (int cell = 0; cell < size; cell++) set_remove(&model->peers[cell], cell);
}

static void list_watchers(FsLogicModel *model, int count) {
    int *first = model->first_watcher; /* a counting sort: each cell's count, then its end, then its start */
    memset(first, 0, sizeof model->first_watcher);
    for (int i = 0; i < count; i++)
        for (int j = 0; j < model->constraints[i].cell_count; j++) first[model->constraints[i].cells[j]]++;
    for (int cell = 0; cell < FS_LOGIC_CELLS; cell++) first[cell + 1] += first[cell];
    for (int i = 0; i < count; i++)
        for (int j = 0; j < model->constraints[i].cell_count; j++)
            model->watchers[--first[model->constraints[i].cells[j]]] = i;
}

FsVariantLogic *fs_variant_logic_new(int side, const FsPrimitive *constraints, int count) {
    size_t watcher_count = 0, most_layers = 0, most_states = 0;
    for (const FsPrimitive *constraint = constraints; constraint < constraints + count; constraint++) {
        watcher_count += (size_t)constraint->cell_count;
        if (constraint->kind != FS_AUTOMATON) continue;
        if ((size_t)constraint->cell_count >= most_layers) most_layers = (size_t)constraint->cell_count + 1;
        if (state_bound(constraint) > most_states) most_states = state_bound(constraint);
    }
    struct Whole {
        FsVariantLogic solver;
        FsLogicModel model;
    } *whole = malloc(sizeof *whole + (size_t)count * sizeof(uint32_t) + watcher_count * sizeof(int) +
                      most_layers * sizeof(LayerStart) + most_states);
    if (!whole) return NULL;

    FsLogicModel *model = &whole->model;
    model->constraints = constraints;
    model->stale = (uint32_t *)(whole + 1);
    model->watchers = (int *)(model->stale + count);
    model->layers = (LayerStart *)(model->watchers + watcher_count);
    model->states = (uint8_t *)(model->layers + most_layers);
    model->leftover_count = -1;
    for (int kind = 0, i = 0; kind <= FS_CONSTRAINT_KINDS; kind++) {
        while (i < count && (int)constraints[i].kind < kind) i++;
        model->first[kind] = i;
    }
    find_peers(model, side * side);
    list_watchers(model, count);
    whole->solver = (FsVariantLogic){.side = side, .size = side * side, .model = model};
    return &whole->solver;
}

void fs_variant_logic_free(FsVariantLogic *solver) { free(solver); }
