/* Naked sets, hidden sets and fish are one idea. Lay nine groups side by side: if n of them have only n
 * options between them, the other groups lose those options.
 *
 *                   the nine groups         their options
 *     naked set     the cells of a unit     digits
 *     hidden set    the digits of a unit    places
 *     fish          one digit's rows        columns (or the reverse)
 */
#include "techniques.h"

typedef struct {
    int size;
    bool direct; /* wanted only if it leaves another group with one option */
    uint16_t groups[9], options[9];
    unsigned chosen, taken; /* once found: the n groups, and their n options */
    int freed;              /* and, if direct, the group left with one */
} Table;

static bool is_useful(Table *table, unsigned chosen, unsigned taken) {
    EACH_BIT(other, 0x1ff & ~chosen) {
        unsigned options = table->options[other];
        if (!(options & taken) || (table->direct && !has_one(options & ~taken))) continue;
        table->chosen = chosen, table->taken = taken, table->freed = (int)other;
        return true;
    }
    return false;
}

static bool extend(Table *table, unsigned eligible, unsigned chosen, unsigned taken, int missing) {
    for (; size_of(eligible) >= missing; eligible = fs_without_lowest(eligible)) {
        unsigned with = chosen | fs_lowest_bit(eligible), wider = taken | table->options[fs_lowest_index(eligible)];
        if (size_of(wider) > table->size) continue;
        if (missing == 1 ? is_useful(table, with, wider)
                         : extend(table, fs_without_lowest(eligible), with, wider, missing - 1))
            return true;
    }
    return false;
}

static bool search(const FsBoard *board, Table *table) {
    unsigned eligible = 0;
    int open = 0;
    FS_UNROLLED(i, 9) {
        unsigned options = table->options[i] = board->options[table->groups[i]];
        open += options != 0;
        eligible |= (unsigned)((unsigned)(size_of(options) - 2) <= (unsigned)(table->size - 2)) << i;
    }
    /* Over half of the open groups make a set only if the rest make a smaller one, seen from the other side. */
    if (!table->direct && open < 2 * table->size) return false;
    return extend(table, eligible, 0, 0, table->size);
}

static bool search_spaced(const FsBoard *board, Table *table, int first_group, int stride) {
    FS_UNROLLED(i, 9) table->groups[i] = (uint16_t)(first_group + stride * i);
    return search(board, table);
}

static void eliminate_from_others(FsSolver *solver, const Table *table) {
    EACH_BIT(other, 0x1ff & ~table->chosen) eliminate(solver, table->groups[other], table->taken);
}

static FsStep *describe_set(FsSolver *solver, FsTechnique technique, int score, int unit, unsigned places,
                            unsigned digits) {
    FsStep *step = begin_step(solver, technique, score);
    step->units = 1u << unit;
    step->digits = digits;
    add_cells_at(step, unit, places);
    return step;
}

bool fs_find_naked_set(FsSolver *solver, int size) {
    static const int SCORES[] = {[2] = 30, 36, 50};
    Table table = {.size = size};
    for (int unit = 0; unit < UNITS; unit++) {
        if (solver->board.blanks_in[unit] < 2 * size) continue;
        FS_UNROLLED(i, 9) table.groups[i] = (uint16_t)(FS_CELL_GROUPS + fs_unit_cells[unit][i]);
        if (!search(&solver->board, &table)) continue;
        describe_set(solver, FS_NAKED_SET, SCORES[size], unit, table.chosen, table.taken);
        eliminate_from_others(solver, &table);
        return true;
    }
    return false;
}

bool fs_find_hidden_set(FsSolver *solver, int size) {
    static const int SCORES[] = {[2] = 34, 40, 54};
    Table table = {.size = size};
    for (int unit = 0; unit < UNITS; unit++) {
        if (solver->board.blanks_in[unit] <= 2 * size || !search_spaced(&solver->board, &table, 9 * unit, 1))
            continue;
        describe_set(solver, FS_HIDDEN_SET, SCORES[size], unit, table.taken, table.chosen);
        eliminate_from_others(solver, &table);
        return true;
    }
    return false;
}

bool fs_find_direct_hidden_set(FsSolver *solver, int size) {
    static const int SCORES[] = {[2] = 20, 25};
    Table table = {.size = size, .direct = true};
    for (int unit = 0; unit < UNITS; unit++) {
        if (solver->board.blanks_in[unit] <= size || !search_spaced(&solver->board, &table, 9 * unit, 1)) continue;
        FsStep *step = describe_set(solver, FS_DIRECT_HIDDEN_SET, SCORES[size], unit, table.taken, table.chosen);
        int place = fs_lowest_index(table.options[table.freed] & ~table.taken);
        step->placement = fs_members[table.groups[table.freed]][place];
        return true;
    }
    return false;
}

bool fs_find_fish(FsSolver *solver, int size) {
    static const int SCORES[] = {[2] = 32, 38, 52};
    Table table = {.size = size};
    for (int lines = COLUMNS; lines <= ROWS; lines += 9) {
        for (int digit = 0; digit < 9; digit++) {
            if (!search_spaced(&solver->board, &table, 9 * lines + digit, 9)) continue;
            FsStep *step = begin_step(solver, FS_FISH, SCORES[size]);
            step->digits = 1u << digit;
            step->units = table.chosen << lines;
            step->cover_units = table.taken << (COLUMNS + ROWS - lines);
            EACH_BIT(line, table.chosen) add_cells_at(step, lines + (int)line, table.options[line]);
            eliminate_from_others(solver, &table);
            return true;
        }
    }
    return false;
}
