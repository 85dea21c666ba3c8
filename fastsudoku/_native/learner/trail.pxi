# Setting literals, and backjumping.


cdef inline void enqueue(Learner* s, Literal literal, Reason reason) noexcept nogil:
    s.truth[literal] = TRUE
    s.truth[opposite(literal)] = FALSE
    s.levels[candidate_of(literal)] = s.level
    s.reasons[candidate_of(literal)] = reason
    s.trail[s.trail_count] = literal
    s.trail_count += 1


cdef inline void toggle_slots(Learner* s, int candidate) noexcept nogil:
    cdef Candidate entry = s.candidates[candidate]
    cdef int kind
    for kind in range(4):
        s.alive[entry.groups[kind]] ^= 1u << entry.slots[kind]


cdef inline void rule_out(Learner* s, int candidate, Reason reason) noexcept nogil:
    enqueue(s, ruled_out(candidate), reason)
    toggle_slots(s, candidate)


cdef inline void assign(Learner* s, Literal literal, Reason reason) noexcept nogil:
    enqueue(s, literal, reason)
    if not is_placement(literal):
        toggle_slots(s, candidate_of(literal))


cdef inline bint fail(Learner* s, Reason reason, Literal literal) noexcept nogil:
    s.conflict = reason
    s.conflict_literal = literal
    return False


cdef inline void decide(Learner* s, Literal literal) noexcept nogil:
    s.level_starts[s.level] = s.trail_count
    s.level += 1
    assign(s, literal, because(DECISION, 0))


cdef void backjump(Learner* s, int level) noexcept nogil:
    """Undoes every literal that was set above `level`."""
    if level >= s.level:
        return
    cdef int i, start = s.level_starts[level]
    cdef Literal literal
    for i in range(start, s.trail_count):
        literal = s.trail[i]
        s.truth[literal] = s.truth[opposite(literal)] = UNKNOWN
        if not is_placement(literal):
            toggle_slots(s, candidate_of(literal))
        heap_insert(s, candidate_of(literal))
    s.work += s.trail_count - start
    s.trail_count = s.propagated = start
    s.matched = min(s.matched, start)
    s.locked = min(s.locked, start)
    s.level = level


cdef bint close_branch(Learner* s) noexcept nogil:
    """Flips the last decision for good, once its branch is exhausted. Returns False if there is no decision."""
    if s.level == 0:
        return False
    cdef Literal last_decision = s.trail[s.level_starts[s.level - 1]]
    backjump(s, s.level - 1)
    s.floor = s.level
    assign(s, opposite(last_decision), because(DECISION, 0))
    return True
