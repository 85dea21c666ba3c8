/* The four patterns that a trail may use as lemmas. Unlike the techniques of the same names, these find every
 * instance, in a position that may have no solution. See subsets.c for how pairs and X-wings are one idea. */
#include "crossings.h"
#include "lemmas.h"

static Lemma pattern(FsTechnique technique, int score, int first_group, int second_group, unsigned kept) {
    return (Lemma){
        .shown = {.technique = technique, .score = score, .placement = FS_NONE, .group = FS_NONE},
        .groups = {(int16_t)first_group, (int16_t)second_group},
        .kept = (uint16_t)kept,
    };
}

/* Adds a group's cells and digits to the lemma's pattern. They are read from the board and not from the trail, since
 * the proof may never mention that the trail eliminated some of them. */
static void describe(const Prover *prover, Lemma *lemma, int group) {
    FsLemma *shown = &lemma->shown;
    EACH_BIT(option, prover->solver->board.options[group] & lemma->kept) {
        int candidate = fs_members[group][option], known = 0;
        while (known < shown->cell_count && shown->cells[known] != candidate / 9) known++;
        if (known == shown->cell_count) shown->cells[shown->cell_count++] = (uint8_t)(candidate / 9);
        shown->digits |= 1u << candidate % 9;
    }
}

static void add_intersection(Prover *prover, Trail *trail, Crossing at, int digit) {
    int base = 9 * at.base + digit, cover = 9 * at.cover + digit, count = 0;
    int16_t eliminations[6];
    EACH_BIT(place, prover->working[cover] & ~at.in_cover) eliminations[count++] = (int16_t)fs_members[cover][place];
    if (!fs_adds_elimination(prover, trail, eliminations, count)) return;
    Lemma lemma = pattern(FS_INTERSECTION, at.base < COLUMNS ? 26 : 28, base, base, at.in_base);
    lemma.shown.houses = 1u << at.base;
    lemma.shown.cover_houses = 1u << at.cover;
    describe(prover, &lemma, base);
    fs_add_lemma(prover, trail, &lemma, eliminations, count);
}

static void add_intersections(Prover *prover, Trail *trail) {
    FS_UNROLLED(kind, KINDS) {
        for (int nth = 0; nth < 9; nth++) {
            FS_UNROLLED(third, 3) {
                Crossing at = crossing(kind, nth, third);
                EACH_BIT(digit, locked_digits(prover->working, at)) add_intersection(prover, trail, at, (int)digit);
            }
        }
    }
}

/* Nine groups to search for a pair. They belong to `house`, or for an X-wing to the nine lines from `house` on. */
typedef struct {
    FsTechnique technique;
    int score, house;
    int groups[9];
} Table;

static void add_pair(Prover *prover, Trail *trail, const Table *table, int first, int second) {
    unsigned taken = prover->working[table->groups[first]], chosen = 1u << first | 1u << second;
    int16_t eliminations[14];
    int count = 0;
    EACH_BIT(other, 0x1ff & ~chosen) {
        int group = table->groups[other];
        EACH_BIT(option, prover->working[group] & taken) eliminations[count++] = (int16_t)fs_members[group][option];
    }
    if (!count || !fs_adds_elimination(prover, trail, eliminations, count)) return;
    sort_candidates(eliminations, count);
    Lemma lemma = pattern(table->technique, table->score, table->groups[first], table->groups[second], taken);
    lemma.shown.houses = (table->technique == FS_FISH ? chosen : 1) << table->house;
    if (table->technique == FS_FISH) lemma.shown.cover_houses = taken << (COLUMNS + ROWS - table->house);
    for (int i = 0; i < 2; i++) describe(prover, &lemma, lemma.groups[i]);
    fs_add_lemma(prover, trail, &lemma, eliminations, count);
}

FS_INLINE void add_pairs(Prover *prover, Trail *trail, const Table *table) {
    const uint16_t *options = prover->working;
    unsigned twos = 0;
    FS_UNROLLED(i, 9) twos |= (unsigned)(size_of(options[table->groups[i]]) == 2) << i;
    EACH_BIT(second, fs_without_lowest(twos))
        EACH_BIT(first, twos & ((1u << second) - 1))
            if (options[table->groups[first]] == options[table->groups[second]])
                add_pair(prover, trail, table, (int)first, (int)second);
}

static void add_hidden_pairs(Prover *prover, Trail *trail) {
    Table table = {.technique = FS_HIDDEN_SET, .score = 34};
    for (table.house = 0; table.house < HOUSES; table.house++) {
        FS_UNROLLED(i, 9) table.groups[i] = 9 * table.house + i;
        if (prover->solver->board.blanks_in[table.house] > 4) add_pairs(prover, trail, &table);
    }
}

static void add_naked_pairs(Prover *prover, Trail *trail) {
    Table table = {.technique = FS_NAKED_SET, .score = 30};
    for (table.house = 0; table.house < HOUSES; table.house++) {
        FS_UNROLLED(i, 9) table.groups[i] = FS_CELL_GROUPS + fs_house_cells[table.house][i];
        add_pairs(prover, trail, &table);
    }
}

static void add_x_wings(Prover *prover, Trail *trail) {
    Table table = {.technique = FS_FISH, .score = 32};
    for (table.house = COLUMNS; table.house <= ROWS; table.house += 9) {
        for (int digit = 0; digit < 9; digit++) {
            FS_UNROLLED(i, 9) table.groups[i] = 9 * (table.house + i) + digit;
            add_pairs(prover, trail, &table);
        }
    }
}

bool fs_add_inner_patterns(Prover *prover, Trail *trail) {
    int length = trail->length;
    add_intersections(prover, trail);
    if (trail->length == length) add_hidden_pairs(prover, trail);
    if (trail->length == length) add_naked_pairs(prover, trail);
    if (trail->length == length) add_x_wings(prover, trail);
    return trail->length > length;
}
