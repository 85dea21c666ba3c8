/* Filling a grid by randomised backtracking, always at the cell with the fewest candidates. */
#include "bits.h"
#include "generate.h"

typedef struct {
    const FsPlan *plan;
    FsRandom *random;
    uint8_t *grid;
    int budget; /* placements left before a restart, which is faster than backtracking from an early mistake */
    uint32_t unused[FS_MOST_HOUSES];
    uint16_t open[FS_MOST_CELLS];
} Filling;

static inline uint32_t candidates(const Filling *filling, int cell) {
    uint32_t digits = ~0u;
    for (int i = 0; i < 3; i++) digits &= filling->unused[filling->plan->seats[cell][i].house];
    return digits;
}

static inline void toggle(Filling *filling, int cell, uint32_t digit_bit) {
    for (int i = 0; i < 3; i++) filling->unused[filling->plan->seats[cell][i].house] ^= digit_bit;
}

static bool fill_from(Filling *filling, int done) {
    const FsPlan *plan = filling->plan;
    if (done == plan->size) return true;

    /* Empty cells stay roughly in reading order. Up to 9×9, it is enough to choose among the next `side` of them. */
    int best = done, fewest = FS_MOST_DIGITS + 1, end = plan->side <= 9 ? done + plan->side : plan->size;
    for (int i = done; i < end && i < plan->size && fewest > 1; i++) {
        int count = fs_count_bits(candidates(filling, filling->open[i]));
        best = count < fewest ? i : best;
        fewest = count < fewest ? count : fewest;
    }
    uint16_t cell = filling->open[best];
    filling->open[best] = filling->open[done];
    filling->open[done] = cell;

    for (uint32_t digits = candidates(filling, cell); digits && filling->budget-- > 0; fewest--) {
        uint32_t rest = digits;
        for (uint32_t skip = fs_random_below(filling->random, (uint32_t)fewest); skip; skip--)
            rest = fs_without_lowest(rest);
        uint32_t digit_bit = fs_lowest_bit(rest);
        filling->grid[cell] = (uint8_t)(fs_lowest_index(digit_bit) + 1);
        toggle(filling, cell, digit_bit);
        if (fill_from(filling, done + 1)) return true;
        toggle(filling, cell, digit_bit);
        digits ^= digit_bit;
    }
    return false;
}

void fs_fill_grid(const FsPlan *plan, FsRandom *random, uint8_t *grid) {
    Filling filling;
    filling.plan = plan, filling.random = random, filling.grid = grid;
    do {
        filling.budget = 4 * plan->size;
        for (int house = 0; house < 3 * plan->side; house++) filling.unused[house] = (1u << plan->side) - 1;
        for (int cell = 0; cell < plan->size; cell++) filling.open[cell] = (uint16_t)cell;
    } while (!fill_from(&filling, 0));
}
