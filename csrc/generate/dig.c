/* Removing clues. Two cheap tests decide most removals without a solver: a clue that is a single of the others is
 * spare, and a clue whose removal allows a simple swap of digits is needed. */
#include "bits.h"
#include "generate.h"

enum { ROW, COLUMN, BOX };

void fs_plan_init(FsPlan *plan, int box_rows, int box_columns) {
    int side = box_rows * box_columns, filled[FS_MOST_HOUSES] = {0};
    plan->side = side, plan->size = side * side, plan->box_rows = box_rows, plan->box_columns = box_columns;
    plan->orbit_count = 0, plan->largest_orbit = 1;
    plan->singles = FS_ALL_SINGLES;
    for (int cell = 0; cell < plan->size; cell++) {
        int row = cell / side, column = cell % side;
        int houses[] = {row, side + column, 2 * side + row / box_rows * box_rows + column / box_columns};
        for (int i = 0; i < 3; i++) {
            plan->seats[cell][i].house = (uint8_t)houses[i];
            plan->seats[cell][i].place = (uint8_t)filled[houses[i]];
            plan->house_cells[houses[i]][filled[houses[i]]++] = (uint16_t)cell;
        }
    }
}

void fs_plan_add_orbit(FsPlan *plan, const FsOrbit *orbit) {
    plan->orbits[plan->orbit_count++] = *orbit;
    if (orbit->size > plan->largest_orbit) plan->largest_orbit = orbit->size;
}

/* Turns a clue into a blank, or back. */
static inline void toggle(FsDig *dig, const FsPlan *plan, int cell) {
    dig->puzzle[cell] ^= dig->solution[cell];
    dig->clues += dig->puzzle[cell] ? 1 : -1;
    for (int i = 0; i < 3; i++) {
        dig->given[plan->seats[cell][i].house] ^= 1u << (dig->solution[cell] - 1);
        dig->blank[plan->seats[cell][i].house] ^= 1u << plan->seats[cell][i].place;
    }
}

void fs_dig_start(FsDig *dig, const FsPlan *plan) {
    dig->clues = plan->size;
    dig->kept = dig->next = dig->odd_cells_left = 0;
    for (int house = 0; house < 3 * plan->side; house++) dig->given[house] = (1u << plan->side) - 1, dig->blank[house] = 0;
    for (int cell = 0; cell < plan->size; cell++) {
        for (int i = 0; i < 3; i++)
            dig->cell_with[plan->seats[cell][i].house * plan->side + dig->solution[cell] - 1] = (uint16_t)cell;
        if (dig->puzzle[cell]) continue;
        dig->puzzle[cell] = dig->solution[cell];
        toggle(dig, plan, cell);
    }
    for (int i = 0; i < plan->orbit_count; i++) {
        uint32_t other = fs_random_below(&dig->random, (uint32_t)i + 1);
        dig->order[i] = dig->order[other];
        dig->order[other] = (uint16_t)i;
        dig->odd_cells_left += plan->orbits[i].size % plan->largest_orbit;
    }
}

static inline uint32_t seen_from(const FsDig *dig, const FsPlan *plan, int cell) {
    return dig->given[plan->seats[cell][ROW].house] | dig->given[plan->seats[cell][COLUMN].house] |
           dig->given[plan->seats[cell][BOX].house];
}

static inline uint32_t other_candidates(const FsDig *dig, const FsPlan *plan, int cell) {
    return ((1u << plan->side) - 1) & ~seen_from(dig, plan, cell) & ~(1u << (dig->solution[cell] - 1));
}

static inline int cell_with(const FsDig *dig, const FsPlan *plan, int house, int digit) {
    return dig->cell_with[house * plan->side + digit - 1];
}

static bool is_hidden_single(const FsDig *dig, const FsPlan *plan, int cell, int kind) {
    int house = plan->seats[cell][kind].house;
    uint32_t seen_by_all = 1u << (dig->solution[cell] - 1);
    for (uint32_t others = dig->blank[house] ^ 1u << plan->seats[cell][kind].place; others; others &= others - 1)
        seen_by_all &= seen_from(dig, plan, plan->house_cells[house][fs_lowest_index(others)]);
    return seen_by_all;
}

static bool is_single(const FsDig *dig, const FsPlan *plan, int cell) {
    if (plan->singles != FS_ALL_SINGLES)
        return plan->singles == FS_BOX_SINGLES && is_hidden_single(dig, plan, cell, BOX);
    return !other_candidates(dig, plan, cell) || is_hidden_single(dig, plan, cell, BOX) ||
           is_hidden_single(dig, plan, cell, ROW) || is_hidden_single(dig, plan, cell, COLUMN);
}

/* Whether the digit at `start` can be swapped with the digit `other`: true if every cell that the swap would force
 * to change is blank. */
static bool digits_can_swap(const FsDig *dig, const FsPlan *plan, int start, int other) {
    int sum = dig->solution[start] + other, count = 1;
    uint16_t cells[2 * FS_MOST_DIGITS] = {(uint16_t)start};
    uint32_t rows[2] = {1u << plan->seats[start][ROW].house, 0}; /* the rows already in `cells`, by digit */
    for (int next = 0; next < count; next++) {
        int digit = sum - dig->solution[cells[next]];
        for (int i = 0; i < 3; i++) {
            int cell = cell_with(dig, plan, plan->seats[cells[next]][i].house, digit);
            if (dig->puzzle[cell]) return false;
            uint32_t row = 1u << plan->seats[cell][ROW].house;
            if (!(rows[digit == other] & row)) cells[count++] = (uint16_t)cell;
            rows[digit == other] |= row;
        }
    }
    return true;
}

/* Whether the line through `start` can swap a cycle of blank cells with the parallel line `offset` cells away,
 * which runs through the same boxes. */
static bool lines_can_swap(const FsDig *dig, const FsPlan *plan, int start, int kind, int offset) {
    int cell = start;
    do {
        if (dig->puzzle[cell] || dig->puzzle[cell + offset]) return false;
        cell = cell_with(dig, plan, plan->seats[start][kind].house, dig->solution[cell + offset]);
    } while (cell != start);
    return true;
}

/* Whether a simple swap among the blanks gives a second solution that differs at `cell`. */
static bool can_swap(const FsDig *dig, const FsPlan *plan, int cell) {
    for (uint32_t digits = other_candidates(dig, plan, cell); digits; digits &= digits - 1)
        if (digits_can_swap(dig, plan, cell, fs_lowest_index(digits) + 1)) return true;
    int row = plan->seats[cell][COLUMN].place % plan->box_rows;
    int column = plan->seats[cell][ROW].place % plan->box_columns;
    for (int other = 0; other < plan->box_rows; other++)
        if (other != row && lines_can_swap(dig, plan, cell, ROW, (other - row) * plan->side)) return true;
    for (int other = 0; other < plan->box_columns; other++)
        if (other != column && lines_can_swap(dig, plan, cell, COLUMN, other - column)) return true;
    return false;
}

void fs_dig_flip(FsDig *dig, const FsPlan *plan, const FsOrbit *orbit) {
    for (int i = 0; i < orbit->size; i++) toggle(dig, plan, orbit->cells[i]);
}

void fs_dig_put_back(FsDig *dig, const FsPlan *plan) {
    fs_dig_flip(dig, plan, dig->lifted);
    dig->kept += dig->lifted->size;
}

/* Whether, if this orbit is removed, the remaining orbits can still reach the exact target count. */
static bool leaves_count_in_reach(const FsDig *dig, const FsPlan *plan, const FsOrbit *orbit) {
    int surplus = dig->clues - orbit->size - dig->target;
    return surplus >= 0 && surplus % plan->largest_orbit <= dig->odd_cells_left;
}

bool fs_dig_lift(FsDig *dig, const FsPlan *plan) {
    bool exact = dig->target != FS_ANY_CLUES;
    while (dig->next < plan->orbit_count && !(exact && (dig->clues == dig->target || dig->kept > dig->target))) {
        const FsOrbit *orbit = dig->lifted = &plan->orbits[dig->order[dig->next++]];
        dig->odd_cells_left -= orbit->size % plan->largest_orbit;
        if (exact && !leaves_count_in_reach(dig, plan, orbit)) {
            dig->kept += orbit->size;
            continue;
        }
        bool follows = true, needed = false;
        fs_dig_flip(dig, plan, orbit);
        for (int i = 0; i < orbit->size && follows; i++) follows = is_single(dig, plan, orbit->cells[i]);
        if (follows) continue;
        for (int i = 0; i < orbit->size && !needed; i++) needed = can_swap(dig, plan, orbit->cells[i]);
        if (!needed) return true;
        fs_dig_put_back(dig, plan);
    }
    return false;
}
