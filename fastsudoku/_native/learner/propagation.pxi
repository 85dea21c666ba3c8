# Unit propagation, and then the costlier deductions. Each function returns False on a conflict.


cdef inline bint rule_out_rivals(Learner* s, int candidate) noexcept nogil:
    cdef Candidate entry = s.candidates[candidate]
    cdef uint32_t rivals
    cdef int kind, rival
    for kind in range(4):
        rivals = s.alive[entry.groups[kind]] ^ 1u << entry.slots[kind]
        while rivals:
            rival = member(s, entry.groups[kind], rivals)
            if s.truth[placed(rival)] == TRUE:
                return fail(s, because(RIVAL, candidate), ruled_out(rival))
            rule_out(s, rival, because(RIVAL, candidate))
            rivals = fs_without_lowest(rivals)
    return True


cdef inline bint place_if_last(Learner* s, int group) noexcept nogil:
    """Places a group's last candidate, which is a naked or a hidden single."""
    cdef uint32_t slots = s.alive[group]
    if fs_without_lowest(slots) == 0:
        if slots == 0:
            return fail(s, because(CONFINED, group), UNDEFINED)
        if s.truth[placed(member(s, group, slots))] == UNKNOWN:
            enqueue(s, placed(member(s, group, slots)), because(CONFINED, group))
    return True


cdef bint propagate_units(Learner* s) noexcept nogil:
    cdef Literal literal
    cdef int kind
    while s.propagated < s.trail_count:
        literal = s.trail[s.propagated]
        s.propagated += 1
        if is_placement(literal):
            if not rule_out_rivals(s, candidate_of(literal)):
                return False
        else:
            for kind in range(4):
                if not place_if_last(s, s.candidates[candidate_of(literal)].groups[kind]):
                    return False
        if s.watchers[opposite(literal)].count and not visit_watchers(s, opposite(literal)):
            return False
    return True


cdef bint propagate(Learner* s) noexcept nogil:
    """Applies singles and clauses, then locked candidates, then matching, until none finds anything."""
    while propagate_units(s):
        if s.locked < s.trail_count:
            lock_changed_groups(s)
        elif s.matched == s.trail_count:
            return True
        elif not match_changed_houses(s):
            break
    return False


cdef bint propagate_givens(Learner* s) noexcept nogil:
    cdef int i
    for i in range(4 * s.cell_count):
        if not place_if_last(s, i):
            return False
    if not propagate_units(s):
        return False
    for i in range(3 * s.side):
        if not match_house(s, i):
            return False
    return propagate(s)
