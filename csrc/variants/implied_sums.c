/* The rule of 45: an area made of houses has a known total. Taking from it the sums that lie mostly inside leaves
 * a sum of a few cells: innies, which count up, and outies, which count down. */
#include "model.h"

enum {
    MAX_KNOWN = 256,
    MAX_IMPLIED = 128,
    /* Longer sums cost more than they find, unless they are tight. */
    MOST_ON_ONE_SIDE = 6,
    MOST_ON_BOTH_SIDES = 5,
    MOST_REGIONS = 3, /* in an area */
    MERGE_SEEDS = 3,
    MOST_MERGED = 5
};

/* The cells of `plus` total `total` more than those of `minus`. */
typedef struct {
    CellSet plus, minus;
    int total;
} Equation;

typedef struct {
    Model *model;
    Equation known[MAX_KNOWN + MAX_IMPLIED]; /* the puzzle's own, and then the implied ones */
    int own_count, count;
    CellSet covered; /* by its own */
} Deriver;

static Equation negated(Equation e) { return (Equation){e.minus, e.plus, -e.total}; }
static int size_of(const Equation *e) { return set_size(set_or(e->plus, e->minus)); }

/* Subtracts b from a, unless that would give a cell a weight of two. */
static int subtract(Equation *a, const Equation *b) {
    if (!set_is_empty(set_or(set_and(a->plus, b->minus), set_and(a->minus, b->plus)))) return 0;
    CellSet plus = set_or(a->plus, b->minus), minus = set_or(a->minus, b->plus);
    *a = (Equation){set_without(plus, minus), set_without(minus, plus), a->total - b->total};
    return 1;
}

static void read_equations(Deriver *deriver) {
    const Model *model = deriver->model;
    for (int p = 0; p < model->count && deriver->count < MAX_KNOWN; p++) {
        const FsPrimitive *primitive = &model->primitives[p];
        if (primitive->kind != FS_SUM && !(primitive->kind == FS_CAGE && primitive->total)) continue;
        Equation equation = {.total = primitive->total};
        for (int i = 0; i < primitive->size; i++) {
            int weight = primitive->kind == FS_SUM ? primitive->values[i] : 1;
            if (abs(weight) == 1) set_add(weight > 0 ? &equation.plus : &equation.minus, primitive->cells[i]);
        }
        if (size_of(&equation) == primitive->size) deriver->known[deriver->count++] = equation;
    }
    deriver->own_count = deriver->count;
    for (const Equation *e = deriver->known; e < deriver->known + deriver->count; e++)
        deriver->covered = set_or(deriver->covered, set_or(e->plus, e->minus));
}

static int all_differ(const Model *model, CellSet set) {
    uint8_t cells[FS_RULES_MAX_CELLS];
    return fs_model_all_differ(model, cells, set_list(set, cells));
}

/* The total as it is, or with each digit counted from the top. */
static int total_from(const Model *model, const Equation *e, int top) {
    return top ? (model->side + 1) * size_of(e) - e->total : e->total;
}

/* How far the total is above the least that the houses allow. */
static int slack_of(const Model *model, const Equation *e, int top) {
    int slack = total_from(model, e, top), most = 2;
    CellSet rest = e->plus;
    while (most > 1) {
        const CellSet *fullest = NULL;
        most = 0;
        for (const CellSet *house = model->houses; house < model->houses + model->house_count; house++) {
            int shared = set_size(set_and(rest, *house));
            if (shared > most) most = shared, fullest = house;
        }
        if (fullest) rest = set_without(rest, *fullest);
        slack -= most * (most + 1) / 2;
    }
    return slack - set_size(rest);
}

/* Whether its digits average under three quarters of the usual. */
static int is_extreme(const Model *model, const Equation *e, int top) {
    return set_is_empty(e->minus) && 8 * total_from(model, e, top) <= 3 * (model->side + 1) * size_of(e);
}

static int is_tight(const Model *model, const Equation *e, int top) {
    return is_extreme(model, e, top) && slack_of(model, e, top) < model->side;
}

static int is_worth_keeping(const Model *model, const Equation *e) {
    int size = size_of(e), is_one_sided = set_is_empty(e->minus) || set_is_empty(e->plus);
    if (size == 0) return 0;
    if (is_one_sided && size < model->side && all_differ(model, set_or(e->plus, e->minus))) return 1;
    if (size <= (is_one_sided ? MOST_ON_ONE_SIDE : MOST_ON_BOTH_SIDES)) return 1;
    Equation positive = set_is_empty(e->plus) ? negated(*e) : *e;
    return size <= 2 * model->side && (is_tight(model, &positive, 0) || is_tight(model, &positive, 1));
}

static void keep(Deriver *deriver, Equation e) {
    if (deriver->count == deriver->own_count + MAX_IMPLIED) return;
    for (const Equation *other = deriver->known; other < deriver->known + deriver->count; other++) {
        if (e.total == other->total && set_equal(e.plus, other->plus) && set_equal(e.minus, other->minus)) return;
        if (e.total == -other->total && set_equal(e.plus, other->minus) && set_equal(e.minus, other->plus)) return;
    }
    deriver->known[deriver->count++] = e;

    uint8_t cells[FS_RULES_MAX_CELLS];
    int32_t weights[FS_RULES_MAX_CELLS];
    int size = set_list(set_or(e.plus, e.minus), cells);
    for (int i = 0; i < size; i++) weights[i] = set_has(&e.plus, cells[i]) ? 1 : -1;
    fs_model_add(deriver->model, (FsPrimitive){FS_SUM, size, cells, size, weights, e.total});
}

typedef enum { WHOLLY_INSIDE, MOSTLY_INSIDE, PARTLY_INSIDE } Reach;

static Equation reduced(const Deriver *deriver, Equation area, Reach reach) {
    for (int i = 0; i < deriver->own_count; i++) {
        const Equation *own = &deriver->known[i];
        if (set_is_empty(set_and(set_or(own->plus, own->minus), area.plus))) continue;
        Equation e = set_is_empty(set_and(own->plus, area.plus)) ? negated(*own) : *own;
        if (set_within(e.plus, area.plus) && set_within(e.minus, area.minus)) {
            subtract(&area, &e);
            continue;
        }
        if (reach == WHOLLY_INSIDE) continue;
        int size = size_of(&e), shared = set_size(set_or(set_and(e.plus, area.plus), set_and(e.minus, area.minus)));
        if (reach == PARTLY_INSIDE || 2 * shared > size) subtract(&area, &e);
    }
    return area;
}

static void derive_from(Deriver *deriver, CellSet cells) {
    int side = deriver->model->side;
    if (set_size(set_without(cells, deriver->covered)) >= side) return; /* those would all be innies */
    Equation area = {.plus = cells, .total = set_size(cells) * (side + 1) / 2};
    for (Reach reach = WHOLLY_INSIDE; reach <= PARTLY_INSIDE; reach++) {
        Equation rest = reduced(deriver, area, reach);
        if (is_worth_keeping(deriver->model, &rest)) keep(deriver, rest);
    }
}

static void derive_from_runs(Deriver *deriver, int of_rows) {
    const Model *model = deriver->model;
    int side = model->side;
    for (int first = 0; first < side; first++) {
        CellSet run = {{0}};
        for (int last = first; last < side; last++) {
            CellSet line = of_rows ? fs_model_rectangle(model, last, 0, 1, side)
                                   : fs_model_rectangle(model, 0, last, side, 1);
            if (!fs_model_has_house(model, line)) break;
            run = set_or(run, line);
            if (last > first) derive_from(deriver, run);
        }
    }
}

/* Each union of `area` with up to `more` of the regions that it does not overlap. */
static void derive_from_regions(Deriver *deriver, CellSet area, const CellSet *regions, int count, int more) {
    for (int i = 0; i < count && more > 0; i++) {
        if (!set_is_empty(set_and(area, regions[i]))) continue;
        derive_from(deriver, set_or(area, regions[i]));
        derive_from_regions(deriver, set_or(area, regions[i]), regions + i + 1, count - i - 1, more - 1);
    }
}

/* Low sums that share houses compete for the low digits, so their total can be tighter than any of them. */

/* How many pairs of peers have a cell in each. */
static int links_between(const Model *model, CellSet a, CellSet b) {
    uint8_t cells[FS_RULES_MAX_CELLS];
    int links = 0;
    for (int i = set_list(a, cells) - 1; i >= 0; i--) links += set_size(set_and(model->peers[cells[i]], b));
    return links;
}

/* Adds to the seed, again and again, the sum that is most entwined with it, and keeps the tightest result. */
static void merge_from(Deriver *deriver, Equation merged, const Equation *const *sums, int count, int top) {
    const Model *model = deriver->model;
    Equation tightest = {.total = 0};
    int least_slack = model->side;
    for (int parts = 2; parts <= MOST_MERGED; parts++) {
        const Equation *next = NULL;
        for (int i = 0, most = 0; i < count; i++) {
            if (!set_is_empty(set_and(merged.plus, sums[i]->plus))) continue;
            int links = links_between(model, sums[i]->plus, merged.plus);
            if (links > most) most = links, next = sums[i];
        }
        if (!next) break;
        merged = (Equation){.plus = set_or(merged.plus, next->plus), .total = merged.total + next->total};
        int slack = slack_of(model, &merged, top);
        if (slack < least_slack) least_slack = slack, tightest = merged;
    }
    if (size_of(&tightest) >= model->side) keep(deriver, tightest);
}

static void merge_extreme_sums(Deriver *deriver, int top) {
    const Model *model = deriver->model;
    const Equation *sums[MAX_KNOWN]; /* the largest first */
    int count = 0;
    for (const Equation *e = deriver->known; e < deriver->known + deriver->own_count; e++) {
        int size = size_of(e), place = count;
        if (size < 3 || !is_extreme(model, e, top)) continue;
        for (count++; place > 0 && size_of(sums[place - 1]) < size; place--) sums[place] = sums[place - 1];
        sums[place] = e;
    }
    for (int i = 0; i < count && i < MERGE_SEEDS; i++) merge_from(deriver, *sums[i], sums, count, top);
}

void fs_add_implied_sums(Model *model) {
    Deriver *deriver = ARENA_NEW(model->arena, Deriver, 1);
    deriver->model = model;
    read_equations(deriver);
    if (!deriver->count) return;
    for (int i = 0; i < model->house_count; i++) derive_from(deriver, model->houses[i]);
    merge_extreme_sums(deriver, 0);
    merge_extreme_sums(deriver, 1);
    derive_from_runs(deriver, 1);
    derive_from_runs(deriver, 0);
    int regions = model->house_count - 2 * model->side;
    if (regions > model->side) regions = model->side;
    derive_from_regions(deriver, (CellSet){{0}}, model->houses + 2 * model->side, regions, MOST_REGIONS);
}
