from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from fastsudoku._native.cancel cimport CancelToken

cdef extern from "variants/rules.h" nogil:
    ctypedef struct FsRuleSolver


cdef class Solver:
    cdef object compiled  # keeps the plan alive
    cdef FsRuleSolver* solver
    cdef int size

    # These do what engine.pxd's find, find_smallest and kernel_pass do.
    cdef int64_t count(self, const uint32_t* marks, int64_t limit, uint8_t* found, int64_t keep) noexcept nogil
    cdef int make_smallest(self, const uint32_t* marks, uint8_t* solution) noexcept nogil
    cdef int count_batch(
        self, const uint8_t* puzzles, size_t n, int64_t limit, uint8_t* solutions, int64_t* counts
    ) noexcept nogil


# A solver for one thread, for a geometry of up to 16×16. The token must outlive it.
cdef Solver solver_for(geometry, CancelToken* token)
