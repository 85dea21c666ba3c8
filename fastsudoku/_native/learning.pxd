from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from fastsudoku._native.cancel cimport CancelToken

cdef enum:
    MAX_SIDE = 25
    MAX_CELLS = 625

cdef enum:  # what a search returns in place of a count
    HALTED = -1
    OUT_OF_MEMORY = -2

cdef struct Problem:
    int side, box_columns
    const uint16_t* houses  # `side` cells for each row, then each column, then each box
    const uint32_t* candidates

# Counts solutions up to `limit`, and writes the first `keep` that it meets to `found`.
cdef int64_t count_by_learning(
    Problem problem, int64_t limit, uint8_t* found, int64_t keep, CancelToken* token
) noexcept nogil
# Replaces `solution` with the smallest solution in reading order, and returns 0.
cdef int smallest_by_learning(Problem problem, uint8_t* solution, CancelToken* token) noexcept nogil
