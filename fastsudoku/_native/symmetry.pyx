"""Shuffling, minlex forms, automorphisms and the exact set of grids, over blocks of cells."""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from fastsudoku._native.cancel cimport CancelToken, raise_if_cancelled, should_halt, start_token

cdef extern from "fastsudoku.h" nogil:
    ctypedef struct FsGridSet:
        uint32_t count
    enum: FS_SET_FULL
    void fs_shuffle(
        const uint8_t* grid, uint8_t* moved, int box_rows, int box_columns, uint64_t seed, uint64_t item
    )
    void fs_minlex(const uint8_t* grid, uint8_t* form)
    int fs_automorphisms(const uint8_t* grid)
    int64_t fs_grid_set_add(FsGridSet* grids, const uint8_t* grid)
    void fs_grid_set_clear(FsGridSet* grids)

cdef enum:
    SHUFFLES_PER_POLL = 1024
    FORMS_PER_POLL = 8  # the slowest take milliseconds


cdef Py_ssize_t count_grids(Py_ssize_t cells, Py_ssize_t size, Py_ssize_t room, Py_ssize_t room_each) except -1:
    if cells % size or room != cells // size * room_each:
        raise ValueError("the buffers do not hold the same whole number of grids")
    return cells // size


def shuffle_block(
    int box_rows, int box_columns, const uint8_t[::1] block, uint8_t[::1] moved, uint64_t seed, uint64_t start
):
    if not (2 <= box_rows <= 25 and 2 <= box_columns <= 25 and box_rows * box_columns <= 25):
        raise ValueError("no grid has such a box")
    cdef Py_ssize_t side = box_rows * box_columns, size = side * side, i
    cdef Py_ssize_t count = count_grids(len(block), size, len(moved), size)
    cdef CancelToken token
    start_token(&token, None, INFINITY)
    with nogil:
        for i in range(count):
            fs_shuffle(&block[i * size], &moved[i * size], box_rows, box_columns, seed, start + i)
            if (i + 1) % SHUFFLES_PER_POLL == 0 and should_halt(&token):
                break
    raise_if_cancelled(&token)


def minlex_block(const uint8_t[::1] block, uint8_t[::1] forms, bytearray stop=None):
    cdef Py_ssize_t count = count_grids(len(block), 81, len(forms), 81), i
    cdef CancelToken token
    start_token(&token, stop, INFINITY)
    with nogil:
        for i in range(count):
            fs_minlex(&block[i * 81], &forms[i * 81])
            if (i + 1) % FORMS_PER_POLL == 0 and should_halt(&token):
                break
    raise_if_cancelled(&token)


def count_automorphisms(const uint8_t[::1] grid):
    cdef int count
    count_grids(len(grid), 81, 1, 1)
    with nogil:
        count = fs_automorphisms(&grid[0])
    return count


cdef class GridSet:
    cdef FsGridSet grids

    def __dealloc__(self):
        fs_grid_set_clear(&self.grids)

    def __len__(self):
        return self.grids.count

    def add_block(self, const uint8_t[::1] block, int64_t[::1] numbers):
        # This holds the GIL, which serves as the set's lock, so callers must pass short blocks.
        cdef Py_ssize_t i
        for i in range(count_grids(len(block), 81, len(numbers), 1)):
            numbers[i] = fs_grid_set_add(&self.grids, &block[i * 81])
            if numbers[i] == FS_SET_FULL:
                raise MemoryError(f"no room to remember more than {self.grids.count:,} distinct puzzles")
