from libc.stdint cimport int64_t, uint8_t, uint32_t

from fastsudoku._native.cancel cimport CancelToken

cdef extern from *:
    struct FsVariantSolver


cdef class VariantSolver:
    cdef object plan  # keeps the C plan alive
    cdef FsVariantSolver* solver
    cdef int cell_count

    # Each calls the function of the same name in csrc/variants/variant_engine.h.
    cdef int64_t count(self, const uint32_t* candidates, int64_t limit, uint8_t* found, int64_t keep) noexcept nogil
    cdef int make_smallest(self, const uint32_t* candidates, uint8_t* solution) noexcept nogil
    cdef int count_batch(
        self, const uint8_t* puzzles, size_t n, int64_t limit, uint8_t* solutions, int64_t* counts
    ) noexcept nogil


# Makes a solver for one thread, on the instruction set of the kernel `simd`. The token must outlive the solver.
cdef VariantSolver solver_for(geometry, const char* simd, CancelToken* token)
