# Declarations that several modules share. They are all inline, so there is no module to import.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

cdef extern from "fastsudoku.h" nogil:
    int fs_lowest_index(uint64_t bits)
    int fs_count_bits(uint64_t bits)
    uint32_t fs_lowest_bit(uint32_t bits)
    uint32_t fs_without_lowest(uint32_t bits)

    ctypedef struct FsRandom:
        pass
    FsRandom fs_random_for(uint64_t seed, uint64_t item)
    uint64_t fs_random_next(FsRandom* random)
    uint32_t fs_random_below(FsRandom* random, uint32_t bound)

cdef enum:
    CELLS = 81
    UNRATED = 255

cdef struct PackedRating:  # as in fastsudoku/logic/rating.py
    uint8_t score, technique, is_lower_bound, pearl, diamond


cdef inline bint is_grid(const uint8_t* cells) noexcept nogil:
    """Whether all 81 cells are from 0 to 9."""
    cdef uint8_t largest = 0
    cdef int cell
    for cell in range(CELLS):
        largest = max(largest, cells[cell])
    return largest <= 9
