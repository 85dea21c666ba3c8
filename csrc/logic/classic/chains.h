/* What the chaining techniques share: literals, sets of candidates, and how length adds to a score. */
#pragma once

#include "techniques.h"

/* A chain's length is the number of its statements, "this candidate is true" or "false", over all branches.
 * Longer chains score more. Returns the greatest length that adds only `tenths`: 6, 8, 10, 14, 18, 26, 34, 50... */
static inline int longest_chain(int tenths) { return 2 + ((4 + tenths % 2 * 2) << tenths / 2); }

static inline int chain_score(int base, int length) {
    int tenths = 0;
    while (length > longest_chain(tenths)) tenths++;
    return base + tenths;
}

/* A *literal* is a statement about a candidate: 2 * candidate if it is false, and one more if it is true. */
enum { LITERALS = 2 * FS_CANDIDATES };
static inline int literal_of(int candidate, bool holds) { return 2 * candidate + holds; }

/* A set of numbers up to FS_CANDIDATES: candidates, or the links of a trail. */
enum { SET_WORDS = 12 };
typedef struct { uint64_t words[SET_WORDS]; } Set;

static inline bool has_bit(const uint64_t *words, unsigned index) { return words[index / 64] >> index % 64 & 1; }
static inline void set_bit(uint64_t *words, unsigned index) { words[index / 64] |= (uint64_t)1 << index % 64; }

static inline void unite(Set *set, const Set *other) {
    FS_UNROLLED(i, SET_WORDS) set->words[i] |= other->words[i];
}

/* Keeps in `set` what `other` has too, and returns whether anything is left. */
static inline bool intersect(Set *set, const Set *other) {
    uint64_t left = 0;
    FS_UNROLLED(i, SET_WORDS) left |= set->words[i] &= other->words[i];
    return left != 0;
}

/* Runs its body with each member, lowest first. `break` does not leave it. */
#define EACH_MEMBER(member, set)                                                                     \
    for (int member##_word = 0, member = 0; member##_word < SET_WORDS; member##_word++)              \
        for (uint64_t member##_left = (set)->words[member##_word];                                   \
             member##_left && (member = 64 * member##_word + fs_lowest_index(member##_left), true);  \
             member##_left &= member##_left - 1)

/* Lists the cells that a step's links pass through as the cells of its pattern. */
static inline void add_linked_cells(FsStep *step) {
    Cells seen = {0, 0};
    for (int i = 0; i < step->link_count; i++) {
        int cell = step->links[i].candidate / 9;
        if (is_empty(both(seen, only(cell)))) add_cell(step, cell);
        seen = either(seen, only(cell));
    }
}

static inline void conclude(FsStep *step, int literal) {
    if (literal & 1) step->placement = literal / 2;
    else step->eliminations[step->elimination_count++] = (int16_t)(literal / 2);
}

/* Lists the candidates that a chain's conclusion eliminates, and returns how many. A false candidate is itself
 * eliminated. A true one eliminates the other candidates of its cell. */
static inline int eliminations_of(const uint16_t *options, int literal, int16_t *eliminations) {
    int cell = literal / 18, count = 0;
    unsigned digit_bit = 1u << literal / 2 % 9;
    EACH_BIT(digit, literal & 1 ? options[FS_CELL_GROUPS + cell] & ~digit_bit : digit_bit)
        eliminations[count++] = (int16_t)(9 * cell + (int)digit);
    return count;
}
