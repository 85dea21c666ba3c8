# Locked candidates: where a box and a line cross, a digit that one of them confines to the crossing
# leaves the rest of the other.


cdef void start_crossings(Learner* s, int box_columns) noexcept nogil:
    cdef int seat, other, box_rows = s.side // box_columns
    for seat in range(s.side):
        for other in range(s.side):
            s.same_box_row[seat] |= <uint32_t>(seat // box_columns == other // box_columns) << other
            s.same_box_in_column[seat] |= <uint32_t>(seat // box_rows == other // box_rows) << other
            s.same_column_in_box[seat] |= <uint32_t>(seat % box_columns == other % box_columns) << other


cdef inline void lock(
    Learner* s, int group, const uint32_t* crossings, int other_kind, const uint32_t* other_crossings
) noexcept nogil:
    """`crossings` gives, for each seat of the group, the seats that share its group of `other_kind`."""
    cdef uint32_t seats = s.alive[group]
    if fs_without_lowest(seats) == 0 or seats & ~crossings[fs_lowest_index(seats)]:
        return
    cdef Reason reason = Reason(CONFINED, group, crossings[fs_lowest_index(seats)], 0)
    cdef Candidate inside = s.candidates[member(s, group, seats)]
    cdef uint32_t outside = s.alive[inside.groups[other_kind]] & ~other_crossings[inside.seats[other_kind]]
    while outside:
        rule_out(s, member(s, inside.groups[other_kind], outside), reason)
        outside = fs_without_lowest(outside)


cdef void lock_changed_groups(Learner* s) noexcept nogil:
    """Stops at the first find, since singles are cheaper."""
    cdef const uint16_t* groups
    cdef int end = s.trail_count
    while s.locked < end == s.trail_count:
        groups = s.candidates[candidate_of(s.trail[s.locked])].groups
        s.locked += 1
        lock(s, groups[ROW], s.same_box_row, BOX, s.same_box_row)
        lock(s, groups[COLUMN], s.same_box_in_column, BOX, s.same_column_in_box)
        lock(s, groups[BOX], s.same_box_row, ROW, s.same_box_row)
        lock(s, groups[BOX], s.same_column_in_box, COLUMN, s.same_box_in_column)
