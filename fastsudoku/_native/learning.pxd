from libc.stdint cimport int64_t, uint8_t, uint32_t

from fastsudoku._native.backtracking cimport HouseTables
from fastsudoku._native.cancel cimport CancelToken

# Counts solutions up to `limit`, and writes the first `keep` that it meets to `found`.
cdef int64_t count_by_learning(
    HouseTables tables, const uint32_t* candidates, int64_t limit, uint8_t* found, int64_t keep, CancelToken* token
) noexcept nogil
# Replaces `solution` with the smallest solution in reading order, and returns 0.
cdef int smallest_by_learning(
    HouseTables tables, const uint32_t* candidates, uint8_t* solution, CancelToken* token
) noexcept nogil
