"""Makes a jigsaw's regions by a random walk that starts from the boxes.

Every move keeps a known solution valid for the regions, so no layout needs a search.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from fastsudoku._native.common cimport FsRandom, fs_random_below, fs_random_for

cdef enum:
    MOST_SIDE = 16
    MOST_CELLS = MOST_SIDE * MOST_SIDE
    ROUNDS = 8  # rounds of moves for each cell of the grid
    TRADES = 8  # trades tried in each round
    HOMEWARD = 30  # only one in this many trades that return a cell to its original box is allowed

cdef struct Jigsaw:
    int side
    uint8_t* labels
    uint8_t* digits
    uint8_t boxes[MOST_CELLS]
    uint8_t rows[MOST_CELLS]
    uint8_t columns[MOST_CELLS]
    uint8_t neighbours[MOST_CELLS][4]           # at the grid's edge, a cell is its own neighbour
    uint8_t places[3][MOST_SIDE][MOST_SIDE + 1]  # the cell of each digit in each row, column and region


cdef inline void record(Jigsaw* jigsaw, int cell) noexcept nogil:
    cdef int digit = jigsaw.digits[cell]
    jigsaw.places[0][jigsaw.rows[cell]][digit] = cell
    jigsaw.places[1][jigsaw.columns[cell]][digit] = cell
    jigsaw.places[2][jigsaw.labels[cell]][digit] = cell


cdef bint is_recorded(const Jigsaw* jigsaw, int cell) noexcept nogil:
    cdef int digit = jigsaw.digits[cell]
    return (
        jigsaw.places[0][jigsaw.rows[cell]][digit] == cell
        and jigsaw.places[1][jigsaw.columns[cell]][digit] == cell
        and jigsaw.places[2][jigsaw.labels[cell]][digit] == cell
    )


cdef bint is_shapely(const Jigsaw* jigsaw, int start) noexcept nogil:
    """Whether the cell's region is connected and, if it has over six cells, is more than a thin branching line."""
    cdef int[MOST_SIDE] reached
    cdef int at = 0, count = 1, joins = 0, way, near, seen = 1 << jigsaw.digits[start]
    reached[0] = start
    while at < count:
        for way in range(4):
            near = jigsaw.neighbours[reached[at]][way]
            if near != reached[at] and jigsaw.labels[near] == jigsaw.labels[start]:
                joins += 1
                if not seen >> jigsaw.digits[near] & 1:
                    seen |= 1 << jigsaw.digits[near]
                    reached[count] = near
                    count += 1
        at += 1
    return count == jigsaw.side and (count <= 6 or joins // 2 >= count + count // 12)


cdef void trade_cells(Jigsaw* jigsaw, FsRandom* random) noexcept nogil:
    """Moves a random cell to a neighbouring region, in exchange for that region's cell with the same digit."""
    cdef int cell = fs_random_below(random, jigsaw.side * jigsaw.side), way = fs_random_below(random, 4)
    cdef int ours = jigsaw.labels[cell], theirs = jigsaw.labels[jigsaw.neighbours[cell][way]]
    cdef int other = jigsaw.places[2][theirs][jigsaw.digits[cell]]
    cdef bint is_homeward = jigsaw.boxes[cell] == theirs or jigsaw.boxes[other] == ours
    if ours == theirs or (is_homeward and fs_random_below(random, HOMEWARD)):
        return
    jigsaw.labels[cell], jigsaw.labels[other] = theirs, ours
    if is_shapely(jigsaw, other) and is_shapely(jigsaw, cell):
        record(jigsaw, cell)
        record(jigsaw, other)
    else:
        jigsaw.labels[cell], jigsaw.labels[other] = ours, theirs


cdef void swap_chain(Jigsaw* jigsaw, int start, int other_digit) noexcept nogil:
    """Swaps two digits along a Kempe chain: all cells with either digit that are linked to `start` by houses."""
    cdef int[2 * MOST_SIDE] chain
    cdef int[3] houses
    cdef uint8_t[MOST_CELLS] seen
    cdef int at = 0, count = 1, kind, cell, linked, both = jigsaw.digits[start] ^ other_digit
    memset(seen, 0, sizeof(seen))
    chain[0], seen[start] = start, True
    while at < count:
        cell = chain[at]
        houses[0], houses[1], houses[2] = jigsaw.rows[cell], jigsaw.columns[cell], jigsaw.labels[cell]
        for kind in range(3):
            linked = jigsaw.places[kind][houses[kind]][jigsaw.digits[cell] ^ both]
            if not seen[linked]:
                chain[count], seen[linked] = linked, True
                count += 1
        at += 1
    for at in range(count):
        jigsaw.digits[chain[at]] ^= both
        record(jigsaw, chain[at])


def cut_regions(geometry, bytes solution not None, uint64_t seed, bint may_change_digits):
    """Returns each cell's region, and a solution for those regions: `solution`, unless `may_change_digits`."""
    cdef Jigsaw jigsaw
    cdef FsRandom random = fs_random_for(seed, 0)
    cdef int cell, _round, _trade, side = geometry.side, size = side * side
    if side > MOST_SIDE or len(solution) != size or not 1 <= min(solution) <= max(solution) <= side:
        raise ValueError("the solution must be a full grid of up to 16×16")
    cdef bytearray labels = bytearray(size), digits = bytearray(solution)
    for label, region in enumerate(geometry.regions):
        for cell in region:
            labels[cell], jigsaw.boxes[cell] = label, label
    jigsaw.side, jigsaw.labels, jigsaw.digits = side, labels, digits
    for cell in range(size):
        jigsaw.rows[cell], jigsaw.columns[cell] = cell // side, cell % side
        jigsaw.neighbours[cell][0] = cell - side if cell >= side else cell
        jigsaw.neighbours[cell][1] = cell + side if cell + side < size else cell
        jigsaw.neighbours[cell][2] = cell - 1 if cell % side else cell
        jigsaw.neighbours[cell][3] = cell + 1 if (cell + 1) % side else cell
        record(&jigsaw, cell)
    for cell in range(size):
        if not is_recorded(&jigsaw, cell):
            raise ValueError("the grid repeats a digit in a house")
    with nogil:
        for _round in range(ROUNDS * size):
            for _trade in range(TRADES):
                trade_cells(&jigsaw, &random)
            if may_change_digits:
                cell = fs_random_below(&random, size)
                swap_chain(&jigsaw, cell, 1 + fs_random_below(&random, side))
    return list(labels), bytes(digits)
