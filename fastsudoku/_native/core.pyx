# distutils: sources = csrc/kernel/verify.c
"""The "cython" back end (see backends.protocol). Every buffer's size is checked here, before C sees it."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memset

from fastsudoku._native cimport engine
from fastsudoku._native.engine cimport HALTED, MOST_CELLS, OUT_OF_MEMORY, UNFINISHED
from fastsudoku._native.kernel cimport FS_CELLS, fs_is_solution
from fastsudoku._native.search cimport Shape, shape_of
from fastsudoku._native.cancel cimport RUNNING, TIMED_OUT, CancelToken, restart_clock, should_halt, start_token

from fastsudoku.status import COUNT_MALFORMED, COUNT_TIMEOUT, NO_GRID, Status

cdef enum Pick:
    SMALLEST, ONLY, ANY

cdef enum:
    # Puzzles per pass of the kernel: many times its lanes, and few enough for their counts to sit on the stack.
    PASS = 4096

cdef dict PICKS = {"smallest": SMALLEST, "only": ONLY, "any": ANY}
cdef int UNSOLVABLE = Status.UNSOLVABLE, UNIQUE = Status.UNIQUE, MULTIPLE = Status.MULTIPLE
cdef int SOLVED = Status.SOLVED, MALFORMED = Status.MALFORMED, TIMEOUT = Status.TIMEOUT
cdef int NO_GRID_BYTE = NO_GRID
cdef int64_t MALFORMED_COUNT = COUNT_MALFORMED, TIMEOUT_COUNT = COUNT_TIMEOUT


cdef int copy_marks(Shape shape, marks, uint32_t* copy) except -1:
    cdef int cell
    if len(marks) != shape.size:
        raise ValueError(f"{len(marks)} marks for {shape.size} cells")
    for cell in range(shape.size):
        copy[cell] = <uint32_t>marks[cell] & ((1u << shape.side) - 1)
    return 0


cdef int check_size(Shape shape, const uint8_t[::1] block, Py_ssize_t puzzles) except -1:
    if block.shape[0] != puzzles * shape.size:
        raise ValueError(f"a block of {block.shape[0]} bytes is not {puzzles} puzzles of {shape.size} cells")
    return 0


cdef inline bint is_cancelled(const CancelToken* token) noexcept nogil:
    return token.halt != RUNNING and token.halt != TIMED_OUT


cdef inline int64_t limit_for(Pick pick) noexcept nogil:
    return 1 if pick == ANY else 2


cdef inline bint has_grid(int status, Pick pick) noexcept nogil:
    return status == UNIQUE or status == SOLVED or (status == MULTIPLE and pick == SMALLEST)


cdef int conclude(
    Shape shape, const uint32_t* marks, Pick pick, int64_t count, uint8_t* grid, CancelToken* token
) noexcept nogil:
    """The status for a count, or OUT_OF_MEMORY. Only a puzzle with two solutions pays for the smallest."""
    cdef int64_t result = count
    if count == 2 and pick == SMALLEST:
        result = engine.find_smallest(shape, marks, grid, token)
    if result < 0:
        return TIMEOUT if result == HALTED else OUT_OF_MEMORY
    if count == 0:
        return UNSOLVABLE
    return SOLVED if pick == ANY else UNIQUE if count == 1 else MULTIPLE


def find(geometry, marks, int64_t limit, int64_t keep, double timeout, bytearray stop):
    cdef Shape shape = shape_of(geometry)
    cdef uint32_t[MOST_CELLS] allowed
    cdef CancelToken token
    cdef int64_t count
    copy_marks(shape, marks, allowed)
    cdef bytes found = PyBytes_FromStringAndSize(NULL, <object>keep * shape.size)
    cdef uint8_t* grids = <uint8_t*>PyBytes_AS_STRING(found)
    start_token(&token, stop, timeout)
    with nogil:
        count = engine.find(shape, allowed, limit, grids, keep, False, &token)
    engine.raise_if_failed(count, &token)
    if count == HALTED:
        return COUNT_TIMEOUT, []
    return count, [found[i * shape.size : (i + 1) * shape.size] for i in range(min(count, keep))]


def solve_marks(geometry, marks, str pick, double timeout, bytearray stop):
    cdef Shape shape = shape_of(geometry)
    cdef Pick wanted = PICKS[pick]
    cdef uint32_t[MOST_CELLS] allowed
    cdef uint8_t[MOST_CELLS] grid
    cdef CancelToken token
    cdef int64_t count
    cdef int status
    copy_marks(shape, marks, allowed)
    start_token(&token, stop, timeout)
    with nogil:
        count = engine.find(shape, allowed, limit_for(wanted), grid, 1, False, &token)
        status = conclude(shape, allowed, wanted, count, grid, &token)
    engine.raise_if_failed(status, &token)
    return status, PyBytes_FromStringAndSize(<char*>grid, shape.size) if has_grid(status, wanted) else None


cdef int solve_leftover(
    Shape shape, const uint8_t* puzzle, Pick pick, int64_t count, uint8_t* grid, CancelToken* token
) noexcept nogil:
    """The status of a puzzle to which the kernel's pass gave any count but 1."""
    cdef uint32_t[MOST_CELLS] marks
    if not engine.read_marks(shape, puzzle, marks):
        return MALFORMED
    restart_clock(token)
    if should_halt(token) and is_cancelled(token):
        return TIMEOUT
    if count == UNFINISHED:
        count = engine.find(shape, marks, limit_for(pick), grid, 1, True, token)
    return conclude(shape, marks, pick, count, grid, token)


cdef int solve_pass(
    Shape shape, const uint8_t* puzzles, size_t n, Pick pick, uint8_t* grids, uint8_t* statuses, CancelToken* token
) noexcept nogil:
    cdef int64_t[PASS] counts
    cdef size_t i, size = shape.size
    cdef int status
    engine.kernel_pass(shape, puzzles, n, limit_for(pick), grids, counts, token)
    for i in range(n):
        if is_cancelled(token):
            break
        if counts[i] == 1:
            status = SOLVED if pick == ANY else UNIQUE
        else:
            status = solve_leftover(shape, puzzles + i * size, pick, counts[i], grids + i * size, token)
            if status == OUT_OF_MEMORY:
                return status
            if not has_grid(status, pick):
                memset(grids + i * size, NO_GRID_BYTE, size)
        statuses[i] = status
    return 0


def solve_block(
    geometry, const uint8_t[::1] block, uint8_t[::1] solutions, uint8_t[::1] status, str pick, double timeout,
    bytearray stop
):
    cdef Shape shape = shape_of(geometry)
    cdef Pick wanted = PICKS[pick]
    cdef Py_ssize_t start = 0, n = status.shape[0]
    cdef int result = 0
    cdef CancelToken token
    check_size(shape, block, n)
    check_size(shape, solutions, n)
    start_token(&token, stop, timeout)
    with nogil:
        while start < n and result == 0 and not (should_halt(&token) and is_cancelled(&token)):
            result = solve_pass(
                shape, &block[start * shape.size], min(n - start, <Py_ssize_t>PASS), wanted,
                &solutions[start * shape.size], &status[start], &token,
            )
            start += PASS
    engine.raise_if_failed(result, &token)


cdef int count_leftovers(
    Shape shape, const uint8_t* puzzles, size_t n, int64_t limit, int64_t* counts, CancelToken* token
) noexcept nogil:
    cdef uint32_t[MOST_CELLS] marks
    cdef size_t i
    for i in range(n):
        if is_cancelled(token):
            break
        if counts[i] > 0:
            continue
        if not engine.read_marks(shape, puzzles + i * shape.size, marks):
            counts[i] = MALFORMED_COUNT
        elif counts[i] == UNFINISHED:
            restart_clock(token)
            should_halt(token)
            counts[i] = engine.find(shape, marks, limit, NULL, 0, True, token)
            if counts[i] == OUT_OF_MEMORY:
                return OUT_OF_MEMORY
            if counts[i] == HALTED:
                counts[i] = TIMEOUT_COUNT
    return 0


def count_block(geometry, const uint8_t[::1] block, int64_t[::1] counts, int64_t limit, double timeout, bytearray stop):
    cdef Shape shape = shape_of(geometry)
    cdef Py_ssize_t n = counts.shape[0]
    cdef int result
    cdef CancelToken token
    check_size(shape, block, n)
    if n == 0:
        return
    start_token(&token, stop, timeout)
    with nogil:
        engine.kernel_pass(shape, &block[0], n, limit, NULL, &counts[0], &token)
        result = count_leftovers(shape, &block[0], n, limit, &counts[0], &token)
    engine.raise_if_failed(result, &token)


cdef bint is_solution(Shape shape, const uint8_t* givens, const uint8_t* answer) noexcept nogil:
    cdef int cell, unit, place
    cdef uint32_t seen
    if shape.size == FS_CELLS:
        return fs_is_solution(givens, answer)
    for cell in range(shape.size):
        if not 1 <= answer[cell] <= shape.side or (givens[cell] and givens[cell] != answer[cell]):
            return False
    for unit in range(3 * shape.side):
        seen = 0
        for place in range(shape.side):
            seen |= 1u << (answer[shape.units[unit * shape.side + place]] - 1)
        if seen != (1u << shape.side) - 1:
            return False
    return True


def verify_block(geometry, const uint8_t[::1] block, const uint8_t[::1] answers, uint8_t[::1] verdicts, bytearray stop):
    cdef Shape shape = shape_of(geometry)
    cdef Py_ssize_t i, n = verdicts.shape[0]
    cdef CancelToken token
    check_size(shape, block, n)
    check_size(shape, answers, n)
    start_token(&token, stop, float("inf"))
    with nogil:
        for i in range(n):
            if i % PASS == 0 and should_halt(&token):
                break
            verdicts[i] = is_solution(shape, &block[i * shape.size], &answers[i * shape.size])
    engine.raise_if_failed(0, &token)
