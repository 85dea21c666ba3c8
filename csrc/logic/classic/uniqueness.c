/* Unique rectangles and loops, and the bivalue universal grave (BUG).
 *
 * Each is a pattern that would have two solutions or none, but for a few *extra* candidates. The puzzle has
 * one solution, so one of the extras is true. The cells that hold them are the pattern's *guardians*.
 */
#include <limits.h>
#include <string.h>

#include "techniques.h"

/* One deduction from the guardians. It eliminates the digits `removed` from the cells `targets`. */
typedef struct {
    FsRectangleType type;
    int surcharge;
    int house;
    unsigned set_places, set_digits; /* the other cells of a naked or hidden set, and its digits */
    Cells targets;
    unsigned removed;
} Use;

typedef struct {
    int count;
    uint8_t cells[81];
    unsigned digits; /* the extras of all of them */
    bool (*take)(void *pattern, const Use *use); /* returns whether to look for no other use */
    void *pattern;
} Guardians;

static uint32_t shared_houses(const Guardians *guardians) {
    uint32_t houses = ~0u;
    for (int i = 0; i < guardians->count; i++) houses &= fs_cell_houses[guardians->cells[i]];
    return houses;
}

static Cells guardian_cells(const Guardians *guardians) {
    Cells cells = {0, 0};
    for (int i = 0; i < guardians->count; i++) cells = either(cells, only(guardians->cells[i]));
    return cells;
}

/* Returns the blanks of a house, other than the guardians. */
static unsigned other_blanks(const FsBoard *board, int house, const Guardians *guardians) {
    unsigned places = 0;
    for (int place = 0; place < 9; place++) {
        int cell = fs_house_cells[house][place];
        if (!board->digits[cell] && !memchr(guardians->cells, cell, (size_t)guardians->count)) places |= 1u << place;
    }
    return places;
}

static bool try_use(const FsBoard *board, const Guardians *guardians, const Use *use) {
    EACH_CELL(cell, use->targets)
        if (candidates_of(board, cell) & use->removed) return guardians->take(guardians->pattern, use);
    return false;
}

/* Type 1. There is one guardian, so it holds an extra. */
static bool use_lone_guardian(const FsBoard *board, const Guardians *guardians, unsigned removed) {
    Use use = {.type = FS_TYPE_1, .house = FS_NONE, .targets = guardian_cells(guardians), .removed = removed};
    return try_use(board, guardians, &use);
}

/* Type 2. All the extras are one digit, so it is eliminated from the cells that see every guardian. */
static bool use_one_digit(const FsBoard *board, const Guardians *guardians) {
    if (!has_one(guardians->digits)) return false;
    Use use = {.type = FS_TYPE_2, .house = FS_NONE, .targets = fs_peers[guardians->cells[0]]};
    for (int i = 1; i < guardians->count; i++) use.targets = both(use.targets, fs_peers[guardians->cells[i]]);
    use.removed = guardians->digits;
    return try_use(board, guardians, &use);
}

/* Type 3. The guardians act as one cell that holds the extras, and join `others` more cells in a naked set. */
static bool use_naked_set(const FsBoard *board, const Guardians *guardians, int others) {
    if (!has_several(guardians->digits) || size_of(guardians->digits) > others + 1) return false;
    EACH_BIT(house, shared_houses(guardians)) {
        unsigned blanks = other_blanks(board, (int)house, guardians);
        for (unsigned set = blanks; set; set = (set - 1) & blanks) {
            if (size_of(set) != others) continue;
            unsigned digits = guardians->digits;
            EACH_BIT(place, set) digits |= candidates_of(board, fs_house_cells[house][place]);
            if (size_of(digits) != others + 1) continue;
            Cells rest = cells_at((int)house, blanks & ~set);
            Use use = {FS_TYPE_3_NAKED, others, (int)house, set, digits, rest, digits};
            if (try_use(board, guardians, &use)) return true;
        }
    }
    return false;
}

/* Type 3, hidden. At most one of the two guardians holds a digit of `pair`, so they count as one place. With `more`
 * digits that neither guardian can hold, the pair then makes a hidden set. */
static bool use_hidden_set(const FsBoard *board, const Guardians *guardians, unsigned pair, int more) {
    if (!has_several(guardians->digits) || size_of(guardians->digits) > more + 2) return false;
    EACH_BIT(house, shared_houses(guardians)) {
        unsigned blanks = other_blanks(board, (int)house, guardians), free = 0;
        EACH_BIT(place, blanks) free |= candidates_of(board, fs_house_cells[house][place]);
        free &= ~(pair | guardians->digits);
        unsigned added = 0;
        do {
            added = (added - free) & free; /* the next subset, and 0 after the last */
            if (size_of(added) != more) continue;
            unsigned set = 0, digits = pair | added;
            EACH_BIT(digit, digits) set |= places_of(board, (int)house, (int)digit) & blanks;
            if (size_of(set) != more + 1) continue;
            Use use = {FS_TYPE_3_HIDDEN, more, (int)house, set, digits, cells_at((int)house, set), ~digits};
            if (try_use(board, guardians, &use)) return true;
        } while (added);
    }
    return false;
}

/* Type 4. One of `digits` has no place in a house but the two guardians. So one holds it, and the other an extra. */
static bool use_locked_digit(const FsBoard *board, const Guardians *guardians, unsigned digits) {
    EACH_BIT(digit, digits) {
        EACH_BIT(house, shared_houses(guardians)) {
            if (!has_two(places_of(board, (int)house, (int)digit))) continue;
            unsigned kept = guardians->digits | 1u << digit;
            Use use = {FS_TYPE_4, 0, (int)house, 0, 1u << digit, guardian_cells(guardians), ~kept};
            if (try_use(board, guardians, &use)) return true;
        }
    }
    return false;
}

static FsStep *describe(FsSolver *solver, FsTechnique technique, int score, const Use *use) {
    FsStep *step = begin_step(solver, technique, score + use->surcharge);
    step->rectangle_type = use->type;
    step->helper_digits = use->set_digits;
    if (use->house != FS_NONE) step->houses = 1u << use->house;
    EACH_BIT(place, use->set_places) add_helper(step, fs_house_cells[use->house][place]);
    eliminate_from_cells(solver, use->targets, use->removed);
    return step;
}

/* A loop is cells that could all hold either digit of a pair, two in each house that it touches. */
typedef struct {
    FsSolver *solver;
    unsigned pair;
    int length;
    uint8_t cells[18];
    uint32_t houses[2]; /* touched by the cells that would hold the first digit, and the second */
    Guardians guardians;
    int best_rank; /* of the step in the solver */
} Loop;

static int loop_score(int length) { return length >= 10 ? 50 : 43 + length / 2; }

static bool take_loop(void *pattern, const Use *use) {
    Loop *loop = pattern;
    int score = loop_score(loop->length), rank = 8 * (score + use->surcharge) + (int)use->type;
    if (rank >= loop->best_rank) return true;
    FsStep *step = describe(loop->solver, loop->length == 4 ? FS_UNIQUE_RECTANGLE : FS_UNIQUE_LOOP, score, use);
    step->digits = loop->pair;
    for (int i = 0; i < loop->length; i++) add_cell(step, loop->cells[i]);
    report_best(loop->solver, &loop->best_rank, rank);
    return !loop->solver->listener;
}

static bool use_loop(const Loop *loop) {
    const FsBoard *board = &loop->solver->board;
    const Guardians *guardians = &loop->guardians;
    if (guardians->count == 1) return use_lone_guardian(board, guardians, loop->pair);
    if (use_one_digit(board, guardians)) return true;
    if (guardians->count != 2) return false;
    if (use_hidden_set(board, guardians, loop->pair, 0) || use_locked_digit(board, guardians, loop->pair)) return true;
    for (int size = 1; size <= 3; size++)
        if (use_naked_set(board, guardians, size) || use_hidden_set(board, guardians, loop->pair, size)) return true;
    return false;
}

/* Adds `cell` on one side of the loop, then tries each way to pair off a house that is still open. */
static void grow_loop(Loop *loop, int cell, int side) {
    const FsBoard *board = &loop->solver->board;
    Guardians *guardians = &loop->guardians;
    unsigned extras = candidates_of(board, cell) & ~loop->pair, extras_before = guardians->digits;
    if (extras && guardians->count >= 2 && has_several(extras_before | extras)) return;
    if (!extras && cell < loop->cells[0]) return; /* found already, starting from there */

    if (extras) guardians->cells[guardians->count++] = (uint8_t)cell;
    guardians->digits |= extras;
    loop->cells[loop->length++] = (uint8_t)cell;
    loop->houses[side] ^= fs_cell_houses[cell];

    uint32_t open = loop->houses[0] ^ loop->houses[1];
    if (!open) {
        if (guardians->count) use_loop(loop);
    } else if (8 * loop_score(loop->length + 1) < loop->best_rank) {
        int house = fs_lowest_index(open), next_side = loop->houses[0] >> house & 1;
        unsigned places = 0x1ff;
        EACH_BIT(digit, loop->pair) places &= places_of(board, house, (int)digit);
        EACH_BIT(place, places) {
            int next = fs_house_cells[house][place];
            if (!(fs_cell_houses[next] & loop->houses[next_side]) && !memchr(loop->cells, next, (size_t)loop->length))
                grow_loop(loop, next, next_side);
        }
    }

    loop->houses[side] ^= fs_cell_houses[cell];
    loop->length--;
    guardians->digits = extras_before;
    if (extras) guardians->count--;
}

bool fs_find_unique_loop(FsSolver *solver, int size FS_UNUSED) {
    Loop loop = {.solver = solver, .guardians = {.take = take_loop, .pattern = &loop}, .best_rank = INT_MAX};
    EACH_CELL(start, fs_cells_of_size(&solver->board, 2)) {
        loop.pair = candidates_of(&solver->board, start);
        loop.cells[0] = (uint8_t)start;
        grow_loop(&loop, start, 0);
    }
    return loop.best_rank != INT_MAX;
}

/* Returns whether taking some candidates away leaves every open group with exactly two options. A candidate is
 * taken to be extra if all three of its houses have more than two places for it. */
static bool find_bug_guardians(const FsBoard *board, Guardians *guardians, unsigned *extras_of) {
    uint16_t left[FS_GROUPS];
    memcpy(left, board->options, sizeof left);
    for (int cell = 0; cell < 81; cell++) {
        unsigned candidates = candidates_of(board, cell), extras = 0;
        if (size_of(candidates) <= 2) continue;
        EACH_BIT(digit, candidates) {
            const Seat *seats = fs_seats[9 * cell + (int)digit];
            bool spare = true;
            for (int i = 1; i < 4; i++) spare &= size_of(board->options[seats[i].group]) > 2;
            if (!spare) continue;
            extras |= 1u << digit;
            for (int i = 0; i < 4; i++) left[seats[i].group] &= (uint16_t)~seats[i].bit;
        }
        if (!has_two(candidates & ~extras)) return false;
        extras_of[guardians->count] = extras;
        guardians->cells[guardians->count++] = (uint8_t)cell;
        guardians->digits |= extras;
    }
    for (int group = 0; group < FS_GROUPS; group++)
        if (board->options[group] && !has_two(left[group])) return false;
    return guardians->count > 0;
}

typedef struct {
    FsSolver *solver;
    Guardians guardians;
    unsigned extras_of[81];
} Bug;

static bool take_bug(void *pattern, const Use *use) {
    const Bug *bug = pattern;
    const Guardians *guardians = &bug->guardians;
    FsStep *step = describe(bug->solver, FS_BUG, guardians->count == 1 ? 56 : 57, use);
    step->digits = guardians->digits;
    for (int i = 0; i < guardians->count; i++) { /* the extras are reported as assumptions */
        int cell = guardians->cells[i];
        add_cell(step, cell);
        if (use->type == FS_TYPE_4 && !bug->solver->frozen)
            eliminate_from_cell(bug->solver, cell, ~(bug->extras_of[i] | use->set_digits));
        EACH_BIT(digit, bug->extras_of[i])
            step->links[step->link_count++] = (FsLink){(int16_t)(9 * cell + digit), FS_NONE, FS_NONE, true};
    }
    return report(bug->solver);
}

/* Type 4. One guardian takes the digit that the two share, and so the other takes an extra of its own. */
static bool use_shared_digit(Bug *bug) {
    const FsBoard *board = &bug->solver->board;
    const Guardians *guardians = &bug->guardians;
    unsigned shared = candidates_of(board, guardians->cells[0]) & candidates_of(board, guardians->cells[1]);
    shared &= ~guardians->digits;
    if (bug->solver->frozen) return use_locked_digit(board, guardians, shared);
    if (!has_one(shared) || !shared_houses(guardians)) return false;
    int house = fs_lowest_index(shared_houses(guardians));
    return take_bug(bug, &(Use){.type = FS_TYPE_4, .house = house, .set_digits = shared});
}

bool fs_find_bug(FsSolver *solver, int size FS_UNUSED) {
    const FsBoard *board = &solver->board;
    Bug bug = {.solver = solver, .guardians = {.take = take_bug, .pattern = &bug}};
    const Guardians *guardians = &bug.guardians;
    if (!find_bug_guardians(board, &bug.guardians, bug.extras_of)) return false;
    if (guardians->count == 1) return use_lone_guardian(board, guardians, ~guardians->digits);
    if (use_one_digit(board, guardians) || (guardians->count == 2 && use_shared_digit(&bug))) return true;
    for (int others = 1; others <= 4; others++)
        if (use_naked_set(board, guardians, others)) return true;
    return false;
}
