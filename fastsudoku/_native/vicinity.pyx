"""The moves of the vicinity search in generating/walks.py. Each tests a batch of 9×9 puzzles in one kernel call.

Results depend only on counts of solutions, and never on which solutions a kernel finds first.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from fastsudoku._native.cancel cimport CancelToken, should_halt, start_token
from fastsudoku._native.common cimport CELLS, FsRandom, fs_count_bits, fs_lowest_index, fs_random_below
from fastsudoku._native.common cimport fs_random_for, is_grid
from fastsudoku._native.engine cimport count_classic, raise_if_failed

cdef enum:
    EVERY_DIGIT = 0x1FF
    BATCH = 256    # puzzles in one call to the kernel
    CELL_STEP = 31  # coprime to 81, so the cursor visits every cell, and successive ones are far apart

# A puzzle with several solutions, and the clues that might still make it unique.
cdef struct Subpuzzle:
    const uint8_t* cells
    uint16_t open[CELLS]        # for each cell, the digits that have not been tried or ruled out
    uint8_t witness[CELLS][9]   # a hash of the last solution seen with this digit in this cell, or 0
    int cursor


cdef inline uint16_t digits_seen_from(const uint8_t* cells, int cell) noexcept nogil:
    cdef int i, row = cell // 9, column = cell % 9
    cdef int corner = row // 3 * 27 + column // 3 * 3
    cdef uint32_t seen = 0
    for i in range(9):
        seen |= 1u << cells[9 * row + i] | 1u << cells[9 * i + column] | 1u << cells[corner + i // 3 * 9 + i % 3]
    return seen >> 1


cdef void start_subpuzzle(Subpuzzle* sub, const uint8_t* cells) noexcept nogil:
    cdef int cell
    sub.cells = cells
    for cell in range(CELLS):
        sub.open[cell] = 0 if cells[cell] else EVERY_DIGIT & ~digits_seen_from(cells, cell)


cdef bint next_question(Subpuzzle* sub, uint8_t* puzzle) noexcept nogil:
    """Writes to `puzzle` the subpuzzle plus its next open clue. Returns False if none is left."""
    cdef int _, digit
    for _ in range(CELLS):
        sub.cursor = (sub.cursor + CELL_STEP) % CELLS
        if sub.open[sub.cursor]:
            digit = fs_lowest_index(sub.open[sub.cursor])
            sub.open[sub.cursor] ^= 1u << digit
            memcpy(puzzle, sub.cells, CELLS)
            puzzle[sub.cursor] = digit + 1
            return True
    return False


cdef void note_solution(Subpuzzle* sub, const uint8_t* solution) noexcept nogil:
    """Rules out each clue that this solution shares with an earlier one: it would leave at least two solutions."""
    cdef uint32_t mixed = 0
    cdef int cell, digit
    for cell in range(CELLS):
        mixed += solution[cell] * (2654435761u * (cell + 1) * (cell + 1))
    cdef uint8_t hashed = mixed >> 24 | 1
    for cell in range(CELLS):
        digit = solution[cell] - 1
        sub.open[cell] &= ~(<uint16_t>(sub.witness[cell][digit] != 0 and sub.witness[cell][digit] != hashed) << digit)
        sub.witness[cell][digit] = hashed


cdef void change_clues(uint8_t* puzzle, const uint8_t* clues, int count, FsRandom* random) noexcept nogil:
    """Picks two clues, or one twice, and gives each a random digit that clashes with no other clue if it can."""
    cdef int[2] chosen
    cdef int i
    cdef uint32_t free, _
    for i in range(2):
        chosen[i] = clues[fs_random_below(random, count)]
        puzzle[chosen[i]] = 0
    for i in range(2):
        if puzzle[chosen[i]]:
            continue
        free = EVERY_DIGIT & ~digits_seen_from(puzzle, chosen[i]) or EVERY_DIGIT
        for _ in range(fs_random_below(random, fs_count_bits(free))):
            free &= free - 1
        puzzle[chosen[i]] = fs_lowest_index(free) + 1


cdef class Vicinity:
    """Working memory for one thread. Every method raises if `stop` is set, or on Ctrl-C."""

    cdef uint8_t[BATCH * CELLS] puzzles
    cdef uint8_t[BATCH * CELLS] solutions
    cdef int64_t[BATCH] counts
    cdef bytearray stop
    cdef CancelToken token

    def __cinit__(self, bytearray stop):
        self.stop = stop
        start_token(&self.token, stop, float("inf"))

    cdef int count(self, int n, int64_t limit) except -1:
        cdef int i
        with nogil:
            count_classic(self.puzzles, n, limit, self.solutions, self.counts, &self.token)
            should_halt(&self.token)
        for i in range(n):
            raise_if_failed(self.counts[i], &self.token)
        return 0

    cdef bytes puzzle(self, int i):
        return self.puzzles[CELLS * i : CELLS * (i + 1)]

    def completions(self, list grids not None):
        """Returns, sorted, every puzzle with one solution that is made by adding one clue to one of `grids`."""
        cdef Subpuzzle* askers[BATCH]
        cdef Py_ssize_t first = 0, total = len(grids), index, idle
        cdef int i, n
        cdef bint progress
        cdef bytearray memory = bytearray(total * sizeof(Subpuzzle))
        cdef Subpuzzle* subs = <Subpuzzle*><char*>memory
        found = set()
        for index in range(total):
            start_subpuzzle(&subs[index], checked(grids[index]))
        while True:
            # Try few clues of each grid at a time, since each solution that is found rules out many others.
            n = idle = 0
            while n < min(BATCH, 4 * total + 28) and idle < total:
                askers[n] = &subs[first]
                progress = next_question(&subs[first], &self.puzzles[CELLS * n])
                n, idle, first = n + progress, 0 if progress else idle + 1, (first + 1) % total
            if n == 0:
                return sorted(found)
            self.count(n, 2)
            for i in range(n):
                if self.counts[i]:
                    note_solution(askers[i], &self.solutions[CELLS * i])
                if self.counts[i] == 1:
                    found.add(self.puzzle(i))

    def mutants(self, bytes grid not None, int n, int64_t most, uint64_t seed):
        """Makes `n` mutants of the grid, and returns (count, puzzle) for those with 1 to `most` solutions."""
        cdef const uint8_t* cells = checked(grid)
        cdef bytes clues = bytes([cell for cell in range(CELLS) if cells[cell]])
        cdef FsRandom random = fs_random_for(seed, 0)
        cdef int i
        if not (clues and 0 < n <= BATCH and most > 0):
            raise ValueError("there must be a clue, and room for the mutants")
        for i in range(n):
            memcpy(&self.puzzles[CELLS * i], cells, CELLS)
            change_clues(&self.puzzles[CELLS * i], clues, len(clues), &random)
        self.count(n, most + 1)
        return [(self.counts[i], self.puzzle(i)) for i in range(n) if 0 < self.counts[i] <= most]

    def unique(self, list grids not None):
        """Returns (puzzle, solution) for each of `grids` that has one solution."""
        cdef int i, n
        found = []
        for first in range(0, len(grids), BATCH):
            n = min(BATCH, len(grids) - first)
            for i in range(n):
                memcpy(&self.puzzles[CELLS * i], checked(grids[first + i]), CELLS)
            self.count(n, 2)
            found += [
                (grids[first + i], self.solutions[CELLS * i : CELLS * (i + 1)])
                for i in range(n) if self.counts[i] == 1
            ]
        return found


cdef const uint8_t* checked(bytes grid) except NULL:
    if len(grid) != CELLS or not is_grid(grid):
        raise ValueError("a grid is 81 bytes from 0 to 9")
    return grid
