from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from fastsudoku._native.learning cimport MAX_SIZE
from fastsudoku._native.cancel cimport CancelToken

cdef struct HouseSet:
    uint64_t lines  # the rows, then the columns
    uint64_t boxes


cdef class Shape:
    cdef readonly int side, size
    cdef int box_columns, peer_count
    cdef uint16_t* houses  # `side` cells for each house
    cdef uint16_t* peers  # `peer_count` cells for each cell
    cdef HouseSet houses_of[MAX_SIZE]


cpdef Shape shape_of(geometry)

# Both return -1 if the token halted, and -2 if memory ran out. `stubborn` says that backtracking has
# already thrashed on this position.

# Counts solutions up to `limit`, and writes the first `keep` that it meets to `found`.
cdef int64_t find_solutions(
    Shape shape, const uint32_t* marks, int64_t limit, uint8_t* found, int64_t keep, bint stubborn, CancelToken* token
) noexcept nogil
# Replaces `solution` with the smallest in reading order, and returns 0.
cdef int make_smallest(
    Shape shape, const uint32_t* marks, uint8_t* solution, bint stubborn, CancelToken* token
) noexcept nogil
