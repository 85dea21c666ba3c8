"""Bitmask backtracking with naked and hidden singles, for any geometry.

A *position* is the marks of every cell. A guess copies the position, so going back costs nothing.
That is the fastest way through most puzzles. One that runs into too many dead ends goes to learning.pyx.
"""

cimport cython
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from fastsudoku._native.learning cimport (
    HALTED, OUT_OF_MEMORY, Puzzle, count_by_learning, smallest_by_learning
)
from fastsudoku._native.cancel cimport raise_if_cancelled, should_halt, start_token

cdef extern from "fastsudoku.h" nogil:
    int fs_lowest_index(unsigned long long bits)
    int fs_count_bits(unsigned long long bits)
    uint32_t fs_lowest_bit(uint32_t bits)
    uint32_t fs_without_lowest(uint32_t bits)

cdef enum:
    MAX_PEERS = 64
    THRASHED = -3
    NODES_BETWEEN_POLLS = 128
    BUDGET_IN_CELLS = 24000  # divided by the number of cells: the dead ends before learning takes over
    BUDGET_PER_SOLUTION = 2  # a count that keeps finding solutions is not thrashing


@cython.final
cdef class Shape:
    """A Geometry's tables, in C."""

    def __cinit__(self, geometry):
        if geometry.is_variant:
            raise ValueError("the general search knows only the classic rules")
        self.side, self.size = geometry.side, geometry.cell_count
        self.box_columns = geometry.box[1]
        self.peer_count = len(geometry.peers[0])
        self.houses = flat_table(geometry.houses)
        self.peers = flat_table(geometry.peers)
        for house, cells in enumerate(geometry.houses):
            for cell in cells:
                if house < 2 * self.side:
                    self.houses_of[cell].lines |= 1 << house
                else:
                    self.houses_of[cell].boxes |= 1 << house - 2 * self.side

    def __dealloc__(self):
        free(self.houses)
        free(self.peers)


cdef uint16_t* flat_table(rows) except NULL:
    cdef list cells = [cell for row in rows for cell in row]
    cdef uint16_t* table = <uint16_t*>malloc(len(cells) * sizeof(uint16_t))
    if table == NULL:
        raise MemoryError
    for i in range(len(cells)):
        table[i] = cells[i]
    return table


cdef dict shapes = {}


cpdef Shape shape_of(geometry):
    shape = shapes.get(geometry)
    return shape if shape is not None else shapes.setdefault(geometry, Shape(geometry))


# What has changed in a position, and is still to be followed up.
cdef struct Changes:
    HouseSet houses
    int single_count
    uint16_t singles[MAX_SIZE + 1]  # cells down to one digit, which their peers may still hold


cdef inline bint is_single(uint32_t digits) noexcept nogil:
    return fs_without_lowest(digits) == 0


cdef inline void forget_changes(Changes* changes) noexcept nogil:
    changes.houses = HouseSet(0, 0)
    changes.single_count = 0


cdef inline void note_change(Shape shape, const uint32_t* position, int cell, Changes* changes) noexcept nogil:
    changes.houses.lines |= shape.houses_of[cell].lines
    changes.houses.boxes |= shape.houses_of[cell].boxes
    changes.singles[changes.single_count] = cell
    changes.single_count += is_single(position[cell])


cdef inline bint spread_naked_singles(Shape shape, uint32_t* position, Changes* changes) noexcept nogil:
    """Takes each single's digit from its peers. False if that leaves a cell with none."""
    cdef int cell, i, loser_count, peer_count = shape.peer_count
    cdef uint32_t digit
    cdef const uint16_t* peers
    cdef uint16_t losers[MAX_PEERS + 1]
    while changes.single_count:
        changes.single_count -= 1
        cell = changes.singles[changes.single_count]
        digit = position[cell]
        peers = shape.peers + cell * peer_count
        loser_count = 0
        for i in range(peer_count):  # without a branch, which would be a coin toss
            losers[loser_count] = peers[i]
            loser_count += position[peers[i]] & digit != 0
        for i in range(loser_count):
            position[losers[i]] ^= digit
            if position[losers[i]] == 0:
                return False
            note_change(shape, position, losers[i], changes)
    return True


cdef inline bint place_hidden_singles(Shape shape, int house, uint32_t* position, Changes* changes) noexcept nogil:
    """Places each digit that has one cell left in the house. False if a digit is left with none."""
    cdef int i, side = shape.side
    cdef const uint16_t* cells = shape.houses + house * side
    cdef uint32_t digits, hidden, once = 0, twice = 0, unplaced = 0
    for i in range(side):
        digits = position[cells[i]]
        twice |= once & digits
        once |= digits
        unplaced |= 0 if is_single(digits) else digits
    if once != (1u << side) - 1:
        return False
    hidden = unplaced & ~twice
    if hidden:
        for i in range(side):
            digits = position[cells[i]] & hidden
            if digits:
                if not is_single(digits):
                    return False
                position[cells[i]] = digits
                note_change(shape, position, cells[i], changes)
    return True


cdef bint propagate(Shape shape, uint32_t* position, Changes* changes) noexcept nogil:
    """Applies singles until none is left. False on a contradiction."""
    cdef int house
    while spread_naked_singles(shape, position, changes):
        if changes.houses.boxes:
            house = 2 * shape.side + fs_lowest_index(changes.houses.boxes)
            changes.houses.boxes &= changes.houses.boxes - 1
        elif changes.houses.lines:
            house = fs_lowest_index(changes.houses.lines)
            changes.houses.lines &= changes.houses.lines - 1
        else:
            return True
        if not place_hidden_singles(shape, house, position, changes):
            break
    return False


cdef bint propagate_marks(Shape shape, const uint32_t* marks, uint32_t* position) noexcept nogil:
    cdef int cell
    cdef Changes changes
    forget_changes(&changes)
    for cell in range(shape.size):
        position[cell] = marks[cell]
        if position[cell] == 0:
            return False
        note_change(shape, position, cell, &changes)
    return propagate(shape, position, &changes)


cdef inline int next_open_cell(Shape shape, const uint32_t* position, int cell) noexcept nogil:
    """The number of cells, if there is none."""
    while cell < shape.size and is_single(position[cell]):
        cell += 1
    return cell


cdef inline int tightest_cell(Shape shape, const uint32_t* position, int first_open) noexcept nogil:
    cdef int count, best = first_open, cell = first_open, fewest = shape.side + 1
    while cell < shape.size and fewest > 2:
        count = fs_count_bits(position[cell])
        if count < fewest:
            best, fewest = cell, count
        cell = next_open_cell(shape, position, cell + 1)
    return best


cdef struct Goal:
    int64_t limit, keep
    uint8_t* found
    bint in_reading_order  # so that solutions are met in ascending order
    int64_t budget         # the dead ends allowed


cdef struct Guess:
    uint16_t cell, first_open


cdef int64_t explore(Shape shape, uint32_t* position, Goal goal, CancelToken* token) noexcept nogil:
    """Searches a propagated position. The memory after it takes one more position for each guess."""
    cdef int cell, first_open = 0, depth = 0, size = shape.size
    cdef int64_t count = 0, nodes = 0
    cdef Guess guesses[MAX_SIZE]
    cdef Changes changes
    forget_changes(&changes)
    while True:
        nodes += 1
        if nodes % NODES_BETWEEN_POLLS == 0 and should_halt(token):
            return HALTED
        if propagate(shape, position, &changes):
            first_open = next_open_cell(shape, position, first_open)
            if first_open < size:
                cell = first_open if goal.in_reading_order else tightest_cell(shape, position, first_open)
                guesses[depth] = Guess(cell, first_open)
                # The copy takes the cell's smallest digit, and the original keeps the others.
                memcpy(position + size, position, size * sizeof(uint32_t))
                position[size + cell] = fs_lowest_bit(position[cell])
                position[cell] = fs_without_lowest(position[cell])
                depth += 1
                position += size
                note_change(shape, position, cell, &changes)
                continue
            if count < goal.keep:
                for cell in range(size):
                    goal.found[count * size + cell] = fs_lowest_index(position[cell]) + 1
            count += 1
            goal.budget += BUDGET_PER_SOLUTION
        else:
            goal.budget -= 1
        if depth == 0 or count == goal.limit:
            return count
        if goal.budget < 0:
            return THRASHED
        depth -= 1
        position -= size
        first_open = guesses[depth].first_open
        forget_changes(&changes)
        note_change(shape, position, guesses[depth].cell, &changes)


cdef int64_t backtrack(Shape shape, const uint32_t* marks, Goal goal, CancelToken* token) noexcept nogil:
    # Each guess fills a cell, which bounds the depth.
    cdef size_t position_bytes = shape.size * sizeof(uint32_t)
    cdef uint32_t* stack = <uint32_t*>malloc((shape.size + 1) * position_bytes)
    if stack == NULL:
        return OUT_OF_MEMORY
    memcpy(stack, marks, position_bytes)
    cdef int64_t count = explore(shape, stack, goal, token)
    free(stack)
    return count


cdef inline Puzzle puzzle_at(Shape shape, const uint32_t* position) noexcept nogil:
    return Puzzle(shape.side, shape.box_columns, shape.houses, position)


cdef int64_t find_solutions(
    Shape shape, const uint32_t* marks, int64_t limit, uint8_t* found, int64_t keep, bint stubborn, CancelToken* token
) noexcept nogil:
    cdef uint32_t position[MAX_SIZE]
    cdef int64_t count = THRASHED
    if not propagate_marks(shape, marks, position):
        return 0
    if not stubborn:
        count = backtrack(shape, position, Goal(limit, keep, found, False, BUDGET_IN_CELLS // shape.size), token)
    if count == THRASHED:
        count = count_by_learning(puzzle_at(shape, position), limit, found, keep, token)
    return count


cdef int make_smallest(
    Shape shape, const uint32_t* marks, uint8_t* solution, bint stubborn, CancelToken* token
) noexcept nogil:
    cdef uint32_t position[MAX_SIZE]
    cdef int64_t count = THRASHED
    propagate_marks(shape, marks, position)
    if not stubborn:
        count = backtrack(shape, position, Goal(1, 1, solution, True, BUDGET_IN_CELLS // shape.size), token)
    if count == THRASHED:
        return smallest_by_learning(puzzle_at(shape, position), solution, token)
    return <int>min(count, 0)


def count_and_smallest(Shape shape not None, marks, int64_t limit, *, bint stubborn):
    """The count up to `limit`, and the smallest solution or None.

    For tests: puzzles small enough to check would otherwise never reach the learning search.
    """
    cdef uint32_t position[MAX_SIZE]
    cdef uint8_t solution[MAX_SIZE]
    cdef CancelToken token
    for cell in range(shape.size):
        position[cell] = marks[cell] & ((1u << shape.side) - 1)
    start_token(&token, None, float("inf"))
    cdef int64_t count = find_solutions(shape, position, limit, solution, 1, stubborn, &token)
    cdef int outcome = make_smallest(shape, position, solution, stubborn, &token) if count > 0 else 0
    raise_if_cancelled(&token)
    if OUT_OF_MEMORY in (count, outcome):
        raise MemoryError
    return count, solution[: shape.size] if count else None
