"""The regions of a jigsaw, by a random walk from the boxes in which a known solution always fits them."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

cdef extern from "fastsudoku.h" nogil:
    ctypedef struct FsRandom:
        pass
    FsRandom fs_random_for(uint64_t seed, uint64_t item)
    int fs_random_below(FsRandom* random, int bound)

cdef enum:
    MOST_SIDE = 16
    MOST_CELLS = MOST_SIDE * MOST_SIDE
    ROUNDS = 8  # for each cell
    TRADES = 8  # tried in a round
    HOMEWARD = 30  # one in so many trades back towards the boxes is allowed

cdef struct Layout:
    int side
    uint8_t* labels
    uint8_t* digits
    uint8_t boxes[MOST_CELLS]
    uint8_t rows[MOST_CELLS]
    uint8_t columns[MOST_CELLS]
    uint8_t neighbours[MOST_CELLS][4]           # past an edge, the cell itself
    uint8_t places[3][MOST_SIDE][MOST_SIDE + 1]  # of each digit in each row, column and region


cdef inline void record(Layout* layout, int cell) noexcept nogil:
    cdef int digit = layout.digits[cell]
    layout.places[0][layout.rows[cell]][digit] = cell
    layout.places[1][layout.columns[cell]][digit] = cell
    layout.places[2][layout.labels[cell]][digit] = cell


cdef bint is_recorded(const Layout* layout, int cell) noexcept nogil:
    cdef int digit = layout.digits[cell]
    return (
        layout.places[0][layout.rows[cell]][digit] == cell
        and layout.places[1][layout.columns[cell]][digit] == cell
        and layout.places[2][layout.labels[cell]][digit] == cell
    )


cdef bint is_shapely(const Layout* layout, int start) noexcept nogil:
    """Whether the cell's region is connected and, unless it is small, has a 2×2 block for a body."""
    cdef int[MOST_SIDE] reached
    cdef int at = 0, count = 1, joins = 0, way, near, seen = 1 << layout.digits[start]
    reached[0] = start
    while at < count:
        for way in range(4):
            near = layout.neighbours[reached[at]][way]
            if near != reached[at] and layout.labels[near] == layout.labels[start]:
                joins += 1
                if not seen >> layout.digits[near] & 1:
                    seen |= 1 << layout.digits[near]
                    reached[count] = near
                    count += 1
        at += 1
    return count == layout.side and (count <= 6 or joins // 2 >= count + count // 12)


cdef void trade_cells(Layout* layout, FsRandom* random) noexcept nogil:
    """Gives a cell to the region beside it, in return for that one's cell of the same digit."""
    cdef int cell = fs_random_below(random, layout.side * layout.side), way = fs_random_below(random, 4)
    cdef int ours = layout.labels[cell], theirs = layout.labels[layout.neighbours[cell][way]]
    cdef int other = layout.places[2][theirs][layout.digits[cell]]
    cdef bint is_homeward = layout.boxes[cell] == theirs or layout.boxes[other] == ours
    if ours == theirs or (is_homeward and fs_random_below(random, HOMEWARD)):
        return
    layout.labels[cell], layout.labels[other] = theirs, ours
    if is_shapely(layout, other) and is_shapely(layout, cell):
        record(layout, cell)
        record(layout, other)
    else:
        layout.labels[cell], layout.labels[other] = ours, theirs


cdef void swap_chain(Layout* layout, int start, int other_digit) noexcept nogil:
    """Swaps two digits along a Kempe chain: their cells that shared houses link to the start."""
    cdef int[2 * MOST_SIDE] chain
    cdef int[3] houses
    cdef uint8_t[MOST_CELLS] seen
    cdef int at = 0, count = 1, kind, cell, linked, both = layout.digits[start] ^ other_digit
    memset(seen, 0, sizeof(seen))
    chain[0], seen[start] = start, True
    while at < count:
        cell = chain[at]
        houses[0], houses[1], houses[2] = layout.rows[cell], layout.columns[cell], layout.labels[cell]
        for kind in range(3):
            linked = layout.places[kind][houses[kind]][layout.digits[cell] ^ both]
            if not seen[linked]:
                chain[count], seen[linked] = linked, True
                count += 1
        at += 1
    for at in range(count):
        layout.digits[chain[at]] ^= both
        record(layout, chain[at])


def cut_regions(geometry, bytes solution not None, uint64_t seed, bint may_change_digits):
    """The region of each cell, and a solution that fits those: the same one, unless its digits may change."""
    cdef Layout layout
    cdef FsRandom random = fs_random_for(seed, 0)
    cdef int cell, _round, _trade, side = geometry.side, size = side * side
    if side > MOST_SIDE or len(solution) != size or not 1 <= min(solution) <= max(solution) <= side:
        raise ValueError("it takes a full grid of up to 16×16")
    cdef bytearray labels = bytearray(size), digits = bytearray(solution)
    for label, region in enumerate(geometry.regions):
        for cell in region:
            labels[cell], layout.boxes[cell] = label, label
    layout.side, layout.labels, layout.digits = side, labels, digits
    for cell in range(size):
        layout.rows[cell], layout.columns[cell] = cell // side, cell % side
        layout.neighbours[cell][0] = cell - side if cell >= side else cell
        layout.neighbours[cell][1] = cell + side if cell + side < size else cell
        layout.neighbours[cell][2] = cell - 1 if cell % side else cell
        layout.neighbours[cell][3] = cell + 1 if (cell + 1) % side else cell
        record(&layout, cell)
    for cell in range(size):
        if not is_recorded(&layout, cell):
            raise ValueError("the grid repeats a digit in a house")
    with nogil:
        for _round in range(ROUNDS * size):
            for _trade in range(TRADES):
                trade_cells(&layout, &random)
            if may_change_digits:
                cell = fs_random_below(&random, size)
                swap_chain(&layout, cell, 1 + fs_random_below(&random, side))
    return list(labels), bytes(digits)
