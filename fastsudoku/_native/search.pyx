"""Bitmask backtracking with naked and hidden singles, for any geometry.

A *position* is the marks of every cell. A guess copies the position, so going back costs nothing.
"""

cimport cython
from libc.stdint cimport INT64_MAX
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from fastsudoku._native.watch cimport should_halt

cdef extern from "fastsudoku.h" nogil:
    int fs_lowest_index(unsigned long long bits)
    int fs_count_bits(unsigned long long bits)
    uint32_t fs_lowest_bit(uint32_t bits)
    uint32_t fs_without_lowest(uint32_t bits)

cdef enum:
    MAX_SIZE = 625
    HALTED = -1
    OUT_OF_MEMORY = -2
    THRASHED = -3
    GUESSES_BETWEEN_POLLS = 128


@cython.final
cdef class Shape:
    """A Geometry's tables, in C."""

    def __cinit__(self, geometry):
        self.side, self.size = geometry.side, geometry.size
        self.box_rows, self.box_columns = geometry.box
        self.peer_count = len(geometry.peers[0])
        self.units = flat_table(geometry.units)
        self.peers = flat_table(geometry.peers)

    def __dealloc__(self):
        free(self.units)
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


# The cells that are down to one digit, which their peers may still hold.
cdef struct Singles:
    int count
    uint16_t cells[MAX_SIZE + 1]


cdef inline bint is_single(uint32_t digits) noexcept nogil:
    return fs_without_lowest(digits) == 0


cdef inline void note_if_single(Singles* singles, const uint32_t* position, int cell) noexcept nogil:
    singles.cells[singles.count] = cell
    singles.count += is_single(position[cell])


cdef inline bint spread_naked_singles(Shape shape, uint32_t* position, Singles* singles) noexcept nogil:
    """Takes each single's digit from its peers. False if that leaves a cell with none."""
    cdef int cell, peer, i, peer_count = shape.peer_count
    cdef uint32_t digit
    cdef const uint16_t* peers
    while singles.count:
        singles.count -= 1
        cell = singles.cells[singles.count]
        digit = position[cell]
        peers = shape.peers + cell * peer_count
        for i in range(peer_count):
            peer = peers[i]
            if position[peer] & digit:
                position[peer] ^= digit
                if position[peer] == 0:
                    return False
                note_if_single(singles, position, peer)
    return True


cdef inline bint place_hidden_singles(
    const uint16_t* unit, int side, uint32_t* position, Singles* singles
) noexcept nogil:
    """Places each digit that has one cell left in the unit. False if a digit is left with none."""
    cdef uint32_t digits, hidden, once = 0, twice = 0, unplaced = 0
    cdef int i
    for i in range(side):
        digits = position[unit[i]]
        twice |= once & digits
        once |= digits
        unplaced |= 0 if is_single(digits) else digits
    if once != (1u << side) - 1:
        return False
    hidden = unplaced & ~twice
    if hidden:
        for i in range(side):
            digits = position[unit[i]] & hidden
            if digits:
                if not is_single(digits):
                    return False
                position[unit[i]] = digits
                note_if_single(singles, position, unit[i])
    return True


cdef bint settle(Shape shape, uint32_t* position, Singles* singles) noexcept nogil:
    """Applies singles until none is left. False on a contradiction."""
    cdef int side = shape.side, unit = 0, quiet_units = 0
    while quiet_units < 3 * side:
        if singles.count:
            quiet_units = 0
            if not spread_naked_singles(shape, position, singles):
                return False
        if not place_hidden_singles(shape.units + unit * side, side, position, singles):
            return False
        quiet_units += singles.count == 0
        unit = unit + 1 if unit + 1 < 3 * side else 0
    return True


cdef int first_open_cell(Shape shape, const uint32_t* position) noexcept nogil:
    cdef int cell
    for cell in range(shape.size):
        if not is_single(position[cell]):
            return cell
    return -1


cdef int tightest_cell(Shape shape, const uint32_t* position) noexcept nogil:
    cdef int cell, count, best = -1, fewest = shape.side + 1
    for cell in range(shape.size):
        if not is_single(position[cell]):
            count = fs_count_bits(position[cell])
            if count == 2:
                return cell
            if count < fewest:
                best, fewest = cell, count
    return best


cdef struct Goal:
    int64_t limit, keep
    uint8_t* found
    bint in_reading_order  # so that solutions are met in ascending order
    int64_t patience       # the dead ends allowed


cdef int64_t explore(Shape shape, uint32_t* stack, Goal goal, Watch* watch) noexcept nogil:
    """Searches the position at the bottom of `stack`. Each level above it holds one more guess."""
    cdef int cell, depth = 0, size = shape.size
    cdef int64_t count = 0, guesses = 0
    cdef uint32_t* position = stack
    cdef uint16_t guessed[MAX_SIZE]
    cdef Singles singles
    singles.count = 0
    for cell in range(size):
        if position[cell] == 0:
            return 0
        note_if_single(&singles, position, cell)

    while True:
        if settle(shape, position, &singles):
            cell = first_open_cell(shape, position) if goal.in_reading_order else tightest_cell(shape, position)
            if cell >= 0:
                guesses += 1
                if guesses % GUESSES_BETWEEN_POLLS == 0 and should_halt(watch):
                    return HALTED
                # The copy takes the cell's smallest digit, and the original keeps the others.
                memcpy(position + size, position, size * sizeof(uint32_t))
                position[size + cell] = fs_lowest_bit(position[cell])
                position[cell] = fs_without_lowest(position[cell])
                guessed[depth] = cell
                depth += 1
                position += size
                note_if_single(&singles, position, cell)
                continue
            if count < goal.keep:
                for cell in range(size):
                    goal.found[count * size + cell] = fs_lowest_index(position[cell]) + 1
            count += 1
            if count == goal.limit:
                return count
        else:
            goal.patience -= 1
        if depth == 0:
            return count
        if goal.patience < 0:
            return THRASHED
        depth -= 1
        position -= size
        singles.count = 0
        note_if_single(&singles, position, guessed[depth])


cdef int64_t backtrack(Shape shape, const uint32_t* marks, Goal goal, Watch* watch) noexcept nogil:
    # Each guess fills a cell, which bounds the depth.
    cdef size_t position_bytes = shape.size * sizeof(uint32_t)
    cdef uint32_t* stack = <uint32_t*>malloc((shape.size + 1) * position_bytes)
    if stack == NULL:
        return OUT_OF_MEMORY
    memcpy(stack, marks, position_bytes)
    cdef int64_t count = explore(shape, stack, goal, watch)
    free(stack)
    return count


cdef int64_t find_solutions(
    Shape shape, const uint32_t* marks, int64_t limit, uint8_t* found, int64_t keep, bint stubborn, Watch* watch
) noexcept nogil:
    return backtrack(shape, marks, Goal(limit, keep, found, False, INT64_MAX), watch)


cdef int make_smallest(
    Shape shape, const uint32_t* marks, uint8_t* solution, bint stubborn, Watch* watch
) noexcept nogil:
    return <int>min(0, backtrack(shape, marks, Goal(1, 1, solution, True, INT64_MAX), watch))
