from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from fastsudoku._native.cancel cimport CancelToken

cdef enum:
    MAX_SIDE = 25
    MAX_CELLS = 625
    MAX_PEERS = 64

cdef enum:  # what a search returns in place of a count
    HALTED = -1
    OUT_OF_MEMORY = -2
    THRASHED = -3  # the search used up its budget of dead ends

cdef struct HouseSet:
    uint64_t lines  # the rows, then the columns
    uint64_t boxes


cdef class HouseTables:
    cdef int side, cell_count, box_columns, peer_count
    cdef uint16_t houses[3 * MAX_CELLS]  # `side` cells for each row, then each column, then each box
    cdef uint16_t peers[MAX_CELLS * MAX_PEERS]  # `peer_count` cells for each cell
    cdef HouseSet houses_of[MAX_CELLS]


cdef struct Goal:
    int64_t limit, keep    # count up to `limit` solutions,
    uint8_t* found         # and write the first `keep` of them here
    bint in_reading_order  # guess in the first open cell, so that solutions come in ascending order


cdef HouseTables tables_of(geometry)

# Copies the candidates to `position` and applies singles there. Returns False on a contradiction.
cdef bint apply_singles(HouseTables tables, const uint32_t* candidates, uint32_t* position) noexcept nogil
# Searches a position that `apply_singles` made. Returns the count, HALTED, OUT_OF_MEMORY or THRASHED.
cdef int64_t backtrack(HouseTables tables, const uint32_t* position, Goal goal, CancelToken* token) noexcept nogil
