/* Turns primitives into steps. */
#include "plan.h"

#include "model.h"

enum {
    MAX_CAGE_SETS = 48, /* past this many, a cage with a total is quicker as a sum */
    MAX_OVERLAPS = 8,
    REMEMBERED_RELATIONS = 16
};

typedef struct {
    FsRulePlan *plan;
    Model model;
    CellSet covered[FS_RULES_MAX_CELLS]; /* the peers that some step already keeps apart */
    struct { const int32_t *supports; int differ; const Relation *relation; } relations[REMEMBERED_RELATIONS];
    int relation_count;
} Planner;

static Step *add_step(Planner *planner, StepKind kind, const uint8_t *cells, int size, int64_t cost) {
    FsRulePlan *plan = planner->plan;
    plan->steps = arena_grow(&plan->arena, plan->steps, plan->step_count, sizeof(Step));
    plan->sweep_cost += cost;
    Step *step = &plan->steps[plan->step_count++];
    *step = (Step){.kind = kind, .size = size, .cells = arena_copy(&plan->arena, cells, (size_t)size)};
    return step;
}

static void cover(Planner *planner, const uint8_t *cells, int size) {
    CellSet set = set_of(cells, size);
    for (int i = 0; i < size; i++) planner->covered[cells[i]] = set_or(planner->covered[cells[i]], set);
}

static int is_covered(const Planner *planner, const uint8_t *cells, int size) {
    CellSet set = set_of(cells, size);
    for (int i = 0; i < size; i++)
        if (!set_within(set, planner->covered[cells[i]])) return 0;
    return 1;
}

/* Cells that differ */

static void add_overlaps(Planner *planner, Step *step) {
    const Model *model = &planner->model;
    Overlap overlaps[MAX_OVERLAPS];
    CellSet cage = set_of(step->cells, step->size);
    int count = 0;
    for (int i = 0; i < model->house_count && count < MAX_OVERLAPS; i++) {
        CellSet house = model->houses[i];
        int shared = set_size(set_and(cage, house));
        if (shared < 2) continue;
        Overlap *overlap = &overlaps[count++];
        overlap->outside_count = (uint8_t)set_list(set_without(house, cage), overlap->outside);
        overlap->beyond_count = (uint8_t)set_list(set_without(cage, house), overlap->beyond);
    }
    step->cage.overlaps = arena_copy(model->arena, overlaps, sizeof(Overlap) * (size_t)count);
    step->cage.overlap_count = count;
    planner->plan->sweep_cost += 4 * model->side * count;
}

static void add_cage(Planner *planner, const uint8_t *cells, int size, const int32_t *sets, int count) {
    Step *step = add_step(planner, STEP_CAGE, cells, size, 20 * size + 8 * (int64_t)count);
    uint32_t *doubled = ARENA_NEW(planner->model.arena, uint32_t, count);
    for (int i = 0; i < count; i++) doubled[i] = (uint32_t)sets[i];
    step->count = count;
    step->cage.sets = doubled;
    if (count) add_overlaps(planner, step);
    cover(planner, cells, size);
}

static void add_house(Planner *planner, const uint8_t *cells) {
    int side = planner->model.side;
    if (is_unrolled_side(side)) add_step(planner, STEP_HOUSE, cells, side, 16 * side);
    else add_cage(planner, cells, side, NULL, 0);
    cover(planner, cells, side);
}

/* Lines are `across` cells apart, and a line's cells are `along` apart. */
static void add_bands(Planner *planner, int lines, int across, int along) {
    int side = planner->model.side;
    uint8_t cells[FS_RULES_MAX_CELLS];
    for (int first = 0; first < side; first += lines) {
        for (int line = 0; line < lines; line++) {
            for (int i = 0; i < side; i++) cells[line * side + i] = (uint8_t)((first + line) * across + i * along);
            cover(planner, cells + line * side, side);
        }
        add_step(planner, STEP_BAND, cells, lines * side, 6 * lines * side)->count = lines;
    }
}

/* With the bands, the boxes find all that the rows and columns would. */
static void add_bands_and_boxes(Planner *planner) {
    const Model *model = &planner->model;
    uint8_t cells[FS_RULES_MAX_SIDE];
    add_bands(planner, model->box_rows, model->side, 1);
    add_bands(planner, model->box_columns, 1, model->side);
    for (int top = 0; top < model->side; top += model->box_rows)
        for (int left = 0; left < model->side; left += model->box_columns) {
            set_list(fs_model_rectangle(model, top, left, model->box_rows, model->box_columns), cells);
            add_house(planner, cells);
        }
}

static void add_uncovered_peers(Planner *planner) {
    uint8_t cells[FS_RULES_MAX_CELLS];
    for (int cell = 0; cell < planner->model.size; cell++) {
        cells[0] = (uint8_t)cell;
        int size = 1 + set_list(set_without(planner->model.peers[cell], planner->covered[cell]), cells + 1);
        if (size > 1) add_step(planner, STEP_PEERS, cells, size, 4 * size);
    }
}

/* Pairs */

static void fill_table(uint8_t table[4][2][16], const unsigned partners[FS_RULES_MAX_SIDE]) {
    for (int k = 0; k < 4; k++)
        for (unsigned subset = 1; subset < 16; subset++) {
            unsigned lowest = partners[4 * k + fs_lowest_index(subset)], rest = fs_without_lowest(subset);
            table[k][0][subset] = (uint8_t)(table[k][0][rest] | lowest);
            table[k][1][subset] = (uint8_t)(table[k][1][rest] | lowest >> 8);
        }
}

/* Most pairs of a puzzle have one of a few relations, and sharing their tables keeps them in the cache. */
static const Relation *relation_for(Planner *planner, const int32_t *supports, int differ) {
    for (int i = 0; i < REMEMBERED_RELATIONS; i++)
        if (planner->relations[i].supports == supports && planner->relations[i].differ == differ)
            return planner->relations[i].relation;
    unsigned forward[FS_RULES_MAX_SIDE] = {0}, backward[FS_RULES_MAX_SIDE] = {0};
    for (int digit = 0; digit < planner->model.side; digit++) {
        forward[digit] = (unsigned)supports[digit] & ~((unsigned)differ << digit);
        for (unsigned rest = forward[digit]; rest; rest = fs_without_lowest(rest))
            backward[fs_lowest_index(rest)] |= 1u << digit;
    }
    Relation *relation = ARENA_NEW(planner->model.arena, Relation, 1);
    fill_table(relation->forward, forward);
    fill_table(relation->backward, backward);
    int slot = planner->relation_count++ % REMEMBERED_RELATIONS;
    planner->relations[slot].supports = supports;
    planner->relations[slot].differ = differ;
    return planner->relations[slot].relation = relation;
}

static void add_pair(Planner *planner, const uint8_t cells[2], const int32_t *supports) {
    int differ = fs_model_all_differ(&planner->model, cells, 2);
    add_step(planner, STEP_PAIR, cells, 2, 40)->relation = relation_for(planner, supports, differ);
    if (differ) cover(planner, cells, 2);
}

/* Sums */

/* The digit that a cell of this weight needs to make the total, as a set. */
static int32_t digit_making(int total, int weight, int side) {
    return total % weight == 0 && total / weight >= 1 && total / weight <= side ? 1 << (total / weight - 1) : 0;
}

/* Appends `chosen` with each set of `size` more digits, up to `largest`, that makes the total. Stops at `room`. */
static int list_sets(int32_t *sets, int room, int32_t chosen, int size, int largest, int total) {
    if (size > largest || total < size * (size + 1) / 2 || total > size * (2 * largest - size + 1) / 2 || !room) return 0;
    if (size == 0) return sets[0] = chosen, 1;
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
    Step *step = add_step(planner, STEP_SUM, cells, sum->size, 40 * (sum->size + count));
    step->count = count;
    step->sum.groups = arena_copy(planner->model.arena, groups, sizeof(SumGroup) * (size_t)count);
    step->sum.total = (uint16_t)total;
    step->sum.mirrored_total = (uint16_t)(17 * all_weights - total);
    step->sum.has_unit_weights = all_weights == sum->size;
}

/* A sum of one or two cells, or of cells that all differ, has a step that is exact, or nearly. */
static void add_sum(Planner *planner, const FsPrimitive *sum) {
    int side = planner->model.side, weight = sum->values[0], is_cage = sum->total % weight == 0;
    if (sum->size == 1) {
        planner->plan->allowed[sum->cells[0]] &= (uint16_t)digit_making(sum->total, weight, side);
        return;
    }
    if (sum->size == 2) {
        int32_t *supports = ARENA_NEW(planner->model.arena, int32_t, side);
        for (int digit = 1; digit <= side; digit++)
            supports[digit - 1] = digit_making(sum->total - weight * digit, sum->values[1], side);
        add_pair(planner, sum->cells, supports);
    }
    for (int i = 1; i < sum->size; i++) is_cage &= sum->values[i] == weight;
    if (is_cage && fs_model_all_differ(&planner->model, sum->cells, sum->size)) {
        int32_t sets[MAX_CAGE_SETS + 1];
        int count = list_sets(sets, MAX_CAGE_SETS + 1, 0, sum->size, side, sum->total / weight);
        if (count == 0) planner->plan->allowed[sum->cells[0]] = 0;
        if (count <= MAX_CAGE_SETS) {
            add_cage(planner, sum->cells, sum->size, sets, count);
            return;
        }
        add_cage(planner, sum->cells, sum->size, NULL, 0);
    }
    if (sum->size > 2) add_bounded_sum(planner, sum);
}

static void add_automaton(Planner *planner, const FsPrimitive *automaton) {
    FsRulePlan *plan = planner->plan;
    Layer *layers = ARENA_NEW(&plan->arena, Layer, automaton->size);
    const int32_t *values = automaton->values;
    int sources = 0, targets = 1;
    for (Layer *layer = layers; layer < layers + automaton->size; layer++) {
        int width = 1, count = *values++;
        for (int i = 0; i < count; i++)
            if (values[3 * i + 1] >= width) width = values[3 * i + 1] + 1;
        *layer = (Layer){values, count, sources, targets, targets + width};
        values += 3 * count;
        sources = targets;
        targets += width;
    }
    Step *step = add_step(planner, STEP_AUTOMATON, automaton->cells, automaton->size, 5 * (int64_t)automaton->count);
    step->automaton.layers = layers;
    step->automaton.memory = plan->memory_size;
    plan->memory_size += automaton->size;
    if (targets > plan->most_states) plan->most_states = targets;
}

static void add_primitive(Planner *planner, const FsPrimitive *primitive, int has_bands) {
    static const int32_t ones[FS_RULES_MAX_SIDE] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    const Model *model = &planner->model;
    const uint8_t *cells = primitive->cells;
    int size = primitive->size;
    if ((primitive->kind == FS_DISTINCT || primitive->kind == FS_CAGE) && set_size(set_of(cells, size)) < size) {
        planner->plan->allowed[cells[0]] = 0; /* it would have to differ from itself */
        return;
    }
    switch (primitive->kind) {
    case FS_DISTINCT:
        if (size < model->side) {
            if (size > 2 && !is_covered(planner, cells, size)) add_cage(planner, cells, size, NULL, 0);
        } else if (!has_bands || !fs_model_is_unit(model, set_of(cells, size))) {
            add_house(planner, cells);
        }
        break;
    case FS_CAGE:
        if (primitive->total) add_sum(planner, &(FsPrimitive){FS_SUM, size, cells, size, ones, primitive->total});
        else add_cage(planner, cells, size, primitive->values, primitive->count);
        break;
    case FS_SUM: add_sum(planner, primitive); break;
    case FS_PAIR: add_pair(planner, cells, primitive->values); break;
    case FS_AUTOMATON: add_automaton(planner, primitive); break;
    case FS_SAME_DIGITS: add_step(planner, STEP_SAME_DIGITS, cells, size, 4 * size); break;
    }
}

static void fill_plan(FsRulePlan *plan) {
    Planner planner = {.plan = plan};
    Model *model = &planner.model;
    fs_model_read(model, plan->rules, &plan->arena);
    if (plan->is_optimized) {
        fs_add_leftovers(model);
        fs_add_implied_sums(model);
    }
    int has_bands = model->box_rows && is_unrolled_side(model->side) && (model->side < 16 || model->box_rows == 4);
    if (has_bands) add_bands_and_boxes(&planner);
    for (int i = 0; i < model->count; i++) add_primitive(&planner, &model->primitives[i], has_bands);
    add_uncovered_peers(&planner);
}

FsRulePlan *fs_rules_new_plan(const FsRules *rules, int optimized) {
    FsRulePlan *volatile plan = malloc(sizeof(FsRulePlan));
    if (!plan) return NULL;
    *plan = (FsRulePlan){.rules = rules, .side = rules->side, .size = rules->side * rules->side, .is_optimized = optimized};
    memcpy(plan->allowed, rules->allowed, sizeof plan->allowed);
    if (setjmp(plan->arena.out_of_memory)) {
        fs_rules_free_plan(plan);
        return NULL;
    }
    fill_plan(plan);
    return plan;
}

void fs_rules_free_plan(FsRulePlan *plan) {
    if (plan) arena_free(&plan->arena);
    free(plan);
}
