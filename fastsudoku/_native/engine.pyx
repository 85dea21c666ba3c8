"""Which search gets a puzzle: the 9×9 kernel first, and the general search where that is absent or thrashes."""

import os

from libc.math cimport INFINITY
from libc.stdint cimport uint16_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from fastsudoku._native.kernel cimport *
from fastsudoku._native.search cimport find_solutions, make_smallest, shape_of
from fastsudoku._native.cancel cimport RUNNING, raise_if_cancelled, restart_clock, should_halt

from fastsudoku.errors import BackendUnavailableError
from fastsudoku.geometry import CLASSIC

cdef enum:
    GUESSES_PER_POLL = 500
    # Winning the GIL back can take milliseconds, so a puzzle that takes microseconds keeps it.
    GUESSES_WITH_THE_GIL = 24
    # A search that has closed this many branches has a wide tree. One that only descends is better off in boxes.
    LEAVES_BEFORE_LANES = 14

cdef Shape classic = shape_of(CLASSIC)
cdef const FsKernel* kernel = fs_kernel(0)


def kernel_names():
    """The kernels that this CPU can run, fastest first."""
    names = []
    while fs_kernel(len(names)) != NULL:
        names.append(fs_kernel(len(names)).name.decode())
    return [*names, "off"]


def kernel_name():
    return kernel.name.decode() if kernel != NULL else "off"


def use_kernel(name):
    """Switches every later search in this process. No search may be running."""
    global kernel
    names = kernel_names()
    if name not in names:
        raise BackendUnavailableError(f"FASTSUDOKU_SIMD is {name!r}, but this CPU can run only {', '.join(names)}")
    kernel = fs_kernel(names.index(name))


def guesses_to_prove(const uint8_t[:, ::1] puzzles):
    """For each puzzle, the guesses that counting to two takes in the fixed order: a measure that never changes."""
    cdef FsSearch search
    if kernel == NULL or puzzles.shape[1] != FS_CELLS:
        raise ValueError("only a kernel counts guesses, and only for rows of 81 cells")
    guesses = []
    for row in range(puzzles.shape[0]):
        fs_search_start(&search, 2, NULL, 0)
        fs_search_push_givens(&search, &puzzles[row, 0])
        kernel.resume(&search, FS_GUESS_BUDGET)
        guesses.append(search.guesses)
    return guesses


use_kernel(os.environ.get("FASTSUDOKU_SIMD") or kernel_name())


cdef inline bint has_kernel(Shape shape) noexcept nogil:
    return kernel != NULL and shape.size == FS_CELLS


cdef inline FsOrder order_for(int64_t limit, const uint8_t* solution) noexcept nogil:
    """Past a limit of 1, a solution is used only if it is the only one."""
    return FS_FIXED_ORDER if limit == 1 and solution != NULL else FS_ANY_ORDER


cdef bint read_marks(Shape shape, const uint8_t* givens, uint32_t* marks) noexcept nogil:
    cdef uint32_t every_digit = (1u << shape.side) - 1
    cdef int cell
    for cell in range(shape.size):
        if givens[cell] > shape.side:
            return False
        marks[cell] = 1u << (givens[cell] - 1) if givens[cell] else every_digit
    return True


cdef inline void narrow(const uint32_t* marks, uint16_t* sets) noexcept nogil:
    cdef int cell
    for cell in range(FS_CELLS):
        sets[cell] = <uint16_t>marks[cell]


cdef void push_marks(FsSearch* search, const uint32_t* marks) noexcept nogil:
    cdef uint16_t[FS_CELLS] sets
    narrow(marks, sets)
    fs_search_push(search, sets)


cdef int poll(void* token) noexcept nogil:
    return should_halt(<CancelToken*>token)


cdef int64_t drop_dead_branches(FsSearch* search, CancelToken* token) noexcept nogil:
    """Pops positions until one has a solution. Negative if the general search failed."""
    cdef uint16_t[FS_CELLS] sets
    cdef uint32_t[FS_CELLS] marks
    cdef int64_t count = 0
    cdef int cell
    while search.depth > 0 and count == 0:
        fs_search_peek(search, search.depth - 1, sets)
        for cell in range(FS_CELLS):
            marks[cell] = sets[cell]
        count = find_solutions(classic, marks, 1, NULL, 0, True, token)
        if count == 0:
            search.depth -= 1
    return count


cdef int64_t prove(FsSearch* search, const uint32_t* marks, CancelToken* token) noexcept nogil:
    """Counts to two. That takes a hard puzzle's whole tree, in any order, so the lanes can share it."""
    while search.depth > 0 and search.guesses + 1 - search.depth < LEAVES_BEFORE_LANES:
        kernel.resume(search, LEAVES_BEFORE_LANES)
    if search.depth == 0:
        return search.count
    cdef FsWorkspace* workspace = <FsWorkspace*>malloc(sizeof(FsWorkspace))
    if workspace == NULL:
        return OUT_OF_MEMORY
    kernel.prove(search, workspace)
    free(workspace)
    if search.depth == 0:
        return search.count
    return find_solutions(classic, marks, 2, search.found, search.keep, True, token)


cdef int64_t finish(FsSearch* search, const uint32_t* marks, CancelToken* token) noexcept nogil:
    cdef int64_t before, result
    cdef int fruitless_guesses = 0
    cdef FsLongCount progress
    if search.limit == 2 and search.order == FS_ANY_ORDER:
        return prove(search, marks, token)
    narrow(marks, progress.root)
    progress.should_halt, progress.context, progress.tried_root_at, progress.loss = poll, token, 0, 0
    while True:
        before = search.count
        kernel.resume(search, GUESSES_PER_POLL)
        if search.depth == 0:
            return search.count
        if should_halt(token) or fs_count_ahead(kernel, search, &progress) < 0:
            return HALTED
        fruitless_guesses = fruitless_guesses + GUESSES_PER_POLL if search.count == before else 0
        if fruitless_guesses >= FS_GUESS_BUDGET:
            if search.limit <= 2:
                return find_solutions(classic, marks, search.limit, search.found, search.keep, True, token)
            # A long count stays in the kernel, which is far faster wherever solutions are dense.
            result = drop_dead_branches(search, token)
            if result < 0:
                return result
            fruitless_guesses = 0


cdef int64_t find(
    Shape shape, const uint32_t* marks, int64_t limit, uint8_t* found, int64_t keep, bint tried, CancelToken* token
) noexcept nogil:
    cdef FsSearch search
    if not has_kernel(shape) or (tried and limit <= 2):
        return find_solutions(shape, marks, limit, found, keep, has_kernel(shape), token)
    fs_search_start(&search, limit, found, keep)
    search.order = FS_FIXED_ORDER if keep else FS_ANY_ORDER
    push_marks(&search, marks)
    return finish(&search, marks, token)


cdef int find_smallest(Shape shape, const uint32_t* marks, uint8_t* solution, CancelToken* token) noexcept nogil:
    cdef FsSearch search
    if has_kernel(shape):
        fs_search_start(&search, 1, solution, 1)
        search.order = FS_ASCENDING
        push_marks(&search, marks)
        kernel.resume(&search, GUESSES_PER_POLL)
        if search.depth == 0:
            return 0
    return make_smallest(shape, marks, solution, has_kernel(shape), token)


cdef int64_t count_one(const uint8_t* givens, int64_t limit, uint8_t* solution, CancelToken* token) noexcept:
    cdef FsSearch search
    cdef uint32_t[FS_CELLS] marks
    if kernel != NULL:
        fs_search_start(&search, limit, solution, 1)
        search.order = order_for(limit, solution)
        fs_search_push_givens(&search, givens)
        kernel.resume(&search, GUESSES_WITH_THE_GIL)
        if search.depth == 0:
            return search.count
    with nogil:
        read_marks(classic, givens, marks)
        if kernel != NULL:
            return finish(&search, marks, token)
        return find_solutions(classic, marks, limit, solution, 1, False, token)


cdef FsBatch new_batch(
    const uint8_t* puzzles, size_t n, int64_t limit, uint8_t* solutions, int64_t* counts, CancelToken* token
) noexcept nogil:
    cdef FsBatch batch
    memset(&batch, 0, sizeof(batch))
    batch.puzzles, batch.size, batch.limit, batch.budget = puzzles, n, limit, FS_GUESS_BUDGET
    batch.solutions, batch.counts, batch.order = solutions, counts, order_for(limit, solutions)
    batch.should_halt, batch.context = poll, token
    return batch


cdef void run_batch(Shape shape, FsBatch* batch, bint smallest) noexcept nogil:
    cdef FsWorkspace* workspace = <FsWorkspace*>malloc(sizeof(FsWorkspace)) if has_kernel(shape) else NULL
    cdef size_t i
    if workspace == NULL:
        for i in range(batch.size):
            batch.counts[i] = UNFINISHED
    elif smallest:
        fs_solve_smallest(kernel, batch, workspace)
    else:
        kernel.count_batch(batch, workspace)
    free(workspace)


cdef void run_untimed(Shape shape, FsBatch batch, bint smallest, CancelToken* token) noexcept nogil:
    cdef double timeout = token.timeout
    token.timeout = INFINITY  # the guess budget already bounds the kernel's work on each puzzle
    restart_clock(token)
    run_batch(shape, &batch, smallest)
    token.timeout = timeout


cdef void kernel_pass(
    Shape shape, const uint8_t* puzzles, size_t n, int64_t limit, uint8_t* solutions, int64_t* counts, CancelToken* token
) noexcept nogil:
    run_untimed(shape, new_batch(puzzles, n, limit, solutions, counts, token), False, token)


cdef void smallest_pass(
    Shape shape, const uint8_t* puzzles, size_t n, uint8_t* solutions, int64_t* counts, CancelToken* token
) noexcept nogil:
    run_untimed(shape, new_batch(puzzles, n, 2, solutions, counts, token), True, token)


cdef void complete_batch(FsBatch* batch, CancelToken* token) noexcept nogil:
    cdef uint32_t[FS_CELLS] marks
    cdef uint8_t* solution
    cdef size_t i
    run_batch(classic, batch, False)
    for i in range(batch.size):
        if token.halt != RUNNING:
            batch.counts[i] = HALTED
        elif batch.counts[i] == UNFINISHED:
            read_marks(classic, batch.puzzles + FS_CELLS * i, marks)
            if batch.barred_cells != NULL:
                marks[batch.barred_cells[i]] &= ~(1u << (batch.barred_digits[i] - 1))
            solution = batch.solutions + FS_CELLS * i if batch.solutions != NULL else NULL
            batch.counts[i] = find(classic, marks, batch.limit, solution, solution != NULL, True, token)
            should_halt(token)


cdef void count_classic(
    const uint8_t* puzzles, size_t n, int64_t limit, uint8_t* solutions, int64_t* counts, CancelToken* token
) noexcept nogil:
    cdef FsBatch batch = new_batch(puzzles, n, limit, solutions, counts, token)
    complete_batch(&batch, token)


cdef void find_others(
    const uint8_t* puzzles, const uint8_t* cells, const uint8_t* digits, size_t n, int64_t* counts, CancelToken* token
) noexcept nogil:
    cdef FsBatch batch = new_batch(puzzles, n, 1, NULL, counts, token)
    batch.barred_cells, batch.barred_digits = cells, digits
    complete_batch(&batch, token)


cdef int raise_if_failed(int64_t result, const CancelToken* token) except -1:
    raise_if_cancelled(token)
    if result == OUT_OF_MEMORY:
        raise MemoryError
    return 0
