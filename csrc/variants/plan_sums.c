/* Chooses the steps for a sum. */
#include "planner.h"

enum {
    MAX_CAGE_SETS = 48, /* past this many, bounds are quicker than a list of sets */
    SHORT_SUM = 6       /* a longer one can hide its best groups from the greedy search */
};

/* The digit that a cell of this weight needs to make the total, as a set. */
static int32_t digit_making(int total, int weight, int side) {
    return total % weight == 0 && total / weight >= 1 && total / weight <= side ? 1 << (total / weight - 1) : 0;
}

/* Appends `chosen` with each set of `size` more digits, up to `largest`, that makes the total. Stops at `room`. */
static int list_sets(int32_t *sets, int room, int32_t chosen, int size, int largest, int total) {
    int least = size * (size + 1) / 2, most = least + size * (largest - size);
    if (size > largest || total < least || total > most || room == 0) return 0;
    if (size == 0) {
        sets[0] = chosen;
        return 1;
    }
    int count = list_sets(sets, room, chosen | 1 << (largest - 1), size - 1, largest - 1, total - largest);
    return count + list_sets(sets + count, room - count, chosen, size, largest - 1, total);
}

/* Moves the largest group that a greedy search finds to the front of the terms, and returns its size. */
static int take_group(const Model *model, uint8_t *cells, int32_t *weights, int size) {
    CellSet best = {{0}};
    int best_size = 0, taken = 0;
    for (int seed = 0; seed < size && best_size < size - seed; seed++) {
        CellSet group = set_of(cells + seed, 1);
        int group_size = 1;
        for (int i = seed + 1; i < size; i++)
            if (weights[i] == weights[seed] && set_within(group, model->peers[cells[i]])) {
                set_add(&group, cells[i]);
                group_size++;
            }
        if (group_size > best_size) best = group, best_size = group_size;
    }
    CellSet weighed_alike = {{0}};
    for (int i = 0; i < size; i++)
        if (weights[i] == weights[0]) set_add(&weighed_alike, cells[i]);
    for (int h = 0; h < model->house_count && size > SHORT_SUM; h++) {
        CellSet group = set_and(weighed_alike, model->houses[h]);
        if (set_size(group) > best_size) best = group, best_size = set_size(group);
    }
    for (int i = 0; i < size; i++) {
        uint8_t cell = cells[i];
        int32_t weight = weights[i];
        if (!set_has(&best, cell)) continue;
        cells[i] = cells[taken], weights[i] = weights[taken];
        cells[taken] = cell, weights[taken++] = weight;
    }
    return taken;
}

static void add_bounded_sum(Planner *planner, const FsPrimitive *sum) {
    uint8_t cells[FS_RULES_MAX_CELLS];
    int32_t weights[FS_RULES_MAX_CELLS];
    SumGroup groups[FS_RULES_MAX_CELLS];
    int count = 0, total = sum->total, all_weights = 0;
    memcpy(cells, sum->cells, (size_t)sum->size);
    memcpy(weights, sum->values, sizeof(int32_t) * (size_t)sum->size);
    for (int first = 0; first < sum->size; first += groups[count++].size) {
        int size = take_group(&planner->model, cells + first, weights + first, sum->size - first);
        int weight = abs(weights[first]);
        groups[count] = (SumGroup){size, weights[first] < 0, (uint16_t)weight, (uint16_t)((65535 + weight) / weight)};
        total += weights[first] < 0 ? 17 * weight * size : 0;
        all_weights += weight * size;
    }
    Step *step = fs_plan_step(planner, STEP_SUM, cells, sum->size, 40 * (sum->size + count));
    step->count = count;
    step->sum.groups = arena_copy(planner->model.arena, groups, sizeof(SumGroup) * (size_t)count);
    step->sum.total = (uint16_t)total;
    step->sum.mirrored_total = (uint16_t)(17 * all_weights - total);
}

/* A sum of one or two cells, or of cells that all differ, has a step that is exact, or nearly. */
void fs_plan_sum(Planner *planner, const FsPrimitive *sum) {
    int side = planner->model.side, weight = sum->values[0], is_cage = sum->total % weight == 0;
    if (sum->size == 1) {
        planner->plan->allowed[sum->cells[0]] &= (uint16_t)digit_making(sum->total, weight, side);
        return;
    }
    if (sum->size == 2) {
        int32_t *supports = ARENA_NEW(planner->model.arena, int32_t, side);
        for (int digit = 1; digit <= side; digit++)
            supports[digit - 1] = digit_making(sum->total - weight * digit, sum->values[1], side);
        fs_plan_pair(planner, sum->cells, supports);
    }
    for (int i = 1; i < sum->size; i++) is_cage &= sum->values[i] == weight;
    if (is_cage && fs_model_all_differ(&planner->model, sum->cells, sum->size)) {
        int32_t sets[MAX_CAGE_SETS + 1];
        int count = list_sets(sets, MAX_CAGE_SETS + 1, 0, sum->size, side, sum->total / weight);
        if (count == 0) planner->plan->allowed[sum->cells[0]] = 0;
        if (count <= MAX_CAGE_SETS) {
            fs_plan_cage(planner, sum->cells, sum->size, sets, count);
            return;
        }
        fs_plan_cage(planner, sum->cells, sum->size, NULL, 0);
    }
    if (sum->size > 2) add_bounded_sum(planner, sum);
}
