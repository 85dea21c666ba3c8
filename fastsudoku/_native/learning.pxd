from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from fastsudoku._native.cancel cimport CancelToken

cdef enum:
    MAX_SIDE = 25
    MAX_SIZE = 625

cdef enum:  # what a search returns in place of a count
    HALTED = -1
    OUT_OF_MEMORY = -2

cdef struct Puzzle:
    int side, box_columns
    const uint16_t* houses  # `side` cells for each row, then each column, then each box
    const uint32_t* marks

# As find_solutions and make_smallest in search.pxd.
cdef int64_t count_by_learning(Puzzle puzzle, int64_t limit, uint8_t* found, int64_t keep, CancelToken* token) noexcept nogil
cdef int smallest_by_learning(Puzzle puzzle, uint8_t* solution, CancelToken* token) noexcept nogil
