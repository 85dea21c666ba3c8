# The part of engine.pyx that serves setting/estimates.py.

from fastsudoku._native.common cimport fs_count_bits

cdef extern from "variants/variant_engine.h" nogil:
    int64_t fs_variant_propagate(FsVariantSolver*, uint16_t* positions, size_t position_count, int64_t* blame)


@cython.final
cdef class Propagator:
    """Propagates positions of one geometry in the variant engine's lanes, with the same result on every CPU."""

    cdef Dispatcher dispatcher
    cdef readonly int64_t sweep_cost  # roughly, the vector operations for each position; set by `examine`

    def __cinit__(self, geometry, double timeout, bytearray stop):
        self.dispatcher = Dispatcher(geometry, timeout, stop, needs_solver=True)

    def examine(self, uint16_t[:, ::1] positions, Py_ssize_t[::1] cells, int64_t[::1] blame, double[::1] urgency):
        """Narrows each position in place, as fs_variant_propagate does. Returns False if time ran out.

        `cells` receives each position's open cell with the most `urgency` per candidate, or -1 if there is none.
        """
        cdef Py_ssize_t row, cell, n = positions.shape[0], cell_count = self.dispatcher.cell_count
        cdef int count
        cdef double best
        if not positions.shape[1] == blame.shape[0] == urgency.shape[0] == cell_count or cells.shape[0] != n:
            raise OptionError(f"the arrays do not fit {n} positions of {cell_count} cells")
        with nogil:
            self.sweep_cost = fs_variant_propagate(self.dispatcher.solver, &positions[0, 0], n, &blame[0])
            for row in range(n):
                cells[row], best = -1, 0
                for cell in range(cell_count if positions[row, 0] else 0):
                    count = fs_count_bits(positions[row, cell])
                    if count > 1 and urgency[cell] > best * count:
                        cells[row], best = cell, urgency[cell] / count
        raise_if_failed(self.sweep_cost, &self.dispatcher.token)
        return self.sweep_cost != HALTED
