"""The "cython" back end (see backends.protocol). Every buffer's size is checked here, before C sees it."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memset

from fastsudoku._native cimport engine
from fastsudoku._native.engine cimport HALTED, MOST_CELLS, OUT_OF_MEMORY, UNFINISHED
from fastsudoku._native.kernel cimport FS_CELLS, fs_is_solution
from fastsudoku._native.search cimport Shape, shape_of
from fastsudoku._native.cancel cimport RUNNING, TIMED_OUT, CancelToken, restart_clock, should_halt, start_token
from fastsudoku._native.variants cimport Solver, solver_for

from fastsudoku._native.engine import kernel_name
from fastsudoku.status import COUNT_MALFORMED, COUNT_TIMEOUT, NO_GRID, Status

cdef enum Pick:
    SMALLEST, ONLY, ANY

cdef enum:
    # Puzzles per pass of the kernel: many times its lanes, and few enough for their counts to sit on the stack.
    PASS = 4096
    PUZZLES_FOR_LANES = 16
    TRIAL_PASS = 32  # shows whether the lanes suit a batch of small grids

cdef dict PICKS = {"smallest": SMALLEST, "only": ONLY, "any": ANY}
cdef int UNSOLVABLE = Status.UNSOLVABLE, UNIQUE = Status.UNIQUE, MULTIPLE = Status.MULTIPLE
cdef int SOLVED = Status.SOLVED, MALFORMED = Status.MALFORMED, TIMEOUT = Status.TIMEOUT
cdef int NO_GRID_BYTE = NO_GRID
cdef int64_t MALFORMED_COUNT = COUNT_MALFORMED, TIMEOUT_COUNT = COUNT_TIMEOUT


@cython.final
cdef class Search:
    """One call's token, and the searches that suit its geometry. Each method does what its like in engine.pxd does."""

    cdef int side, size
    cdef CancelToken token
    cdef Shape shape    # for the classic rules
    cdef Solver solver  # for any others, and for the first pass of a batch of small grids
    cdef bint uses_lanes  # the solver's, in the first pass

    def __cinit__(self, geometry, double timeout, bytearray stop, Py_ssize_t puzzles=1):
        self.side, self.size = geometry.side, geometry.cell_count
        start_token(&self.token, stop, timeout)
        if geometry.is_variant:
            self.solver = solver_for(geometry, &self.token)
            self.uses_lanes = True
            return
        self.shape = shape_of(geometry)
        if puzzles >= PUZZLES_FOR_LANES and self.size < FS_CELLS and kernel_name() != "off":
            self.solver = solver_for(geometry, &self.token)
            self.uses_lanes = True

    cdef bint read_marks(self, const uint8_t* givens, uint32_t* marks) noexcept nogil:
        cdef int cell
        for cell in range(self.size):
            if givens[cell] > self.side:
                return False
            marks[cell] = 1u << (givens[cell] - 1) if givens[cell] else (1u << self.side) - 1
        return True

    cdef int64_t find(
        self, const uint32_t* marks, int64_t limit, uint8_t* found, int64_t keep, bint tried
    ) noexcept nogil:
        if self.shape is None:
            return self.solver.count(marks, limit, found, keep)
        return engine.find(self.shape, marks, limit, found, keep, tried, &self.token)

    cdef int find_smallest(self, const uint32_t* marks, uint8_t* solution) noexcept nogil:
        if self.shape is None:
            return self.solver.make_smallest(marks, solution)
        return engine.find_smallest(self.shape, marks, solution, &self.token)

    cdef int first_pass(
        self, const uint8_t* puzzles, size_t n, int64_t limit, uint8_t* solutions, int64_t* counts
    ) noexcept nogil:
        """Returns 0, or OUT_OF_MEMORY."""
        if not self.uses_lanes:
            engine.kernel_pass(self.shape, puzzles, n, limit, solutions, counts, &self.token)
            return 0
        cdef double timeout = self.token.timeout
        self.token.timeout = INFINITY  # a budget already bounds the work on each puzzle
        restart_clock(&self.token)
        cdef int result = self.solver.count_batch(puzzles, n, limit, solutions, counts)
        self.token.timeout = timeout
        return OUT_OF_MEMORY if result == OUT_OF_MEMORY else 0


cdef int copy_marks(Search search, marks, uint32_t* copy) except -1:
    cdef int cell
    if len(marks) != search.size:
        raise ValueError(f"{len(marks)} marks for {search.size} cells")
    for cell in range(search.size):
        copy[cell] = <uint32_t>marks[cell] & ((1u << search.side) - 1)
    return 0


cdef int check_size(Search search, const uint8_t[::1] block, Py_ssize_t puzzles) except -1:
    if block.shape[0] != puzzles * search.size:
        raise ValueError(f"a block of {block.shape[0]} bytes is not {puzzles} puzzles of {search.size} cells")
    return 0


cdef inline bint is_cancelled(const CancelToken* token) noexcept nogil:
    return token.halt != RUNNING and token.halt != TIMED_OUT


cdef inline int64_t limit_for(Pick pick) noexcept nogil:
    return 1 if pick == ANY else 2


cdef inline bint has_grid(int status, Pick pick) noexcept nogil:
    return status == UNIQUE or status == SOLVED or (status == MULTIPLE and pick == SMALLEST)


cdef int conclude(
    Search search, const uint32_t* marks, Pick pick, int64_t count, uint8_t* grid
) noexcept nogil:
    """The status for a count, or OUT_OF_MEMORY. Only a puzzle with two solutions pays for the smallest."""
    cdef int64_t result = count
    if count == 2 and pick == SMALLEST:
        result = search.find_smallest(marks, grid)
    if result < 0:
        return TIMEOUT if result == HALTED else OUT_OF_MEMORY
    if count == 0:
        return UNSOLVABLE
    return SOLVED if pick == ANY else UNIQUE if count == 1 else MULTIPLE


def find(geometry, marks, int64_t limit, int64_t keep, double timeout, bytearray stop):
    cdef Search search = Search(geometry, timeout, stop)
    cdef uint32_t[MOST_CELLS] allowed
    cdef int64_t count
    copy_marks(search, marks, allowed)
    cdef bytes found = PyBytes_FromStringAndSize(NULL, <object>keep * search.size)
    cdef uint8_t* grids = <uint8_t*>PyBytes_AS_STRING(found)
    with nogil:
        count = search.find(allowed, limit, grids, keep, False)
    engine.raise_if_failed(count, &search.token)
    if count == HALTED:
        return COUNT_TIMEOUT, []
    return count, [found[i * search.size : (i + 1) * search.size] for i in range(min(count, keep))]


def solve_marks(geometry, marks, str pick, double timeout, bytearray stop):
    cdef Search search = Search(geometry, timeout, stop)
    cdef Pick wanted = PICKS[pick]
    cdef uint32_t[MOST_CELLS] allowed
    cdef uint8_t[MOST_CELLS] grid
    cdef int64_t count
    cdef int status
    copy_marks(search, marks, allowed)
    with nogil:
        count = search.find(allowed, limit_for(wanted), grid, 1, False)
        status = conclude(search, allowed, wanted, count, grid)
    engine.raise_if_failed(status, &search.token)
    return status, PyBytes_FromStringAndSize(<char*>grid, search.size) if has_grid(status, wanted) else None


cdef int solve_leftover(
    Search search, const uint8_t* puzzle, Pick pick, int64_t count, uint8_t* grid
) noexcept nogil:
    """The status of a puzzle for which the first pass has no grid to give."""
    cdef uint32_t[MOST_CELLS] marks
    if not search.read_marks(puzzle, marks):
        return MALFORMED
    restart_clock(&search.token)
    if should_halt(&search.token) and is_cancelled(&search.token):
        return TIMEOUT
    if count == UNFINISHED:
        count = search.find(marks, limit_for(pick), grid, 1, True)
    return conclude(search, marks, pick, count, grid)


cdef int solve_pass(
    Search search, const uint8_t* puzzles, size_t n, Pick pick, uint8_t* grids, uint8_t* statuses
) noexcept nogil:
    cdef int64_t[PASS] counts
    cdef size_t i, size = search.size, leftovers = 0
    cdef int status
    cdef bint has_smallest = pick == SMALLEST and not search.uses_lanes
    # Of several classic solutions, "any" is the one that the general search meets first.
    cdef bint needs_proof = pick == ANY and search.shape is not None and search.uses_lanes
    if has_smallest:
        engine.smallest_pass(search.shape, puzzles, n, grids, counts, &search.token)
    elif search.first_pass(puzzles, n, 2 if needs_proof else limit_for(pick), grids, counts) == OUT_OF_MEMORY:
        return OUT_OF_MEMORY
    for i in range(n):
        if is_cancelled(&search.token):
            break
        if needs_proof and counts[i] == 2:
            counts[i] = UNFINISHED
        if counts[i] == 1:
            status = SOLVED if pick == ANY else UNIQUE
        elif counts[i] == 2 and has_smallest:
            status = MULTIPLE
        else:
            leftovers += counts[i] == UNFINISHED or (counts[i] == 2 and pick == SMALLEST)
            status = solve_leftover(search, puzzles + i * size, pick, counts[i], grids + i * size)
            if status == OUT_OF_MEMORY:
                return status
            if not has_grid(status, pick):
                memset(grids + i * size, NO_GRID_BYTE, size)
        statuses[i] = status
    if search.shape is not None and 2 * leftovers > n:
        search.uses_lanes = False  # the general search had to do most of it again
    return 0


def solve_block(
    geometry, const uint8_t[::1] block, uint8_t[::1] solutions, uint8_t[::1] status, str pick, double timeout,
    bytearray stop
):
    cdef Search search = Search(geometry, timeout, stop, status.shape[0])
    cdef Pick wanted = PICKS[pick]
    cdef Py_ssize_t start = 0, n = status.shape[0]
    cdef Py_ssize_t step = TRIAL_PASS if search.shape is not None and search.uses_lanes else PASS
    cdef int result = 0
    check_size(search, block, n)
    check_size(search, solutions, n)
    with nogil:
        while start < n and result == 0 and not (should_halt(&search.token) and is_cancelled(&search.token)):
            result = solve_pass(
                search, &block[start * search.size], min(n - start, step), wanted,
                &solutions[start * search.size], &status[start],
            )
            start, step = start + step, PASS
    engine.raise_if_failed(result, &search.token)


cdef int count_leftovers(
    Search search, const uint8_t* puzzles, size_t n, int64_t limit, int64_t* counts
) noexcept nogil:
    cdef uint32_t[MOST_CELLS] marks
    cdef size_t i
    for i in range(n):
        if is_cancelled(&search.token):
            break
        if counts[i] > 0:
            continue
        if not search.read_marks(puzzles + i * search.size, marks):
            counts[i] = MALFORMED_COUNT
        elif counts[i] == UNFINISHED:
            restart_clock(&search.token)
            should_halt(&search.token)
            counts[i] = search.find(marks, limit, NULL, 0, True)
            if counts[i] == OUT_OF_MEMORY:
                return OUT_OF_MEMORY
            if counts[i] == HALTED:
                counts[i] = TIMEOUT_COUNT
    return 0


def count_block(geometry, const uint8_t[::1] block, int64_t[::1] counts, int64_t limit, double timeout, bytearray stop):
    cdef Search search = Search(geometry, timeout, stop, counts.shape[0])
    cdef Py_ssize_t n = counts.shape[0]
    cdef int result
    check_size(search, block, n)
    if n == 0:
        return
    with nogil:
        result = search.first_pass(&block[0], n, limit, NULL, &counts[0])
        if result == 0:
            result = count_leftovers(search, &block[0], n, limit, &counts[0])
    engine.raise_if_failed(result, &search.token)


include "verifying.pxi"
