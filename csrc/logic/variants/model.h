/* What the general techniques share. */
#ifndef FS_GENERAL_MODEL_H
#define FS_GENERAL_MODEL_H

#include <stddef.h>

#include "bits.h"
#include "general.h"

enum { CELL_WORDS = FS_GENERAL_CELLS / 64, MAX_SIDE = 16 };

/* What is left of some houses' total, once the cages that they hold or touch are taken away. */
enum { MAX_LEFTOVER_CELLS = 8, MAX_LEFTOVERS = 2 * 3 * MAX_SIDE * (MAX_SIDE + 1) / 2 };
typedef struct {
    FsGeneralTechnique technique; /* innies or outies */
    int first_house, house_count, house_step, total;
    FsCellSet cells;
    uint32_t fruitless; /* the sum of the cells' marks, which can only fall, when they last gave nothing */
} Leftover;

/* Where one cell's edges start in an automaton's values, and where their sources start among its states. */
typedef struct { int edges, sources; } LayerStart;

struct FsGeneralModel {
    const FsConstraint *constraints;
    int first[FS_CONSTRAINT_KINDS + 1]; /* of each kind */
    uint32_t *stale;                    /* for each constraint, the rungs that have not seen its cells as they are */
    int *watchers;                      /* the constraints on each cell, from `first_watcher` */
    int first_watcher[FS_GENERAL_CELLS + 1];
    FsCellSet peers[FS_GENERAL_CELLS];
    LayerStart *layers; /* room for the longest automaton, */
    uint8_t *states;    /* and for the largest */
    int leftover_count; /* -1 until they are needed */
    Leftover leftovers[MAX_LEFTOVERS];
};

static inline bool has_cell(const FsCellSet *set, unsigned cell) { return set->words[cell / 64] >> cell % 64 & 1; }
static inline void add_cell(FsCellSet *set, unsigned cell) { set->words[cell / 64] |= (uint64_t)1 << cell % 64; }
static inline void drop_cell(FsCellSet *set, unsigned cell) { set->words[cell / 64] &= ~((uint64_t)1 << cell % 64); }

#define CELL_SET_OPERATION(name, operator)                            \
    static inline FsCellSet name(FsCellSet a, FsCellSet b) {          \
        FS_UNROLLED(i, CELL_WORDS) a.words[i] operator b.words[i];    \
        return a;                                                     \
    }
CELL_SET_OPERATION(both, &=)
CELL_SET_OPERATION(either, |=)
CELL_SET_OPERATION(except, &= ~)

static inline bool is_empty(FsCellSet set) { return !(set.words[0] | set.words[1] | set.words[2] | set.words[3]); }

static inline int count_cells(FsCellSet set) {
    int count = 0;
    FS_UNROLLED(i, CELL_WORDS) count += set.words[i] ? fs_count_bits(set.words[i]) : 0;
    return count;
}

/* Removes and returns the first cell of a set, or -1. */
static inline int take_cell(FsCellSet *set) {
    for (int i = 0; i < CELL_WORDS; i++) {
        uint64_t word = set->words[i];
        if (!word) continue;
        set->words[i] = word & (word - 1);
        return 64 * i + fs_lowest_index(word);
    }
    return -1;
}

#define EACH_CELL(cell, set)                                           \
    for (FsCellSet cell##_left = (set); !is_empty(cell##_left);)       \
        for (int cell = take_cell(&cell##_left); cell >= 0; cell = -1)

static inline bool is_single(unsigned digits) { return digits && !fs_without_lowest(digits); }

/* An automaton has at most this many states: the first, and one for each edge. */
static inline size_t state_bound(const FsConstraint *automaton) { return (size_t)automaton->value_count / 3 + 1; }

static inline FsCellSet cells_of(const FsConstraint *constraint) {
    FsCellSet cells = {{0}};
    for (int i = 0; i < constraint->cell_count; i++) add_cell(&cells, constraint->cells[i]);
    return cells;
}

/* A technique finds `solver->step` cleared, and leaves it so unless it returns true. */
static inline void remove_digits(FsGeneral *solver, int cell, unsigned digits) {
    FsGeneralStep *step = &solver->step;
    if (solver->digits[cell] || !(digits &= solver->marks[cell])) return;
    step->removals[step->removal_count].cell = (uint16_t)cell;
    step->removals[step->removal_count++].digits = (uint16_t)digits;
}

/* Completes a step, if it removes anything. */
static inline bool removed_by(FsGeneral *solver, FsCellSet pattern, unsigned digits) {
    solver->step.pattern = pattern;
    solver->step.digits = digits;
    return solver->step.removal_count > 0;
}

static inline bool placed_by(FsGeneral *solver, FsCellSet pattern, int cell, unsigned digit_bit) {
    add_cell(&pattern, (unsigned)cell);
    solver->step.pattern = pattern;
    solver->step.cell = cell;
    solver->step.digit = fs_lowest_index(digit_bit);
    return true;
}

/* A technique applied to one constraint, or to the whole grid. `size` picks among a family. */
typedef bool Technique(FsGeneral *solver, const FsConstraint *constraint, int size);

/* houses.c */
Technique fs_g_full_house, fs_g_hidden_single, fs_g_naked_single, fs_g_intersection, fs_g_naked_set, fs_g_hidden_set;
/* Removes any of `digits`, each of which the house must hold, from the cells that see all its places there. */
bool fs_g_point(FsGeneral *solver, const FsConstraint *house, unsigned digits);

/* rules.c */
Technique fs_g_last_cell, fs_g_one_open_cell, fs_g_only_combination, fs_g_narrow, fs_g_cage_pointing;

/* leftovers.c: `size` is the most open cells. */
Technique fs_g_leftover;

#endif
