"""Copies the plain 9×9 puzzles of a list or an Arrow column into a block, and solutions back into a list.

plain_values.pxi says which values are plain. notation/batches.py reads the others in Python.
"""

from cpython.exc cimport PyErr_CheckSignals
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memset, strcmp

from fastsudoku._native.common cimport is_grid

from fastsudoku.errors import OptionError
from fastsudoku.status import NO_GRID

include "plain_values.pxi"
include "arrow_strings.pxi"

cdef extern from "Python.h":
    int PyGC_Disable()
    int PyGC_Enable()

cdef enum:
    ITEMS_BETWEEN_SIGNALS = 4096

cdef uint8_t NO_GRID_BYTE = NO_GRID


cdef int check_sizes(list items, const uint8_t[::1] block, const uint8_t[::1] kinds) except -1:
    if kinds.shape[0] != len(items) or block.shape[0] != len(items) * CELLS:
        raise OptionError(f"{block.shape[0]} bytes and {kinds.shape[0]} kinds are not {len(items)} puzzles")
    return 0


def read_plain(list items not None, uint8_t[::1] block, uint8_t[::1] kinds):
    cdef Py_ssize_t i
    check_sizes(items, block, kinds)
    for i in range(kinds.shape[0]):
        kinds[i] = read(items[i], &block[i * CELLS])
        if kinds[i] == OTHER:
            memset(&block[i * CELLS], NO_GRID_BYTE, CELLS)
        if i % ITEMS_BETWEEN_SIGNALS == 0:
            PyErr_CheckSignals()


def read_plain_column(stream, list items not None, uint8_t[::1] block, uint8_t[::1] kinds):
    check_sizes(items, block, kinds)
    cdef ArrowArrayStream* chunks = <ArrowArrayStream*>PyCapsule_GetPointer(stream, "arrow_array_stream")
    cdef StringStorage storage = storage_of(chunks)
    cdef ArrowArray chunk
    cdef Py_ssize_t first = 0
    if storage == NOT_STRINGS:
        return False
    while chunks.get_next(chunks, &chunk) == 0 and chunk.release != NULL:
        try:
            if first + chunk.length <= len(items):
                read_chunk(&chunk, storage, first, items, block, kinds)
            first += chunk.length
        finally:
            chunk.release(&chunk)
    return first == len(items)


cdef int read_chunk(
    const ArrowArray* chunk, StringStorage storage, Py_ssize_t first, list items, uint8_t[::1] block, uint8_t[::1] kinds
) except -1:
    cdef String text
    cdef Py_ssize_t i
    for i in range(first, first + chunk.length):
        if i % ITEMS_BETWEEN_SIGNALS == 0:
            PyErr_CheckSignals()
        if not is_null(chunk, i - first):
            text = string_at(chunk, storage, i - first)
            if text.length == CELLS and read_characters(<const uint8_t*>text.bytes, &block[i * CELLS]):
                kinds[i] = TEXT
                continue
            items[i] = text.bytes[: text.length].decode("utf-8", "replace")
        kinds[i] = OTHER
        memset(&block[i * CELLS], NO_GRID_BYTE, CELLS)
    return 0


def write_plain(list items not None, const uint8_t[::1] block, const uint8_t[::1] kinds):
    cdef Py_ssize_t i
    cdef list grids = [None] * len(items)
    check_sizes(items, block, kinds)
    # Pause the garbage collector: the new lists have no cycles, and it would scan them again and again.
    cdef bint was_collecting = PyGC_Disable()
    try:
        for i in range(kinds.shape[0]):
            if kinds[i] != OTHER and is_grid(&block[i * CELLS]):
                grids[i] = write(kinds[i], items[i], &block[i * CELLS])
            if i % ITEMS_BETWEEN_SIGNALS == 0:
                PyErr_CheckSignals()
    finally:
        if was_collecting:
            PyGC_Enable()
    return grids
