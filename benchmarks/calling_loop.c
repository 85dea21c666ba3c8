/* Calls a solver with tdoku's signature on each of many puzzles. See peers.py. */
#include <stddef.h>
#include <stdint.h>

typedef size_t Solver(const char *puzzle, size_t limit, uint32_t options, char *solution, size_t *guesses);

void call_for_each(Solver *solve, const char *puzzles, char *solutions, uint64_t *counts, size_t n, size_t limit) {
    size_t guesses;
    for (size_t i = 0; i < n; i++) counts[i] = solve(puzzles + 82 * i, limit, 0, solutions + 81 * i, &guesses);
}
