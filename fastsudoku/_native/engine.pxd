from libc.stdint cimport int64_t, uint8_t, uint32_t

from fastsudoku._native.search cimport Shape
from fastsudoku._native.cancel cimport CancelToken

# What stands in place of a count.
cdef enum:
    HALTED = -1  # the token says why
    OUT_OF_MEMORY = -2
    UNFINISHED = -3

cdef enum:
    MOST_CELLS = 625

# Fills `marks` from givens. False if a byte is above the side.
cdef bint read_marks(Shape shape, const uint8_t* givens, uint32_t* marks) noexcept nogil

# Counts solutions up to `limit`, and writes the first `keep` that it meets to `found`.
# `tried` says that `kernel_pass` left this puzzle unfinished.
cdef int64_t find(
    Shape shape, const uint32_t* marks, int64_t limit, uint8_t* found, int64_t keep, bint tried, CancelToken* token
) noexcept nogil
# Replaces `solution` with the smallest in reading order, and returns 0.
cdef int find_smallest(Shape shape, const uint32_t* marks, uint8_t* solution, CancelToken* token) noexcept nogil

# Counts what the kernel can count quickly, and leaves the other counts UNFINISHED. A malformed puzzle gets 0 or
# UNFINISHED. `solutions` is NULL, or gets one solution per puzzle. The results are void if the token is cancelled.
cdef void kernel_pass(
    Shape shape, const uint8_t* puzzles, size_t n, int64_t limit, uint8_t* solutions, int64_t* counts, CancelToken* token
) noexcept nogil
# `kernel_pass` with a limit of 2, where each solution is the smallest.
cdef void smallest_pass(
    Shape shape, const uint8_t* puzzles, size_t n, uint8_t* solutions, int64_t* counts, CancelToken* token
) noexcept nogil

# The rest are for well-formed 9×9 puzzles.

# `find` for one puzzle. It is called with the GIL, and releases it only if the puzzle takes a while.
cdef int64_t count_one(const uint8_t* givens, int64_t limit, uint8_t* solution, CancelToken* token) noexcept
# `kernel_pass`, and then `find` for whatever is left. The token's timeout covers the whole call.
cdef void count_classic(
    const uint8_t* puzzles, size_t n, int64_t limit, uint8_t* solutions, int64_t* counts, CancelToken* token
) noexcept nogil
# counts[i] is 1 if puzzle i has a solution in which the blank cells[i] is not digits[i], else 0.
cdef void find_others(
    const uint8_t* puzzles, const uint8_t* cells, const uint8_t* digits, size_t n, int64_t* counts, CancelToken* token
) noexcept nogil

# Raises for a cancelled token or a lack of memory, after which HALTED means a timeout.
cdef int raise_if_failed(int64_t result, const CancelToken* token) except -1
