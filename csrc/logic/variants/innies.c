/* Finds innies and outies.
 *
 * An *area* is some full houses that share no cell, so its total is known. Subtract the cages that lie wholly inside
 * it, and the rest is the total of its other cells, the *innies*. If cages cover the whole area, subtract the area
 * from them instead, and the rest is the total of their cells outside it, the *outies*.
 */
#include "model.h"

/* The cages and unweighted sums that have a total, leaving out any that overlaps an earlier one. */
typedef struct {
    int count, totals[FS_LOGIC_CELLS];
    CellSet cells[FS_LOGIC_CELLS];
} Cages;

static bool is_plain_total(const FsPrimitive *constraint) {
    for (int i = 0; constraint->kind == FS_SUM && i < constraint->cell_count; i++)
        if (constraint->values[i] != 1) return false;
    return constraint->total > 0;
}

static void choose_cages(const FsLogicModel *model, Cages *cages) {
    CellSet covered = {{0}};
    cages->count = 0;
    for (int i = model->first[FS_CAGE]; i < model->first[FS_PAIR]; i++) {
        CellSet cells = cells_of(&model->constraints[i]);
        if (!is_plain_total(&model->constraints[i]) || !set_is_empty(set_and(cells, covered))) continue;
        covered = set_or(covered, cells);
        cages->cells[cages->count] = cells;
        cages->totals[cages->count++] = model->constraints[i].total;
    }
}

static void add_leftover(FsLogicModel *model, Leftover leftover) {
    int count = set_size(leftover.cells);
    if (count && count <= MAX_LEFTOVER_CELLS) model->leftovers[model->leftover_count++] = leftover;
}

/* Adds the innies and the outies of an area. On entry, `innies` says only which houses make up the area. */
static void add_area(const FsVariantLogic *solver, const Cages *cages, CellSet area, Leftover innies) {
    innies.technique = FS_V_INNIES;
    innies.cells = area;
    innies.total = innies.house_count * solver->side * (solver->side + 1) / 2;
    Leftover outies = innies;
    outies.technique = FS_V_OUTIES;
    outies.cells = (CellSet){{0}};
    outies.total = -innies.total;
    bool holds_a_cage = false;
    for (int i = 0; i < cages->count; i++) {
        if (set_is_empty(set_and(cages->cells[i], area))) continue;
        outies.cells = set_or(outies.cells, cages->cells[i]);
        outies.total += cages->totals[i];
        if (!set_within(cages->cells[i], area)) continue;
        innies.cells = set_without(innies.cells, cages->cells[i]);
        innies.total -= cages->totals[i];
        holds_a_cage = true;
    }
    if (holds_a_cage) add_leftover(solver->model, innies);
    if (!set_within(area, outies.cells)) return;
    outies.cells = set_without(outies.cells, area);
    add_leftover(solver->model, outies);
}

static bool share_a_cage(const Cages *cages, CellSet one, CellSet other) {
    for (int i = 0; i < cages->count; i++)
        if (!set_is_empty(set_and(cages->cells[i], one)) && !set_is_empty(set_and(cages->cells[i], other))) return true;
    return false;
}

/* Lists the leftovers of adjacent rows, of adjacent columns, and of one or two regions. Smaller areas come first. */
static void find_leftovers(const FsVariantLogic *solver) {
    FsLogicModel *model = solver->model;
    Cages cages;
    choose_cages(model, &cages);
    model->leftover_count = 0;
    if (!cages.count) return;
    int side = solver->side, regions = model->first[FS_LINE];
    CellSet houses[3 * MAX_SIDE], runs[3 * MAX_SIDE];
    for (int i = 0; i < regions + 2 * side; i++) runs[i] = houses[i] = cells_of(&model->constraints[i]);
    for (int count = 1; count < side; count++) {
        for (int first = 0; count <= 2 && first < regions; first++)
            for (int last = first + count - 1; last < (count == 1 ? first + 1 : regions); last++)
                if (share_a_cage(&cages, houses[first], houses[last]))
                    add_area(solver, &cages, set_or(houses[first], houses[last]),
                             (Leftover){.first_house = first, .house_count = count, .house_step = last - first});
        for (int first = regions; first < regions + 2 * side; first++) {
            if ((first - regions) % side + count > side) continue;
            runs[first] = set_or(runs[first], houses[first + count - 1]);
            Leftover run = {.first_house = first, .house_count = count, .house_step = 1};
            add_area(solver, &cages, runs[first], run);
        }
    }
}

static bool try_leftover(FsVariantLogic *solver, Leftover *leftover) {
    static const int32_t ONES[MAX_LEFTOVER_CELLS] = {1, 1, 1, 1, 1, 1, 1, 1};
    uint8_t cells[MAX_LEFTOVER_CELLS];
    FsPrimitive sum = {.kind = FS_SUM, .total = leftover->total, .cells = cells, .values = ONES};
    uint32_t candidates = 0;
    EACH_CELL(cell, leftover->cells) {
        cells[sum.cell_count++] = (uint8_t)cell;
        candidates += solver->candidates[cell];
    }
    if (candidates == leftover->last_failure) return false;
    CellSet blanks = set_and(leftover->cells, solver->open);
    int count = set_size(blanks);
    Technique *find = count == 1 ? fs_v_last_cell : count <= MAX_TRIED_CELLS ? fs_v_propagate : fs_v_long_sum;
    if (find(solver, &sum, 1)) return true;
    leftover->last_failure = candidates;
    return false;
}

bool fs_v_leftover(FsVariantLogic *solver, const FsPrimitive *none FS_UNUSED, int size) {
    FsLogicModel *model = solver->model;
    if (model->leftover_count < 0) find_leftovers(solver);
    for (Leftover *leftover = model->leftovers; leftover < model->leftovers + model->leftover_count; leftover++) {
        int blanks = set_size(set_and(leftover->cells, solver->open));
        if (!blanks || blanks > size || !try_leftover(solver, leftover)) continue;
        FsVariantStep *step = &solver->step;
        step->technique = leftover->technique;
        step->constraint = leftover->first_house;
        step->house_count = leftover->house_count;
        step->house_step = leftover->house_step;
        step->total = leftover->total;
        return true;
    }
    return false;
}
