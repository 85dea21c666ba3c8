/* Singles, intersections and subsets, over any houses. */
#include "model.h"

static const FsCellSet NO_CELLS;

/* The digits that the blanks of a house may hold, and those that two or more of them may. */
typedef struct { unsigned once, twice; int blanks; } Tally;

static inline Tally tally(const FsGeneral *solver, const FsConstraint *house) {
    Tally seen = {0, 0, 0};
    for (int i = 0; i < house->cell_count; i++) {
        bool is_blank = !solver->digits[house->cells[i]];
        unsigned marks = solver->marks[house->cells[i]] * is_blank;
        seen.twice |= seen.once & marks;
        seen.once |= marks;
        seen.blanks += is_blank;
    }
    return seen;
}

static bool place_hidden(FsGeneral *solver, const FsConstraint *house, Tally seen) {
    unsigned bit = fs_lowest_bit(seen.once & ~seen.twice);
    for (int i = 0; bit && i < house->cell_count; i++) {
        int cell = house->cells[i];
        if (!solver->digits[cell] && solver->marks[cell] & bit) return placed_by(solver, NO_CELLS, cell, bit);
    }
    return false;
}

bool fs_g_full_house(FsGeneral *solver, const FsConstraint *house, int size) {
    Tally seen = tally(solver, house);
    return seen.blanks == size && place_hidden(solver, house, seen);
}

bool fs_g_hidden_single(FsGeneral *solver, const FsConstraint *house, int size) {
    (void)size;
    return place_hidden(solver, house, tally(solver, house));
}

bool fs_g_naked_single(FsGeneral *solver, const FsConstraint *none, int size) {
    (void)none, (void)size;
    EACH_CELL(cell, solver->lone) return placed_by(solver, NO_CELLS, cell, solver->marks[cell]);
    return false;
}

bool fs_g_point(FsGeneral *solver, const FsConstraint *house, unsigned digits) {
    for (digits &= tally(solver, house).once; digits; digits = fs_without_lowest(digits)) {
        unsigned bit = fs_lowest_bit(digits);
        FsCellSet places = NO_CELLS, victims = solver->open;
        for (int i = 0; i < house->cell_count; i++) {
            if (!(solver->marks[house->cells[i]] & bit)) continue;
            add_cell(&places, house->cells[i]);
            victims = both(victims, solver->model->peers[house->cells[i]]);
        }
        EACH_CELL(victim, victims) remove_digits(solver, victim, bit);
        if (solver->step.removal_count) return removed_by(solver, places, bit);
    }
    return false;
}

bool fs_g_intersection(FsGeneral *solver, const FsConstraint *house, int size) {
    (void)size;
    return fs_g_point(solver, house, ~0u);
}

/* If `size` rows of this table have only that many options between them, the other rows lose those options. A row
 * is a cell and its digits for a naked set, and a digit and its places for a hidden one. */
typedef struct {
    int size, row_count;
    unsigned rows[MAX_SIDE];
    unsigned chosen, taken;
} Table;

static bool find_set(Table *table, int from, unsigned chosen, unsigned taken, int missing) {
    if (!missing) {
        table->chosen = chosen, table->taken = taken;
        for (int row = 0; row < table->row_count; row++)
            if (!(chosen >> row & 1) && table->rows[row] & taken) return true;
        return false;
    }
    for (int row = from; row <= table->row_count - missing; row++) {
        unsigned wider = taken | table->rows[row];
        if (table->rows[row] && fs_count_bits(wider) <= table->size &&
            find_set(table, row + 1, chosen | 1u << row, wider, missing - 1))
            return true;
    }
    return false;
}

static FsCellSet cells_at(const FsConstraint *house, unsigned places) {
    FsCellSet cells = NO_CELLS;
    for (; places; places = fs_without_lowest(places)) add_cell(&cells, house->cells[fs_lowest_index(places)]);
    return cells;
}

bool fs_g_naked_set(FsGeneral *solver, const FsConstraint *house, int size) {
    Table table = {.size = size, .row_count = house->cell_count};
    for (int i = 0; i < house->cell_count; i++)
        if (!solver->digits[house->cells[i]]) table.rows[i] = solver->marks[house->cells[i]];
    if (!find_set(&table, 0, 0, 0, size)) return false;
    FsCellSet set = cells_at(house, table.chosen);
    EACH_CELL(cell, except(cells_of(house), set)) remove_digits(solver, cell, table.taken);
    return removed_by(solver, set, table.taken);
}

bool fs_g_hidden_set(FsGeneral *solver, const FsConstraint *house, int size) {
    Table table = {.size = size, .row_count = solver->side};
    for (int i = 0; i < house->cell_count; i++) {
        unsigned marks = solver->digits[house->cells[i]] ? 0 : solver->marks[house->cells[i]];
        for (; marks; marks = fs_without_lowest(marks)) table.rows[fs_lowest_index(marks)] |= 1u << i;
    }
    if (!find_set(&table, 0, 0, 0, size)) return false;
    FsCellSet set = cells_at(house, table.taken);
    EACH_CELL(cell, set) remove_digits(solver, cell, ~table.chosen);
    return removed_by(solver, set, table.chosen);
}
