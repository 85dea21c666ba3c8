# Turning a conflict into a clause: trace its causes back until one literal of the last level is left.

cdef enum:  # what `seen` says of a candidate
    UNSEEN = 0
    IMPLIED = 1  # in the lesson, or follows from what is
    NEEDED = 2   # does not follow from the lesson

cdef enum:
    MAX_SHORTENING_DEPTH = 12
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
        cell = s.units[reason.index * s.side + fs_lowest_index(reason.cells)]
        count += list_placements(s, cell, ~reason.digits, effect, room + count)
        reason.cells = fs_without_lowest(reason.cells)
    return Causes(room, count)


cdef Causes causes_of_conflict(Learner* s) noexcept nogil:
    cdef Literal room[MAX_CAUSES]
    cdef Causes causes = causes_of(s, s.conflict, NOBODY, room)
    memcpy(s.scratch, causes.literals, causes.count * sizeof(Literal))
    s.scratch[causes.count] = s.conflict_literal
    return Causes(s.scratch, causes.count + (s.conflict_literal != NOBODY))


cdef int highest_level(const Learner* s, Causes causes) noexcept nogil:
    cdef int i, level = 0
    for i in range(causes.count):
        level = max(level, s.levels[candidate_of(causes.literals[i])])
    return level


cdef inline void mark(Learner* s, int candidate, uint8_t verdict) noexcept nogil:
    s.seen[candidate] = verdict
    s.touched[s.touched_count] = candidate
    s.touched_count += 1


cdef void trace_back(Learner* s, Causes causes) noexcept nogil:
    """Writes the lesson, with its one literal of the last level first."""
    cdef Literal room[MAX_CAUSES]
    cdef int i, candidate, untraced = 0, position = s.trail_count
    s.lesson_count = 1
    while True:
        for i in range(causes.count):
            candidate = candidate_of(causes.literals[i])
            if s.seen[candidate] == UNSEEN and s.levels[candidate]:
                mark(s, candidate, IMPLIED)
                blame(s, candidate)
                if s.levels[candidate] == s.level:
                    untraced += 1
                else:
                    s.lesson[s.lesson_count] = causes.literals[i]
                    s.lesson_count += 1
        position -= 1
        while s.seen[candidate_of(s.trail[position])] == UNSEEN:
            position -= 1
        untraced -= 1
        if untraced == 0:
            s.lesson[0] = opposite(s.trail[position])
            return
        candidate = candidate_of(s.trail[position])
        causes = causes_of(s, s.reasons[candidate], candidate, room)


cdef inline uint64_t level_bit(const Learner* s, int candidate) noexcept nogil:
    return <uint64_t>1 << (s.levels[candidate] & 63)


cdef bint follows_from_lesson(Learner* s, int candidate, uint64_t lesson_levels, int depth) noexcept nogil:
    cdef Literal room[MAX_CAUSES]
    cdef int i, cause
    if s.reasons[candidate].cause == GUESS or depth == MAX_SHORTENING_DEPTH:
        return False
    cdef Causes causes = causes_of(s, s.reasons[candidate], candidate, room)
    for i in range(causes.count):
        cause = candidate_of(causes.literals[i])
        if s.levels[cause] == 0:
            continue
        if s.seen[cause] == UNSEEN:
            if level_bit(s, cause) & lesson_levels and follows_from_lesson(s, cause, lesson_levels, depth + 1):
                mark(s, cause, IMPLIED)
            else:
                mark(s, cause, NEEDED)
        if s.seen[cause] == NEEDED:
            return False
    return True


cdef void merge_rivals(Learner* s) noexcept nogil:
    """Where one placement accounts for several literals, names it instead: shortening drops the rest."""
    cdef int i
    cdef Reason reason
    for i in range(1, s.lesson_count):
        reason = s.reasons[candidate_of(s.lesson[i])]
        if reason.cause == RIVAL:
            s.victims[reason.index] += 1
    for i in range(1, s.lesson_count):
        reason = s.reasons[candidate_of(s.lesson[i])]
        if reason.cause == RIVAL and s.seen[reason.index] == UNSEEN and s.victims[reason.index] > 1:
            mark(s, reason.index, IMPLIED)
            blame(s, reason.index)
            s.lesson[i] = ruled_out(reason.index)
        if reason.cause == RIVAL:
            s.victims[reason.index] = 0


cdef void shorten_lesson(Learner* s) noexcept nogil:
    cdef int i, count = 1
    cdef uint64_t lesson_levels = 0
    for i in range(1, s.lesson_count):
        lesson_levels |= level_bit(s, candidate_of(s.lesson[i]))
    for i in range(1, s.lesson_count):
        if not follows_from_lesson(s, candidate_of(s.lesson[i]), lesson_levels, 0):
            s.lesson[count] = s.lesson[i]
            count += 1
    s.lesson_count = count


cdef void learn(Learner* s, Causes causes) noexcept nogil:
    """Goes back to the first level at which the conflict's lesson applies, and applies it."""
    trace_back(s, causes)
    merge_rivals(s)
    shorten_lesson(s)
    while s.touched_count:
        s.touched_count -= 1
        s.seen[s.touched[s.touched_count]] = UNSEEN

    cdef int i, level = 0
    cdef uint64_t lesson_levels = 0
    for i in range(1, s.lesson_count):
        lesson_levels |= level_bit(s, candidate_of(s.lesson[i]))
        if s.levels[candidate_of(s.lesson[i])] > level:  # the last to turn false is the one to watch
            level = s.levels[candidate_of(s.lesson[i])]
            s.lesson[1], s.lesson[i] = s.lesson[i], s.lesson[1]
    go_back(s, max(level, s.floor))
    assign(s, s.lesson[0], keep_lesson(s, fs_count_bits(lesson_levels)))
    age_activity(s)
