from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t

from fastsudoku._native.cancel cimport CancelToken

cdef extern from "fastsudoku.h" nogil:
    enum:
        FS_CELL_GROUPS
        FS_NONE
        FS_BY_LEMMA
        FS_NO_CEILING

    ctypedef struct FsLink:
        int candidate, group, cause
        bint holds

    ctypedef struct FsLemma:
        int technique, score, placement, group, cell_count, link_count
        uint32_t houses, cover_houses
        unsigned digits
        uint8_t* cells
        const FsLink* links

    ctypedef struct FsPart:
        int cell_count
        unsigned digits

    ctypedef struct FsStep:
        int technique, score, placement, rectangle_type, group
        int elimination_count, cell_count, helper_count, link_count, lemma_count, part_count
        uint32_t houses, cover_houses
        unsigned digits, helper_digits
        uint8_t* cells
        uint8_t* helpers
        FsPart* parts
        int16_t* eliminations
        FsLink* links
        const FsLemma** lemmas

    ctypedef struct FsBoard:
        uint16_t* options
        uint8_t* digits
        int blanks

    ctypedef struct FsRating:
        int score, pearl, diamond, technique
        bint is_lower_bound

    ctypedef struct FsSolver:
        FsBoard board
        FsStep step
        FsRating rating
        bint frozen, uses_patterns, marks_are_deduced, out_of_memory
        int (*should_stop)(void* token) noexcept nogil
        void* token

# Writes the rating or the trial depth of the loaded puzzle, as bytes.
ctypedef void (*Measure)(FsSolver* solver, int ceiling, uint8_t* result) noexcept nogil


cdef class ClassicLogic:
    cdef FsSolver* state
    cdef int ceiling
    cdef bytearray stop
    cdef CancelToken token

    # Rates a puzzle for the generator. Returns the score in tenths, or a lower bound if that is over `ceiling`, or -1
    # if the token halted or memory ran out. `solution` must be the only one. logic.h explains `frozen`.
    cdef int score(
        self, const uint8_t* cells, const uint8_t* solution, int ceiling, bint frozen, CancelToken* token
    ) noexcept nogil
    cdef int raise_if_failed(self) except -1
    cdef bytes measure(self, Measure write, int size)
    cdef bytearray measure_all(self, Measure write, int size, const uint8_t[::1] block, const uint8_t[::1] solutions)
