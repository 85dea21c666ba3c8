from libc.stdint cimport int64_t, uint8_t, uint32_t

from fastsudoku._native.backtracking cimport HouseTables
from fastsudoku._native.cancel cimport CancelToken

cdef extern from *:
    struct FsVariantSolver

# docs/internals/engines.md has the table of which engine gets which puzzle.
cdef enum Engine:
    KERNEL          # the 9×9 vector kernel, which hands over to LEARNING if it thrashes
    BACKTRACKING    # backtracking.pyx, which does the same
    LEARNING        # clause learning, in learning.pyx
    VARIANT_ENGINE  # csrc/variants/

# Which solution the caller wants, if there are several.
cdef enum Pick:
    SMALLEST, ONLY, ANY

# What a pass over a batch may leave in place of a count.
cdef enum:
    UNFINISHED = -3
    NOT_SMALLEST = -4  # the puzzle has several solutions, and the grid written may not be the smallest


# Any function here may return HALTED (the token says why) or OUT_OF_MEMORY, from backtracking.pxd.
cdef class Dispatcher:
    cdef int side, cell_count
    cdef CancelToken token
    cdef Engine engine         # for one puzzle
    cdef Engine batch_engine   # for the first pass over a batch; BACKTRACKING makes no such pass
    cdef HouseTables tables    # None for a variant
    cdef object plan           # keeps alive the VariantPlan that `solver` reads
    cdef FsVariantSolver* solver  # NULL unless one of the two engines is VARIANT_ENGINE

    # Copies one puzzle's candidates from a Python sequence.
    cdef int copy_candidates(self, candidates, uint32_t* copy) except -1
    # Counts solutions up to `limit`, and writes the first `keep` that it meets to `found`.
    cdef int64_t count(self, const uint32_t* candidates, int64_t limit, uint8_t* found, int64_t keep) noexcept nogil
    # Counts the solutions of a puzzle that a pass left UNFINISHED. `solution` may be NULL.
    cdef int64_t count_unfinished(self, const uint32_t* candidates, int64_t limit, uint8_t* solution) noexcept nogil
    # Replaces `solution` with the smallest solution in reading order, and returns 0.
    cdef int make_smallest(self, const uint32_t* candidates, uint8_t* solution) noexcept nogil

    # A *pass* does the quick puzzles of a batch together, leaves the others UNFINISHED, and returns 0. A malformed
    # puzzle gets 0 or UNFINISHED. The results mean nothing if the token is cancelled.
    cdef int count_pass(self, const uint8_t* puzzles, size_t n, int64_t limit, int64_t* counts) noexcept nogil
    cdef int solve_pass(
        self, const uint8_t* puzzles, size_t n, Pick pick, uint8_t* solutions, int64_t* counts
    ) noexcept nogil


# Fills `candidates` from the givens. Returns False if a byte is above the side.
cdef bint read_givens(int side, const uint8_t* givens, uint32_t* candidates) noexcept nogil

# Counts as `Dispatcher.count` does, under the classic rules, starting on the engine that the caller names.
cdef int64_t count_on(
    Engine engine, HouseTables tables, const uint32_t* candidates, int64_t limit, uint8_t* found, int64_t keep,
    CancelToken* token
) noexcept nogil

# The next four are for well-formed classic 9×9 puzzles, and need no Dispatcher.

# Counts one puzzle's solutions. Call it with the GIL, which it releases only if the puzzle takes a while.
cdef int64_t count_one(const uint8_t* givens, int64_t limit, uint8_t* solution, CancelToken* token) noexcept
# Replaces `solution` with the smallest solution in reading order, and returns 0.
cdef int make_one_smallest(const uint8_t* givens, uint8_t* solution, CancelToken* token) noexcept nogil
# Counts every puzzle of a batch to the end. The token's timeout covers the whole call.
cdef void count_classic(
    const uint8_t* puzzles, size_t n, int64_t limit, uint8_t* solutions, int64_t* counts, CancelToken* token
) noexcept nogil
# Sets counts[i] to 1 if puzzle i has a solution in which the blank cells[i] is not digits[i], and otherwise to 0.
cdef void find_others(
    const uint8_t* puzzles, const uint8_t* cells, const uint8_t* digits, size_t n, int64_t* counts, CancelToken* token
) noexcept nogil

# Raises if the token was cancelled or memory ran out. If it returns, a HALTED result means a timeout.
cdef int raise_if_failed(int64_t result, const CancelToken* token) except -1
