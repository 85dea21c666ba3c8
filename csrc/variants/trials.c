/* Trials: other searches for a puzzle that has stalled without a solution, as an empty grid with global rules can.
 *
 * Each trial sees only some of the solutions. So its count stands if it reaches the limit, and is otherwise dropped.
 * The exception is that a search that breaks symmetry, and finds no solution, proves that there is none. */
#include "../bits.h"
#include "search.h"

enum { GUESSES_TO_FILL = 1 << 12, GUESSES_FOR_CLASSES = 1 << 16, MAX_CLASSES = 4 };
enum { MAX_COUNTER_VALUES = FS_VARIANT_MAX_SIDE * (1 + 6 * FS_VARIANT_MAX_SIDE) };

typedef struct {
    int64_t limit, keep;
    uint8_t *found;
} Request;

typedef struct {
    FsVariantSolver *stalled;
    Symmetries symmetries;
    uint64_t guesses;
    FsPrimitive primitives[]; /* room for the variant's, and for those that a trial adds */
} Trials;

/* Counts with a new solver. Returns FS_VARIANT_UNFINISHED after `patience` guesses, or for a count that is dropped. */
static int64_t run(Trials *trials, const FsVariant *variant, Request request, uint64_t patience,
                   const Symmetries *symmetries) {
    const FsVariantSolver *stalled = trials->stalled;
    FsVariantPlan *plan = fs_variant_new_plan(variant);
    FsVariantSolver *solver =
        plan ? fs_variant_new_solver(stalled->build, plan, stalled->should_halt, stalled->context) : NULL;
    int64_t count = FS_VARIANT_OUT_OF_MEMORY;
    if (solver) {
        solver->patience = patience;
        solver->symmetries = symmetries;
        count = fs_variant_count(solver, variant->allowed, request.limit, request.found, request.keep);
        trials->guesses += solver->guesses;
    }
    fs_variant_free_solver(solver);
    fs_variant_free_plan(plan);
    int is_short = count >= 0 && count < request.limit && !(symmetries && count == 0);
    return is_short ? FS_VARIANT_UNFINISHED : count;
}

/* Looks for solutions in which each box repeats the box on its left, with every digit one higher. */
static int64_t try_rotating_digits(Trials *trials, FsVariant variant, Request request) {
    int side = variant.side, width = trials->stalled->plain->box_columns;
    uint8_t pairs[FS_VARIANT_MAX_CELLS][2];
    int32_t successors[FS_VARIANT_MAX_SIDE];
    if (!width) return FS_VARIANT_UNFINISHED;
    variant.primitives = memcpy(trials->primitives, variant.primitives, sizeof(FsPrimitive) * (size_t)variant.count);
    for (int digit = 0; digit < side; digit++) successors[digit] = 1 << (digit + 1) % side;
    for (int cell = 0; cell < side * side; cell++) {
        if (cell % side < width) continue;
        pairs[cell][0] = (uint8_t)(cell - width);
        pairs[cell][1] = (uint8_t)cell;
        trials->primitives[variant.count++] = (FsPrimitive){FS_PAIR, 2, pairs[cell], side, successors, 0};
    }
    return run(trials, &variant, request, GUESSES_TO_FILL, NULL);
}

/* Writes the automaton for a house in which as many cells hold a digit of the class as the class has digits. A state
 * is the number of such cells so far. Returns how many values it wrote. */
static int write_counter(int32_t *values, int side, unsigned digits) {
    int size = fs_count_bits(digits), end = 0;
    for (int place = 1; place <= side; place++) {
        int32_t *edge_count = &values[end++];
        *edge_count = 0;
        for (int seen = 0; seen < place && seen <= size; seen++)
            for (int next = seen; next <= seen + 1 && next <= size; next++) {
                if (place == side && next < size) continue;
                values[end++] = seen;
                values[end++] = place == side ? 0 : next;
                values[end++] = (int32_t)(next > seen ? digits : ((1u << side) - 1) & ~digits);
                ++*edge_count;
            }
    }
    return end;
}

/* Settles each cell's class, such as low, middle or high, and then looks for solutions with those classes. In the
 * first search, the lowest digit of a class stands for all of them, and may repeat. */
static int64_t try_classes_first(Trials *trials, FsVariant variant, Request request) {
    const FsVariantPlan *plan = trials->stalled->plain;
    const uint16_t *classes = trials->symmetries.classes;
    int32_t counters[MAX_CLASSES][MAX_COUNTER_VALUES];
    uint8_t settled[FS_VARIANT_MAX_CELLS];
    int side = plan->side, class_count = 0;
    FsVariant relaxed = {.side = side, .primitives = trials->primitives};
    for (int i = 0; i < variant.count; i++)
        if (variant.primitives[i].kind != FS_DISTINCT) trials->primitives[relaxed.count++] = variant.primitives[i];
    for (int digit = 0; digit < side; digit++) {
        if (fs_lowest_index(classes[digit]) != digit) continue;
        if (class_count == MAX_CLASSES || fs_count_bits(classes[digit]) == side) return FS_VARIANT_UNFINISHED;
        int32_t *counter = counters[class_count++];
        int length = write_counter(counter, side, classes[digit]);
        for (const House *house = plan->houses; house < plan->houses + plan->house_count; house++)
            trials->primitives[relaxed.count++] = (FsPrimitive){FS_AUTOMATON, side, house->cells, length, counter, 0};
        for (int cell = 0; cell < plan->cell_count; cell++)
            if (variant.allowed[cell] & classes[digit]) relaxed.allowed[cell] |= (uint16_t)(1u << digit);
    }
    int64_t count = run(trials, &relaxed, (Request){1, 1, settled}, GUESSES_FOR_CLASSES, NULL);
    if (count != 1) return count;
    for (int cell = 0; cell < plan->cell_count; cell++) variant.allowed[cell] &= classes[settled[cell] - 1];
    return run(trials, &variant, request, GUESSES_TO_FILL, NULL);
}

int64_t fs_count_by_trials(FsVariantSolver *solver, const uint16_t *candidates, int64_t limit, uint8_t *found,
                           int64_t keep) {
    const FsVariantPlan *plan = solver->round.plan;
    FsVariant variant = *plan->variant;
    Request request = {limit, keep, found};
    size_t room = (size_t)(variant.count + plan->cell_count + MAX_CLASSES * solver->plain->house_count);
    Trials *trials = malloc(sizeof(Trials) + room * sizeof(FsPrimitive));
    if (!trials) return FS_VARIANT_OUT_OF_MEMORY;
    trials->stalled = solver;
    trials->guesses = 0;
    for (int cell = 0; cell < plan->cell_count; cell++) variant.allowed[cell] &= candidates[cell];
    int is_symmetric = fs_symmetries_find(&trials->symmetries, plan, variant.allowed);
    int64_t count = try_rotating_digits(trials, variant, request);
    if (count == FS_VARIANT_UNFINISHED && is_symmetric) count = try_classes_first(trials, variant, request);
    if (count == FS_VARIANT_UNFINISHED && is_symmetric) {
        if (limit > 2) request.limit = 1; /* a longer count would probably have to be done again */
        count = run(trials, &variant, request, UINT64_MAX, &trials->symmetries);
        if (count > 0 && count < limit) count = FS_VARIANT_UNFINISHED;
    }
    if (count != FS_VARIANT_UNFINISHED) solver->guesses += trials->guesses;
    free(trials);
    return count;
}
