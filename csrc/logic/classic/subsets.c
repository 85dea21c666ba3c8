/* Naked sets, hidden sets and fish are one idea. Lay nine groups side by side: if n of them have only n
 * options between them, the other groups lose those options.
 *
 *                   the nine groups         their options
 *     naked set     the cells of a house     digits
 *     hidden set    the digits of a house    places
 *     fish          one digit's rows        columns (or the reverse)
 */
#include "techniques.h"

typedef struct Table Table;
struct Table {
    FsSolver *solver;
    bool (*use)(const Table *table); /* makes a step of what was found, and reports it */
    int size;
    bool direct;     /* wanted only if it leaves another group with one option */
    int house, digit; /* a fish's house is the first of its kind of line */
    uint16_t groups[9], options[9];
    unsigned chosen, taken; /* once found: the n groups, and their n options */
    int freed;              /* and, if direct, the group left with one */
};

static bool try_set(Table *table, unsigned chosen, unsigned taken) {
    EACH_BIT(other, 0x1ff & ~chosen) {
        unsigned options = table->options[other];
        if (!(options & taken) || (table->direct && !has_one(options & ~taken))) continue;
        table->chosen = chosen, table->taken = taken, table->freed = (int)other;
        if (table->use(table)) return true;
        if (!table->direct) break;
    }
    return false;
}

static bool extend(Table *table, unsigned eligible, unsigned chosen, unsigned taken, int missing) {
    for (; size_of(eligible) >= missing; eligible = fs_without_lowest(eligible)) {
        unsigned with = chosen | fs_lowest_bit(eligible), wider = taken | table->options[fs_lowest_index(eligible)];
        if (size_of(wider) > table->size) continue;
        if (missing == 1 ? try_set(table, with, wider)
                         : extend(table, fs_without_lowest(eligible), with, wider, missing - 1))
            return true;
    }
    return false;
}

/* Returns how many of the nine groups must be unsolved for a search to be worthwhile. A set that takes over half of
 * them has a smaller complement (a hidden set for a naked one, and so on), which an easier technique has found. */
static int fewest_open(const Table *table) {
    return table->direct || table->solver->listener ? table->size + 1 : 2 * table->size;
}

static bool search(Table *table) {
    unsigned eligible = 0;
    int open = 0;
    FS_UNROLLED(i, 9) {
        unsigned options = table->options[i] = table->solver->board.options[table->groups[i]];
        open += options != 0;
        eligible |= (unsigned)((unsigned)(size_of(options) - 2) <= (unsigned)(table->size - 2)) << i;
    }
    return open >= fewest_open(table) && extend(table, eligible, 0, 0, table->size);
}

static bool search_spaced(Table *table, int first_group, int stride) {
    FS_UNROLLED(i, 9) table->groups[i] = (uint16_t)(first_group + stride * i);
    return search(table);
}

static bool search_digits(Table *table, int fewest_blanks) {
    for (table->house = 0; table->house < HOUSES; table->house++)
        if (table->solver->board.blanks_in[table->house] >= fewest_blanks && search_spaced(table, 9 * table->house, 1))
            return true;
    return false;
}

static bool eliminate_from_others(const Table *table) {
    EACH_BIT(other, 0x1ff & ~table->chosen) eliminate(table->solver, table->groups[other], table->taken);
    return report(table->solver);
}

static FsStep *describe_set(const Table *table, FsTechnique technique, int score, unsigned places, unsigned digits) {
    FsStep *step = begin_step(table->solver, technique, score);
    step->houses = 1u << table->house;
    step->digits = digits;
    add_cells_at(step, table->house, places);
    return step;
}

static bool use_naked_set(const Table *table) {
    static const int SCORES[] = {[2] = 30, 36, 50};
    describe_set(table, FS_NAKED_SET, SCORES[table->size], table->chosen, table->taken);
    return eliminate_from_others(table);
}

bool fs_find_naked_set(FsSolver *solver, int size) {
    Table table = {.solver = solver, .use = use_naked_set, .size = size};
    for (int house = 0, fewest = fewest_open(&table); house < HOUSES; house++) {
        if (solver->board.blanks_in[house] < fewest) continue;
        table.house = house;
        FS_UNROLLED(i, 9) table.groups[i] = (uint16_t)(FS_CELL_GROUPS + fs_house_cells[house][i]);
        if (search(&table)) return true;
    }
    return false;
}

static bool use_hidden_set(const Table *table) {
    static const int SCORES[] = {[2] = 34, 40, 54};
    describe_set(table, FS_HIDDEN_SET, SCORES[table->size], table->taken, table->chosen);
    return eliminate_from_others(table);
}

/* A hidden set in exactly half of a house's blanks is skipped: its complement is a naked set of the same size. */
bool fs_find_hidden_set(FsSolver *solver, int size) {
    Table table = {.solver = solver, .use = use_hidden_set, .size = size};
    return search_digits(&table, fewest_open(&table) + !solver->listener);
}

static bool use_direct_hidden_set(const Table *table) {
    static const int SCORES[] = {[2] = 20, 25};
    FsStep *step = describe_set(table, FS_DIRECT_HIDDEN_SET, SCORES[table->size], table->taken, table->chosen);
    int place = fs_lowest_index(table->options[table->freed] & ~table->taken);
    step->placement = fs_members[table->groups[table->freed]][place];
    return report(table->solver);
}

bool fs_find_direct_hidden_set(FsSolver *solver, int size) {
    Table table = {.solver = solver, .use = use_direct_hidden_set, .size = size, .direct = true};
    return search_digits(&table, fewest_open(&table));
}

static bool use_fish(const Table *table) {
    static const int SCORES[] = {[2] = 32, 38, 52};
    FsStep *step = begin_step(table->solver, FS_FISH, SCORES[table->size]);
    step->digits = 1u << table->digit;
    step->houses = table->chosen << table->house;
    step->cover_houses = table->taken << (COLUMNS + ROWS - table->house);
    EACH_BIT(line, table->chosen) add_cells_at(step, table->house + (int)line, table->options[line]);
    return eliminate_from_others(table);
}

bool fs_find_fish(FsSolver *solver, int size) {
    Table table = {.solver = solver, .use = use_fish, .size = size};
    for (table.house = COLUMNS; table.house <= ROWS; table.house += 9)
        for (table.digit = 0; table.digit < 9; table.digit++)
            if (search_spaced(&table, 9 * table.house + table.digit, 9)) return true;
    return false;
}
