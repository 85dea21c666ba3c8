# VSIDS: branches on the candidate that was most involved in recent conflicts. A heap keeps it on top.

cdef double ACTIVITY_GROWTH = 1.03  # each conflict counts this much more than the one before
cdef double MAX_ACTIVITY = 1e100


cdef inline void put_in_heap(Learner* s, int candidate, int index) noexcept nogil:
    s.heap[index] = candidate
    s.heap_indices[candidate] = index


cdef inline void sift_up(Learner* s, int candidate, int index) noexcept nogil:
    cdef double activity = s.activity[candidate]
    while index and s.activity[s.heap[(index - 1) >> 1]] < activity:
        put_in_heap(s, s.heap[(index - 1) >> 1], index)
        index = (index - 1) >> 1
    put_in_heap(s, candidate, index)


cdef inline int pop_most_active(Learner* s) noexcept nogil:
    s.heap_count -= 1
    cdef int top = s.heap[0], last = s.heap[s.heap_count], index = 0, child = 1
    while child < s.heap_count:
        child += s.activity[s.heap[child + 1]] > s.activity[s.heap[child]]
        if s.activity[s.heap[child]] <= s.activity[last]:
            break
        put_in_heap(s, s.heap[child], index)
        index, child = child, 2 * child + 1
    put_in_heap(s, last, index)
    s.heap_indices[top] = UNDEFINED
    return top


cdef inline void heap_insert(Learner* s, int candidate) noexcept nogil:
    """Makes sure that the candidate is on the heap."""
    if s.heap_indices[candidate] == UNDEFINED:
        s.heap_count += 1
        sift_up(s, candidate, s.heap_count - 1)


cdef void start_activity(Learner* s) noexcept nogil:
    cdef int candidate
    s.increment = 1
    for candidate in range(s.candidate_count):
        s.activity[candidate] = 1.0 / fs_count_bits(s.alive[s.candidates[candidate].groups[CELL]])
        s.heap_indices[candidate] = UNDEFINED
        heap_insert(s, candidate)


cdef inline void bump_activity(Learner* s, int candidate) noexcept nogil:
    s.activity[candidate] += s.increment
    if s.heap_indices[candidate] != UNDEFINED:
        sift_up(s, candidate, s.heap_indices[candidate])


cdef void decay_activity(Learner* s) noexcept nogil:
    cdef int candidate
    s.increment *= ACTIVITY_GROWTH
    if s.increment > MAX_ACTIVITY:
        s.increment /= MAX_ACTIVITY
        for candidate in range(s.candidate_count):
            s.activity[candidate] /= MAX_ACTIVITY


cdef Literal pick_branch_literal(Learner* s) noexcept nogil:
    """Returns the placement of the most active undecided candidate. There must be one."""
    cdef int candidate = pop_most_active(s)
    while s.truth[placed(candidate)] != UNKNOWN:
        candidate = pop_most_active(s)
    return placed(candidate)
