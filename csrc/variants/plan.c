/* Turns primitives into steps. */
#include "planner.h"

enum { MAX_OVERLAPS = 24 };

Step *fs_plan_step(Planner *planner, StepKind kind, const uint8_t *cells, int size, int64_t cost) {
    FsRulePlan *plan = planner->plan;
    plan->steps = arena_grow(&plan->arena, plan->steps, plan->step_count, sizeof(Step));
    plan->sweep_cost += cost;
    Step *step = &plan->steps[plan->step_count++];
    *step = (Step){.kind = kind, .size = size, .cells = arena_copy(&plan->arena, cells, (size_t)size)};
    return step;
}

void fs_plan_cover(Planner *planner, const uint8_t *cells, int size) {
    CellSet set = set_of(cells, size);
    for (int i = 0; i < size; i++) planner->covered[cells[i]] = set_or(planner->covered[cells[i]], set);
}

static int is_covered(const Planner *planner, const uint8_t *cells, int size) {
    CellSet set = set_of(cells, size);
    for (int i = 0; i < size; i++)
        if (!set_within(set, planner->covered[cells[i]])) return 0;
    return 1;
}

/* Cages */

static Overlap overlap_of(CellSet cage, CellSet seen, CellSet outside, int is_house) {
    Overlap overlap = {.is_house = (uint8_t)is_house};
    overlap.outside_count = (uint8_t)set_list(outside, overlap.outside);
    overlap.beyond_count = (uint8_t)set_list(set_without(cage, seen), overlap.beyond);
    return overlap;
}

static int list_houses_crossed(const Model *model, CellSet cage, Overlap *overlaps) {
    int count = 0;
    for (const CellSet *house = model->houses; house < model->houses + model->house_count; house++)
        if (count < MAX_OVERLAPS && set_size(set_and(cage, *house)) >= 2)
            overlaps[count++] = overlap_of(cage, *house, set_without(*house, cage), 1);
    return count;
}

/* The cells that see half of the cage or more, but not through one house. */
static int list_onlookers(const Model *model, CellSet cage, Overlap *overlaps, int room) {
    int count = 0, size = set_size(cage);
    for (int cell = 0; cell < model->size && count < room; cell++) {
        CellSet seen = set_and(model->peers[cell], cage), onlooker = {{0}};
        set_add(&onlooker, cell);
        if (set_has(&cage, cell) || 2 * set_size(seen) < size || set_size(seen) < 2) continue;
        if (!fs_model_shares_house(model, set_or(seen, onlooker)))
            overlaps[count++] = overlap_of(cage, seen, onlooker, 0);
    }
    return count;
}

void fs_plan_cage(Planner *planner, const uint8_t *cells, int size, const int32_t *sets, int count) {
    const Model *model = &planner->model;
    Overlap overlaps[MAX_OVERLAPS];
    CellSet cage = set_of(cells, size);
    int overlap_count = count ? list_houses_crossed(model, cage, overlaps) : 0;
    if (count && planner->plan->effort == FOR_A_HARD_PUZZLE)
        overlap_count += list_onlookers(model, cage, overlaps + overlap_count, MAX_OVERLAPS - overlap_count);
    int64_t cost = 20 * size + 30 * overlap_count + (6 + 2 * size) * (int64_t)count;
    Step *step = fs_plan_step(planner, STEP_CAGE, cells, size, cost);
    step->count = count;
    step->cage.sets = count ? arena_copy(model->arena, sets, sizeof(int32_t) * (size_t)count) : NULL;
    step->cage.overlaps = arena_copy(model->arena, overlaps, sizeof(Overlap) * (size_t)overlap_count);
    step->cage.overlap_count = overlap_count;
    fs_plan_cover(planner, cells, size);
}

/* Houses and peers */

static void add_house(Planner *planner, const uint8_t *cells) {
    int side = planner->model.side;
    if (is_unrolled_side(side)) fs_plan_step(planner, STEP_HOUSE, cells, side, 16 * side);
    else fs_plan_cage(planner, cells, side, NULL, 0);
    fs_plan_cover(planner, cells, side);
}

/* Lines are `across` cells apart, and a line's cells are `along` apart. */
static void add_bands(Planner *planner, int lines, int across, int along) {
    int side = planner->model.side;
    uint8_t cells[FS_RULES_MAX_CELLS];
    for (int first = 0; first < side; first += lines) {
        for (int line = 0; line < lines; line++) {
            for (int i = 0; i < side; i++) cells[line * side + i] = (uint8_t)((first + line) * across + i * along);
            fs_plan_cover(planner, cells + line * side, side);
        }
        fs_plan_step(planner, STEP_BAND, cells, lines * side, 6 * lines * side)->count = lines;
    }
}

static void add_uncovered_peers(Planner *planner) {
    uint8_t cells[FS_RULES_MAX_CELLS];
    for (int cell = 0; cell < planner->model.size; cell++) {
        cells[0] = (uint8_t)cell;
        int size = 1 + set_list(set_without(planner->model.peers[cell], planner->covered[cell]), cells + 1);
        if (size > 1) fs_plan_step(planner, STEP_PEERS, cells, size, 4 * size);
    }
}

static int is_line(const uint8_t *cells, int side) {
    int in_row = 1, in_column = 1;
    for (int i = 1; i < side; i++) {
        in_row &= cells[i] / side == cells[0] / side;
        in_column &= cells[i] % side == cells[0] % side;
    }
    return in_row || in_column;
}

/* The whole plan */

static void add_primitive(Planner *planner, const FsPrimitive *primitive, int skips_lines) {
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
            if (size > 2 && !is_covered(planner, cells, size)) fs_plan_cage(planner, cells, size, NULL, 0);
        } else if (!skips_lines || !is_line(cells, size)) {
            add_house(planner, cells);
        }
        break;
    case FS_CAGE:
        if (primitive->total) fs_plan_sum(planner, &(FsPrimitive){FS_SUM, size, cells, size, ones, primitive->total});
        else fs_plan_cage(planner, cells, size, primitive->values, primitive->count);
        break;
    case FS_SUM: fs_plan_sum(planner, primitive); break;
    case FS_PAIR: fs_plan_pair(planner, cells, primitive->values); break;
    case FS_AUTOMATON: fs_plan_automaton(planner, primitive); break;
    case FS_SAME_COUNTS:
    case FS_SELF_COUNT: fs_plan_tally(planner, primitive); break;
    case FS_SAME_DIGITS: fs_plan_step(planner, STEP_SAME_DIGITS, cells, size, 4 * size); break;
    }
}

static void add_both_bands(Planner *planner) {
    add_bands(planner, planner->model.box_rows, planner->model.side, 1);
    add_bands(planner, planner->model.box_columns, 1, planner->model.side);
}

/* The bands and boxes find all that the rows and columns would. But a band is too large to blame for a dead end,
 * so a hard puzzle keeps its rows and columns, and tries them first. */
static void fill_plan(FsRulePlan *plan) {
    Planner planner = {.plan = plan};
    Model *model = &planner.model;
    fs_model_read(model, plan->rules, &plan->arena);
    int has_bands = model->box_rows && has_unrolled_bands(model->box_rows, model->box_columns);
    int skips_lines = has_bands && plan->effort != FOR_A_HARD_PUZZLE;
    if (plan->effort != PLAIN) {
        fs_add_leftovers(model, has_bands);
        fs_add_implied_sums(model);
    }
    if (skips_lines) add_both_bands(&planner);
    for (int i = 0; i < model->count; i++) add_primitive(&planner, &model->primitives[i], skips_lines);
    if (has_bands && !skips_lines) add_both_bands(&planner);
    add_uncovered_peers(&planner);
    if (plan->effort == FOR_A_HARD_PUZZLE) fs_plan_alike_digits(&planner);

    plan->houses = ARENA_NEW(&plan->arena, House, model->house_count);
    for (; plan->house_count < model->house_count; plan->house_count++)
        set_list(model->houses[plan->house_count], plan->houses[plan->house_count].cells);
}

FsRulePlan *fs_plan_with_effort(const FsRules *rules, Effort effort) {
    FsRulePlan *volatile plan = malloc(sizeof(FsRulePlan));
    if (!plan) return NULL;
    *plan = (FsRulePlan){.rules = rules, .side = rules->side, .size = rules->side * rules->side, .effort = effort};
    memcpy(plan->allowed, rules->allowed, sizeof plan->allowed);
    plan->is_digit_blind = 1;
    for (int i = 0; i < rules->count; i++) plan->is_digit_blind &= rules->primitives[i].kind == FS_DISTINCT;
    if (setjmp(plan->arena.out_of_memory)) {
        fs_rules_free_plan(plan);
        return NULL;
    }
    fill_plan(plan);
    return plan;
}

FsRulePlan *fs_rules_new_plan(const FsRules *rules) { return fs_plan_with_effort(rules, PLAIN); }

void fs_rules_free_plan(FsRulePlan *plan) {
    if (plan) arena_free(&plan->arena);
    free(plan);
}
