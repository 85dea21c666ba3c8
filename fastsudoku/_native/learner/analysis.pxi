# Conflict analysis: resolve back along the trail to the first unique implication point (1-UIP), where one
# literal of the last level is left, and then minimize the clause.

cdef enum:  # what `seen` says of a candidate
    UNSEEN = 0
    IMPLIED = 1  # in the learnt clause, or follows from what is
    NEEDED = 2   # does not follow from the learnt clause

cdef enum:
    MAX_MINIMIZING_DEPTH = 12
    MAX_CAUSES = 169  # k cells that lack 26 - k digits

cdef struct Causes:
    const Literal* literals  # all false
    int count


cdef inline int list_placements(
    const Learner* s, int group, uint32_t seats, int left_out, Literal* room
) noexcept nogil:
    cdef int count = 0
    seats &= s.seated[group]
    while seats:
        room[count] = placed(member(s, group, seats))
        count += candidate_of(room[count]) != left_out
        seats = fs_without_lowest(seats)
    return count


cdef inline Causes causes_of(const Learner* s, Reason reason, int effect, Literal* room) noexcept nogil:
    """What forced the candidate `effect`. `room` is for MAX_CAUSES literals."""
    cdef int cell, count = 0
    if reason.cause == CLAUSE:
        return Causes(literals_of(s, reason.index) + 1, s.clauses[reason.index + LENGTH] - 1)
    if reason.cause == RIVAL:
        room[0] = ruled_out(reason.index)
        return Causes(room, 1)
    if reason.cause == CONFINED:
        return Causes(room, list_placements(s, reason.index, ~reason.cells, effect, room))
    while reason.cells:
        cell = s.houses[reason.index * s.side + fs_lowest_index(reason.cells)]
        count += list_placements(s, cell, ~reason.digits, effect, room + count)
        reason.cells = fs_without_lowest(reason.cells)
    return Causes(room, count)


cdef Causes causes_of_conflict(Learner* s) noexcept nogil:
    cdef Literal room[MAX_CAUSES]
    cdef Causes causes = causes_of(s, s.conflict, UNDEFINED, room)
    memcpy(s.scratch, causes.literals, causes.count * sizeof(Literal))
    s.scratch[causes.count] = s.conflict_literal
    return Causes(s.scratch, causes.count + (s.conflict_literal != UNDEFINED))


cdef int highest_level(const Learner* s, Causes causes) noexcept nogil:
    cdef int i, level = 0
    for i in range(causes.count):
        level = max(level, s.levels[candidate_of(causes.literals[i])])
    return level


cdef inline void mark(Learner* s, int candidate, uint8_t verdict) noexcept nogil:
    s.seen[candidate] = verdict
    s.touched[s.touched_count] = candidate
    s.touched_count += 1


cdef void analyze(Learner* s, Causes causes) noexcept nogil:
    """Writes the 1-UIP clause to `learnt`, with the asserting literal first."""
    cdef Literal room[MAX_CAUSES]
    cdef int i, candidate, unresolved = 0, position = s.trail_count
    s.learnt_count = 1
    while True:
        for i in range(causes.count):
            candidate = candidate_of(causes.literals[i])
            if s.seen[candidate] == UNSEEN and s.levels[candidate]:
                mark(s, candidate, IMPLIED)
                bump_activity(s, candidate)
                if s.levels[candidate] == s.level:
                    unresolved += 1
                else:
                    s.learnt[s.learnt_count] = causes.literals[i]
                    s.learnt_count += 1
        position -= 1
        while s.seen[candidate_of(s.trail[position])] == UNSEEN:
            position -= 1
        unresolved -= 1
        if unresolved == 0:
            s.learnt[0] = opposite(s.trail[position])
            return
        candidate = candidate_of(s.trail[position])
        causes = causes_of(s, s.reasons[candidate], candidate, room)


cdef inline uint64_t level_bit(const Learner* s, int candidate) noexcept nogil:
    return <uint64_t>1 << (s.levels[candidate] & 63)


cdef bint is_redundant(Learner* s, int candidate, uint64_t learnt_levels, int depth) noexcept nogil:
    cdef Literal room[MAX_CAUSES]
    cdef int i, cause
    if s.reasons[candidate].cause == DECISION or depth == MAX_MINIMIZING_DEPTH:
        return False
    cdef Causes causes = causes_of(s, s.reasons[candidate], candidate, room)
    for i in range(causes.count):
        cause = candidate_of(causes.literals[i])
        if s.levels[cause] == 0:
            continue
        if s.seen[cause] == UNSEEN:
            if level_bit(s, cause) & learnt_levels and is_redundant(s, cause, learnt_levels, depth + 1):
                mark(s, cause, IMPLIED)
            else:
                mark(s, cause, NEEDED)
        if s.seen[cause] == NEEDED:
            return False
    return True


cdef void merge_rivals(Learner* s) noexcept nogil:
    """Where one placement accounts for several literals, names it instead: minimizing drops the rest."""
    cdef int i
    cdef Reason reason
    for i in range(1, s.learnt_count):
        reason = s.reasons[candidate_of(s.learnt[i])]
        if reason.cause == RIVAL:
            s.victims[reason.index] += 1
    for i in range(1, s.learnt_count):
        reason = s.reasons[candidate_of(s.learnt[i])]
        if reason.cause == RIVAL and s.seen[reason.index] == UNSEEN and s.victims[reason.index] > 1:
            mark(s, reason.index, IMPLIED)
            bump_activity(s, reason.index)
            s.learnt[i] = ruled_out(reason.index)
        if reason.cause == RIVAL:
            s.victims[reason.index] = 0


cdef void minimize_learnt(Learner* s) noexcept nogil:
    cdef int i, count = 1
    cdef uint64_t learnt_levels = 0
    for i in range(1, s.learnt_count):
        learnt_levels |= level_bit(s, candidate_of(s.learnt[i]))
    for i in range(1, s.learnt_count):
        if not is_redundant(s, candidate_of(s.learnt[i]), learnt_levels, 0):
            s.learnt[count] = s.learnt[i]
            count += 1
    s.learnt_count = count


cdef void learn(Learner* s, Causes causes) noexcept nogil:
    """Backjumps to the first level at which the learnt clause is unit, and applies it."""
    analyze(s, causes)
    merge_rivals(s)
    minimize_learnt(s)
    while s.touched_count:
        s.touched_count -= 1
        s.seen[s.touched[s.touched_count]] = UNSEEN

    cdef int i, level = 0
    cdef uint64_t learnt_levels = 0
    for i in range(1, s.learnt_count):
        learnt_levels |= level_bit(s, candidate_of(s.learnt[i]))
        if s.levels[candidate_of(s.learnt[i])] > level:  # the last to turn false is the one to watch
            level = s.levels[candidate_of(s.learnt[i])]
            s.learnt[1], s.learnt[i] = s.learnt[i], s.learnt[1]
    backjump(s, max(level, s.floor))
    assign(s, s.learnt[0], store_learnt(s, fs_count_bits(learnt_levels)))
    decay_activity(s)
