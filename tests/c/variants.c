/* Checks every build of the variant engine against textbook backtracking, on random constraints of every kind. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernel/kernel.h"
#include "variants/search.h"

enum { CELLS = FS_VARIANT_MAX_CELLS, MOST_PRIMITIVES = 96, MOST_VALUES = 512, LIMIT = 300, BATCH = 40 };

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d, side %d: not %s\n", __LINE__, side, #condition), exit(1)))

static int side, size;
static uint8_t planted[CELLS]; /* a grid that meets every constraint */
static FsVariant rules;
static FsPrimitive primitives[MOST_PRIMITIVES];
static uint8_t cells_of[MOST_PRIMITIVES][CELLS];
static int32_t values_of[MOST_PRIMITIVES][MOST_VALUES];

static int below(int bound) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (int)(state >> 33) % bound;
}

static int32_t bit(int digit) { return 1 << (digit - 1); }
static int32_t some_digits(void) { return below(1 << side) | below(1 << side); }

/* The plain meaning of each primitive */

static int accepts(const FsPrimitive *p, const uint8_t *grid) {
    unsigned states = 1;
    const int32_t *edge = p->values;
    for (int i = 0; i < p->cell_count; i++) {
        unsigned next = 0;
        for (int edges = *edge++; edges > 0; edges--, edge += 3)
            if (states >> edge[0] & 1 && edge[2] & bit(grid[p->cells[i]])) next |= 1u << edge[1];
        states = next;
    }
    return states != 0;
}

static int holds(const FsPrimitive *p, const uint8_t *grid) {
    int seen = 0, repeated = 0, total = 0, is_full = 1, counts[17] = {0}, ok = 1;
    for (int i = 0; i < p->cell_count; i++) {
        int digit = grid[p->cells[i]];
        is_full &= digit != 0;
        if (!digit) continue;
        repeated |= seen & bit(digit);
        seen |= bit(digit);
        total += digit * (p->kind == FS_SUM ? p->values[i] : 1);
        counts[digit] += p->kind == FS_SAME_COUNTS && 2 * i >= p->cell_count ? -1 : 1;
    }
    if ((p->kind == FS_DISTINCT || p->kind == FS_CAGE) && repeated) return 0;
    if (!is_full || p->kind == FS_DISTINCT) return 1;
    if (p->kind == FS_CAGE && !p->total) return seen == p->values[0] || seen == p->values[1];
    if (p->kind == FS_CAGE || p->kind == FS_SUM) return total == p->total;
    if (p->kind == FS_PAIR) return (p->values[grid[p->cells[0]] - 1] & bit(grid[p->cells[1]])) != 0;
    if (p->kind == FS_AUTOMATON) return accepts(p, grid);
    for (int digit = 1; digit <= side; digit++)
        ok &= !counts[digit] || (p->kind == FS_SELF_COUNT && counts[digit] == digit);
    return ok;
}

static int all_hold(const uint8_t *grid, int near) {
    for (const FsPrimitive *p = primitives; p < primitives + rules.count; p++)
        if ((near < 0 || memchr(p->cells, near, (size_t)p->cell_count)) && !holds(p, grid)) return 0;
    return 1;
}

/* Textbook backtracking, which finds the solutions in ascending order. */
static void backtrack(uint8_t *grid, int cell, int64_t *count, uint8_t *smallest) {
    while (cell < size && grid[cell]) cell++;
    if (cell == size) {
        if ((*count)++ == 0) memcpy(smallest, grid, (size_t)size);
        return;
    }
    for (grid[cell] = 1; grid[cell] <= side && *count < LIMIT; grid[cell]++)
        if (all_hold(grid, cell)) backtrack(grid, cell + 1, count, smallest);
    grid[cell] = 0;
}

/* Random puzzles */

static FsPrimitive *add(FsPrimitiveKind kind, int cell_count) {
    int n = rules.count++;
    primitives[n] = (FsPrimitive){kind, cell_count, cells_of[n], 0, values_of[n], 0};
    return &primitives[n];
}

static void add_house(int top, int left, int columns) {
    uint8_t *cells = cells_of[add(FS_DISTINCT, side) - primitives];
    for (int i = 0; i < side; i++) cells[i] = (uint8_t)((top + i / columns) * side + left + i % columns);
}

/* Returns a cell that holds the digit, and is not among the first `count` of `cells`. */
static uint8_t new_cell_with(int digit, const uint8_t *cells, int count) {
    int cell = below(size);
    while (planted[cell] != digit || memchr(cells, cell, (size_t)count)) cell = (cell + 1) % size;
    return (uint8_t)cell;
}

static void add_random(FsPrimitiveKind kind) {
    FsPrimitive *p = add(kind, kind == FS_PAIR ? 2 : kind >= FS_SAME_COUNTS ? 4 : 2 + below(side - 2));
    uint8_t *cells = cells_of[p - primitives];
    int32_t *values = values_of[p - primitives], set = 0;
    for (int i = 0, state = 0; i < p->cell_count; i++) {
        int digit = 1 + below(side), target = i == p->cell_count - 1 ? 0 : below(2);
        while (kind <= FS_CAGE && set & bit(digit)) digit = digit % side + 1;
        if (kind == FS_SUM) digit = (i + p->cell_count * 5) % side + 1;
        if (kind == FS_SAME_COUNTS && i >= 2) digit = planted[cells[i - 2]];
        if (kind == FS_SELF_COUNT) digit = i ? 3 : 1;
        cells[i] = new_cell_with(digit, cells, kind == FS_AUTOMATON ? 0 : i);
        set |= bit(digit);
        if (kind == FS_SUM)
            p->total += digit * (values[p->value_count++] = (int32_t[]){1, 1, 1, -1, -1, 2, -10}[below(7)]);
        if (kind == FS_CAGE) p->total += digit;
        if (kind >= FS_SAME_COUNTS) values[p->value_count++] = 1;
        if (kind == FS_AUTOMATON) {
            int32_t edges[] = {2, state, target, bit(digit) | some_digits(), 0, 0, some_digits()};
            memcpy(values + p->value_count, edges, sizeof edges);
            p->value_count += 7;
            state = target;
        }
    }
    if (kind == FS_CAGE && below(2)) {
        values[p->value_count++] = set;
        values[p->value_count++] = (set << 1 | set >> (side - 1)) & (bit(side + 1) - 1);
        p->total = 0;
    }
    while (kind == FS_PAIR && p->value_count < side) values[p->value_count++] = some_digits();
    if (kind == FS_PAIR) values[planted[cells[0]] - 1] |= bit(planted[cells[1]]);
    if (kind == FS_SAME_COUNTS) p->total = 2;
    if (kind == FS_SELF_COUNT) {
        values[p->value_count++] = bit(1) | bit(3);
        values[p->value_count++] = bit(4);
        p->total = 4;
    }
}

static void make_houses(void) {
    int rows = 1;
    for (int divisor = 2; divisor * divisor <= side; divisor++) rows = side % divisor ? rows : divisor;
    int columns = side / rows;
    rules = (FsVariant){.side = side, .primitives = primitives};
    for (int cell = 0; cell < size; cell++) {
        int row = cell / side;
        planted[cell] = (uint8_t)((row % rows * columns + row / rows + cell) % side + 1);
        rules.allowed[cell] = (uint16_t)(bit(side + 1) - 1);
    }
    for (int i = 0; i < side; i++) add_house(i, 0, side);
    for (int i = 0; i < side; i++) add_house(0, i, 1);
    for (int i = 0; i < side && rows > 1; i++) add_house(i / rows * rows, i % rows * columns, columns);
}

static void make_rules(void) {
    make_houses();
    const FsPrimitiveKind kinds[] = {FS_DISTINCT, FS_CAGE, FS_SUM, FS_PAIR, FS_AUTOMATON,
                                     FS_SAME_COUNTS, FS_SELF_COUNT};
    for (int i = below(7); i > 0; i--) add_random(kinds[below(sizeof kinds / sizeof *kinds)]);
    CHECK(all_hold(planted, -1));
}

/* Puts one random table on all neighbours. It depends on the difference of the digits, or on their classes. */
static void make_symmetric_rules(void) {
    int modulus = below(2) ? side : 2 + below(2), banned = below(modulus), wraps = below(2), diagonal = below(2);
    make_houses();
    for (int cell = 0; cell < size; cell++)
        for (int turn = 0; turn < 2; turn++) {
            int row = cell / side + (turn || diagonal), column = cell % side + (turn ? -diagonal : 1);
            if (row == side || column < 0 || column == side) continue;
            FsPrimitive *p = add(FS_PAIR, 2);
            cells_of[p - primitives][0] = (uint8_t)cell;
            cells_of[p - primitives][1] = (uint8_t)(row * side + column);
            for (int a = 0; a < side; a++) {
                int32_t partners = 0;
                for (int b = 0; b < side; b++) {
                    int gap = abs(a - b) % modulus;
                    if (gap != banned && !(wraps && gap == modulus - banned)) partners |= 1 << b;
                }
                values_of[p - primitives][p->value_count++] = partners;
            }
        }
}

static void make_puzzle(uint8_t *givens, uint16_t *candidates, int blanks) {
    memcpy(givens, planted, (size_t)size);
    for (int i = 0; i < blanks; i++) givens[below(size)] = 0;
    if (below(4) == 0) givens[below(size)] = (uint8_t)(1 + below(side));
    for (int cell = 0; cell < size; cell++)
        candidates[cell] = givens[cell] ? (uint16_t)bit(givens[cell]) : rules.allowed[cell];
}

/* The checks */

static int32_t polls_left;

static int should_halt(void *context) {
    (void)context;
    return --polls_left < 0;
}

/* Compares the true candidates of one row with a count for each. A slow puzzle is halted, and skipped. */
static void check_true_candidates(FsVariantSolver *solver, const uint16_t *candidates, int64_t limit) {
    static int64_t counts[CELLS * FS_VARIANT_MAX_SIDE];
    uint16_t placed[CELLS];
    polls_left = 10;
    int64_t result = fs_variant_count_candidates(solver, candidates, limit, counts);
    for (int i = 0; i < side * side && result >= 0; i++) {
        memcpy(placed, candidates, sizeof(uint16_t) * (size_t)size);
        placed[i / side] &= (uint16_t)(1u << i % side);
        result = fs_variant_count(solver, placed, limit, NULL, 0);
        CHECK(result == FS_VARIANT_HALTED || result == counts[i]);
    }
    polls_left = INT32_MAX;
}

static void check_solver(FsVariantSolver *solver, int64_t outcomes[3]) {
    static uint8_t puzzles[BATCH * CELLS], solutions[BATCH * CELLS], found[2 * CELLS], smallest[CELLS];
    uint16_t candidates[CELLS];
    int64_t expected[BATCH] = {0}, counts[BATCH];

    /* A sparse grid stalls, so that the puzzles after it meet the optimized plan. */
    polls_left = 2;
    make_puzzle(puzzles, candidates, below(2) * 3 * size);
    int64_t count = fs_variant_count(solver, candidates, below(2) ? 2 : 1000, found, 2);
    polls_left = INT32_MAX;
    CHECK(count < 2 || (all_hold(found, -1) && all_hold(found + size, -1)));
    CHECK(count < 2 || memcmp(found, found + size, (size_t)size) != 0);
    check_true_candidates(solver, candidates, 1 + side % 3);

    for (int i = 0; i < BATCH; i++) {
        uint8_t *givens = puzzles + i * size;
        make_puzzle(givens, candidates, side <= 6 ? 5 * size / 4 : side <= 9 ? 2 * size / 3 : size / 3);
        if (all_hold(givens, -1)) backtrack(givens, 0, &expected[i], smallest);
        outcomes[expected[i] < 2 ? expected[i] : 2]++;
        CHECK(fs_variant_count(solver, candidates, LIMIT, found, 1) == expected[i]);
        if (expected[i] == 0) continue;
        CHECK(all_hold(found, -1) && fs_variant_make_smallest(solver, candidates, found) == 0);
        CHECK(memcmp(found, smallest, (size_t)size) == 0);
    }
    CHECK(fs_variant_count_batch(solver, puzzles, BATCH, LIMIT, counts, solutions) == 0);
    for (int i = 0; i < BATCH; i++) {
        CHECK(counts[i] == expected[i] || (counts[i] == FS_VARIANT_UNFINISHED && expected[i] > 2));
        CHECK(counts[i] <= 0 || all_hold(solutions + i * size, -1));
    }
}

/* Removes random candidates, each with all its images under one of the symmetries. */
static void thin_out(uint16_t *candidates, const Symmetries *symmetries) {
    const Symmetry *symmetry = &symmetries->list[below(symmetries->count)];
    memcpy(candidates, rules.allowed, sizeof rules.allowed);
    for (int i = below(size * side / 6); i > 0; i--)
        for (int cell = below(size), digit = below(side); candidates[cell] >> digit & 1;) {
            candidates[cell] ^= (uint16_t)(1u << digit);
            cell = symmetry->cells[cell];
            digit = symmetry->digits[digit];
        }
}

/* Compares the trials with the plain search, on puzzles that are too small to reach them by stalling. */
static void check_trials(FsVariantSolver *solver, int64_t settled[2]) {
    static Symmetries symmetries;
    uint8_t found[2 * CELLS];
    uint16_t candidates[CELLS];
    polls_left = INT32_MAX;
    CHECK(fs_search_use_plan(solver, FOR_A_HARD_PUZZLE) == 0);
    CHECK(fs_symmetries_find(&symmetries, solver->round.plan, rules.allowed));
    for (int i = 0; i < 12; i++) {
        int64_t limit = 1 + i % 3;
        thin_out(candidates, &symmetries);
        int64_t count = fs_count_by_trials(solver, candidates, limit, found, 2);
        if (count == FS_VARIANT_UNFINISHED) continue;
        settled[count > 0]++;
        CHECK(count == fs_variant_count(solver, candidates, limit, NULL, 0));
        for (int kept = 0; kept < count && kept < 2; kept++) {
            CHECK(all_hold(found + kept * size, -1));
            for (int cell = 0; cell < size; cell++) CHECK(candidates[cell] & bit(found[kept * size + cell]));
        }
        CHECK(count < 2 || memcmp(found, found + size, (size_t)size) != 0);
    }
}

static void check_symmetric_rules(const FsVariantBuild *build) {
    int64_t settled[2] = {0};
    for (side = 4; side <= 6; side++)
        for (int trial = 0; trial < 12; trial++) {
            size = side * side;
            make_symmetric_rules();
            FsVariantPlan *plan = fs_variant_new_plan(&rules);
            FsVariantSolver *solver = fs_variant_new_solver(build, plan, should_halt, NULL);
            check_trials(solver, settled);
            fs_variant_free_solver(solver);
            fs_variant_free_plan(plan);
        }
    CHECK(settled[0] && settled[1]);
}

int main(void) {
    for (int rank = 0; rank == 0 || fs_kernel(rank - 1); rank++) {
        const char *name = fs_kernel(rank) ? fs_kernel(rank)->name : "off";
        int64_t outcomes[3] = {0};
        for (side = 4; side <= FS_VARIANT_MAX_SIDE; side++)
            for (int trial = 0; trial < (side <= 9 ? 6 : 1); trial++) {
                size = side * side;
                make_rules();
                FsVariantPlan *plan = fs_variant_new_plan(&rules);
                FsVariantSolver *solver = fs_variant_new_solver(fs_variant_build(name), plan, should_halt, NULL);
                check_solver(solver, outcomes);
                fs_variant_free_solver(solver);
                fs_variant_free_plan(plan);
            }
        CHECK(outcomes[0] && outcomes[1] && outcomes[2]);
        check_symmetric_rules(fs_variant_build(name));
        printf("%s: %d puzzles with no solution, %d with one, %d with several\n", name, (int)outcomes[0],
               (int)outcomes[1], (int)outcomes[2]);
    }
    return 0;
}
