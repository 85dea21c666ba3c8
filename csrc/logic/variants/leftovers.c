/* Innies and outies. Some full houses that share no cell have a known total. Take away the cages within them, and
 * the rest is the total of the *innies*. If every innie is in a cage, what those cages have over is the total of
 * their cells outside, the *outies*. */
#include "model.h"

/* Cages with totals, no two of which overlap. */
typedef struct {
    int count, totals[FS_GENERAL_CELLS];
    FsCellSet cells[FS_GENERAL_CELLS];
} Cages;

static bool is_plain_total(const FsConstraint *constraint) {
    for (int i = 0; constraint->kind == FS_SUM && i < constraint->cell_count; i++)
        if (constraint->values[i] != 1) return false;
    return constraint->total > 0;
}

static void choose_cages(const FsGeneralModel *model, Cages *cages) {
    FsCellSet covered = {{0}};
    cages->count = 0;
    for (int i = model->first[FS_CAGE]; i < model->first[FS_PAIR]; i++) {
        FsCellSet cells = cells_of(&model->constraints[i]);
        if (!is_plain_total(&model->constraints[i]) || !is_empty(both(cells, covered))) continue;
        covered = either(covered, cells);
        cages->cells[cages->count] = cells;
        cages->totals[cages->count++] = model->constraints[i].total;
    }
}

static void add_leftover(FsGeneralModel *model, Leftover leftover) {
    int count = count_cells(leftover.cells);
    if (count && count <= MAX_LEFTOVER_CELLS) model->leftovers[model->leftover_count++] = leftover;
}

/* `area` is the cells of the houses that `innies` names. */
static void add_area(const FsGeneral *solver, const Cages *cages, FsCellSet area, Leftover innies) {
    innies.technique = FS_G_INNIES;
    innies.cells = area;
    innies.total = innies.house_count * solver->side * (solver->side + 1) / 2;
    Leftover outies = innies;
    outies.technique = FS_G_OUTIES;
    outies.cells = (FsCellSet){{0}};
    outies.total = -innies.total;
    bool holds_a_cage = false;
    for (int i = 0; i < cages->count; i++) {
        if (is_empty(both(cages->cells[i], area))) continue;
        outies.cells = either(outies.cells, cages->cells[i]);
        outies.total += cages->totals[i];
        if (!is_empty(except(cages->cells[i], area))) continue;
        innies.cells = except(innies.cells, cages->cells[i]);
        innies.total -= cages->totals[i];
        holds_a_cage = true;
    }
    if (holds_a_cage) add_leftover(solver->model, innies);
    if (!is_empty(except(area, outies.cells))) return;
    outies.cells = except(outies.cells, area);
    add_leftover(solver->model, outies);
}

static bool share_a_cage(const Cages *cages, FsCellSet one, FsCellSet other) {
    for (int i = 0; i < cages->count; i++)
        if (!is_empty(both(cages->cells[i], one)) && !is_empty(both(cages->cells[i], other))) return true;
    return false;
}

/* The areas are runs of rows, runs of columns, and one or two regions. The smaller come first. */
static void find_leftovers(const FsGeneral *solver) {
    FsGeneralModel *model = solver->model;
    Cages cages;
    choose_cages(model, &cages);
    model->leftover_count = 0;
    if (!cages.count) return;
    int side = solver->side, regions = model->first[FS_LINE];
    FsCellSet houses[3 * MAX_SIDE], runs[3 * MAX_SIDE];
    for (int i = 0; i < regions + 2 * side; i++) runs[i] = houses[i] = cells_of(&model->constraints[i]);
    for (int count = 1; count < side; count++) {
        for (int first = 0; count <= 2 && first < regions; first++)
            for (int last = first + count - 1; last < (count == 1 ? first + 1 : regions); last++)
                if (share_a_cage(&cages, houses[first], houses[last]))
                    add_area(solver, &cages, either(houses[first], houses[last]),
                             (Leftover){.first_house = first, .house_count = count, .house_step = last - first});
        for (int first = regions; first < regions + 2 * side; first++) {
            if ((first - regions) % side + count > side) continue;
            runs[first] = either(runs[first], houses[first + count - 1]);
            Leftover run = {.first_house = first, .house_count = count, .house_step = 1};
            add_area(solver, &cages, runs[first], run);
        }
    }
}

static bool try_leftover(FsGeneral *solver, Leftover *leftover) {
    static const int32_t ONES[MAX_LEFTOVER_CELLS] = {1, 1, 1, 1, 1, 1, 1, 1};
    uint8_t cells[MAX_LEFTOVER_CELLS];
    FsConstraint sum = {.kind = FS_SUM, .total = leftover->total, .cells = cells, .values = ONES};
    uint32_t marks = 0;
    EACH_CELL(cell, leftover->cells) {
        cells[sum.cell_count++] = (uint8_t)cell;
        marks += solver->marks[cell];
    }
    if (marks == leftover->fruitless) return false;
    FsCellSet blanks = both(leftover->cells, solver->open);
    bool is_last = count_cells(blanks) == 1;
    if (is_last ? fs_g_last_cell(solver, &sum, 1) : fs_g_narrow(solver, &sum, 1)) return true;
    leftover->fruitless = marks;
    return false;
}

bool fs_g_leftover(FsGeneral *solver, const FsConstraint *none, int size) {
    (void)none;
    FsGeneralModel *model = solver->model;
    if (model->leftover_count < 0) find_leftovers(solver);
    for (Leftover *leftover = model->leftovers; leftover < model->leftovers + model->leftover_count; leftover++) {
        int blanks = count_cells(both(leftover->cells, solver->open));
        if (!blanks || blanks > size || !try_leftover(solver, leftover)) continue;
        FsGeneralStep *step = &solver->step;
        step->technique = leftover->technique;
        step->constraint = leftover->first_house;
        step->house_count = leftover->house_count;
        step->house_step = leftover->house_step;
        step->total = leftover->total;
        return true;
    }
    return false;
}
