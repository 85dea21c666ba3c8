from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t

from fastsudoku._native.cancel cimport CancelToken

cdef extern from "fastsudoku.h" nogil:
    enum:
        FS_CELL_GROUPS
        FS_NONE
        FS_TOP_SCORE

    ctypedef struct FsLink:
        int16_t candidate, group, cause
        bint holds

    ctypedef struct FsStep:
        int technique, score, placement, escape, group
        int elimination_count, cell_count, helper_count, link_count
        uint32_t units, cover_units
        unsigned digits, helper_digits
        uint8_t* cells
        uint8_t* helpers
        int16_t* eliminations
        FsLink* links

    ctypedef struct FsBoard:
        uint16_t* options
        uint8_t* digits
        int blanks

    ctypedef struct FsSolver:
        FsBoard board
        FsStep step


cdef class Solver:
    cdef FsSolver* state
    cdef int technique  # of the step that set the last score

    # `solution` is the only solution of `cells`.
    cdef void start(self, const uint8_t* cells, const uint8_t* solution) noexcept nogil
    # Solves on, and returns the score in tenths. It ends early with `ceiling` + 1 if a step would score more
    # than `ceiling`, and with -1 if the token halted.
    cdef int score(self, int ceiling, CancelToken* token) noexcept nogil
