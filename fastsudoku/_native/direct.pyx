"""`solve`, `count_solutions` and `is_unique` with no Python frame, for plain 9×9 puzzles.

Whatever is not plain, and every error, goes to the function of the same name in solving.single.
"""

from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from cpython.list cimport PyList_GET_ITEM, PyList_GET_SIZE, PyList_New, PyList_SET_ITEM
from cpython.long cimport PyLong_AsLongAndOverflow, PyLong_AsLongLongAndOverflow
from cpython.ref cimport Py_INCREF
from cpython.unicode cimport PyUnicode_GET_LENGTH
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport strchr

from fastsudoku._native cimport engine
from fastsudoku._native.search cimport Shape, shape_of
from fastsudoku._native.cancel cimport CancelToken, start_token

import sys

from fastsudoku.backends import default_name
from fastsudoku.geometry import CLASSIC
from fastsudoku.notation import BLANKS
from fastsudoku.solving import single
from fastsudoku.solving.outcomes import failure
from fastsudoku.status import Status

cdef extern from "Python.h":
    bint PyUnicode_IS_COMPACT_ASCII(object text)
    uint8_t* PyUnicode_1BYTE_DATA(object text)
    object PyUnicode_New(Py_ssize_t length, Py_UCS4 largest)

cdef enum:
    CELLS = 81
    NOT_A_CELL = 0x80

cdef enum Kind:
    OTHER, TEXT, BYTES, NUMBERS, NUMBER_ROWS, CHARACTERS, CHARACTER_ROWS, ARRAY

cdef Shape classic = shape_of(CLASSIC)
cdef bint is_the_default = default_name() == "cython"
cdef tuple DIGIT_NUMBERS = tuple(range(10)), DIGIT_CHARACTERS = tuple(".123456789")
cdef object ndarray = None

cdef uint8_t[256] cell_of_character = [
    0 if chr(code) in BLANKS else int(chr(code)) if chr(code) in "123456789" else NOT_A_CELL for code in range(256)
]


cdef inline bint read_characters(const uint8_t* text, uint8_t* cells) noexcept:
    cdef uint8_t seen = 0
    cdef int i
    for i in range(CELLS):
        cells[i] = cell_of_character[text[i]]
        seen |= cells[i]
    return not seen & NOT_A_CELL


cdef bint read_items(list items, Py_ssize_t count, bint as_text, uint8_t* cells) noexcept:
    cdef int overflow
    cdef long number
    cdef Py_ssize_t i
    if PyList_GET_SIZE(items) != count:
        return False
    for i in range(count):
        item = <object>PyList_GET_ITEM(items, i)
        if not as_text and type(item) is int:
            number = PyLong_AsLongAndOverflow(item, &overflow)
        elif as_text and type(item) is str and PyUnicode_IS_COMPACT_ASCII(item) and PyUnicode_GET_LENGTH(item) == 1:
            number = cell_of_character[PyUnicode_1BYTE_DATA(item)[0]]
        else:
            return False
        if not 0 <= number <= 9:
            return False
        cells[i] = <uint8_t>number
    return True


cdef Kind read_list(list items, uint8_t* cells) noexcept:
    cdef bint as_text
    cdef int row
    if PyList_GET_SIZE(items) == CELLS:
        as_text = type(items[0]) is str
        return (CHARACTERS if as_text else NUMBERS) if read_items(items, CELLS, as_text, cells) else OTHER
    if PyList_GET_SIZE(items) != 9 or type(items[0]) is not list or not items[0]:
        return OTHER
    as_text = type((<list>items[0])[0]) is str
    for row in range(9):
        if type(items[row]) is not list or not read_items(<list>items[row], 9, as_text, cells + 9 * row):
            return OTHER
    return CHARACTER_ROWS if as_text else NUMBER_ROWS


ctypedef fused Element:
    uint8_t
    uint16_t
    uint32_t
    uint64_t


cdef bint read_elements(const Element* elements, uint8_t* cells) noexcept:
    cdef Element largest = 0  # read as unsigned, a negative number is large
    cdef int i
    for i in range(CELLS):
        largest = max(largest, elements[i])
        cells[i] = <uint8_t>elements[i]
    return largest <= 9


cdef void write_elements(Element* elements, const uint8_t* cells) noexcept:
    cdef int i
    for i in range(CELLS):
        elements[i] = cells[i]


cdef bint is_plain_grid(const Py_buffer* view) noexcept:
    """Whether it is 81 native, aligned integers, in reading order with no gaps."""
    if view.format[0] == 0 or view.format[1] != 0 or strchr("bBhHiIlLqQ", view.format[0]) == NULL:
        return False
    if view.len != CELLS * view.itemsize or <size_t>view.buf % view.itemsize:
        return False
    if view.ndim == 2:
        return view.shape[0] == 9 and view.strides[0] == 9 * view.itemsize and view.strides[1] == view.itemsize
    return view.ndim == 1 and view.strides[0] == view.itemsize


cdef bint read_array(array, uint8_t* cells) except -1:
    cdef Py_buffer view
    cdef bint is_read = False
    try:
        PyObject_GetBuffer(array, &view, PyBUF_RECORDS_RO)
    except (BufferError, ValueError):  # a dtype that has no buffer format
        return False
    if is_plain_grid(&view):
        if view.itemsize == 1:
            is_read = read_elements(<const uint8_t*>view.buf, cells)
        elif view.itemsize == 2:
            is_read = read_elements(<const uint16_t*>view.buf, cells)
        elif view.itemsize == 4:
            is_read = read_elements(<const uint32_t*>view.buf, cells)
        else:
            is_read = read_elements(<const uint64_t*>view.buf, cells)
    PyBuffer_Release(&view)
    return is_read


cdef write_array(puzzle, const uint8_t* cells):
    cdef Py_buffer view
    array = puzzle.copy()
    PyObject_GetBuffer(array, &view, 0)
    if view.len == CELLS:
        write_elements(<uint8_t*>view.buf, cells)
    elif view.len == 2 * CELLS:
        write_elements(<uint16_t*>view.buf, cells)
    elif view.len == 4 * CELLS:
        write_elements(<uint32_t*>view.buf, cells)
    elif view.len == 8 * CELLS:
        write_elements(<uint64_t*>view.buf, cells)
    PyBuffer_Release(&view)
    return array


cdef int read(puzzle, uint8_t* cells) except -1:
    global ndarray
    if type(puzzle) is str:
        if PyUnicode_IS_COMPACT_ASCII(puzzle) and is_one_line(PyUnicode_1BYTE_DATA(puzzle), PyUnicode_GET_LENGTH(puzzle)):
            return TEXT if read_characters(PyUnicode_1BYTE_DATA(puzzle), cells) else OTHER
    elif type(puzzle) is list:
        return read_list(<list>puzzle, cells)
    elif type(puzzle) is bytes:
        if is_one_line(<const uint8_t*>PyBytes_AS_STRING(puzzle), PyBytes_GET_SIZE(puzzle)):
            return BYTES if read_characters(<const uint8_t*>PyBytes_AS_STRING(puzzle), cells) else OTHER
    else:
        if ndarray is None:
            ndarray = getattr(sys.modules.get("numpy"), "ndarray", None)
        if type(puzzle) is ndarray and read_array(puzzle, cells):
            return ARRAY
    return OTHER


cdef inline bint is_one_line(const uint8_t* text, Py_ssize_t length) noexcept:
    return length == CELLS or (length == CELLS + 1 and text[CELLS] == ord("\n"))


cdef list write_items(const uint8_t* cells, Py_ssize_t count, tuple digits):
    cdef list items = PyList_New(count)
    cdef Py_ssize_t i
    for i in range(count):
        item = digits[cells[i]]
        Py_INCREF(item)
        PyList_SET_ITEM(items, i, item)
    return items


cdef write(int kind, puzzle, const uint8_t* cells):
    cdef uint8_t* text
    cdef int i
    if kind == TEXT or kind == BYTES:
        line = PyUnicode_New(CELLS, 127) if kind == TEXT else PyBytes_FromStringAndSize(NULL, CELLS)
        text = PyUnicode_1BYTE_DATA(line) if kind == TEXT else <uint8_t*>PyBytes_AS_STRING(line)
        for i in range(CELLS):
            text[i] = cells[i] + ord("0")
        return line
    if kind == ARRAY:
        return write_array(puzzle, cells)
    cdef tuple digits = DIGIT_NUMBERS if kind == NUMBERS or kind == NUMBER_ROWS else DIGIT_CHARACTERS
    if kind == NUMBERS or kind == CHARACTERS:
        return write_items(cells, CELLS, digits)
    return [write_items(cells + 9 * i, 9, digits) for i in range(9)]


cdef inline bint is_plain_call(box, symbols, backend, timeout) noexcept:
    if box is not None or symbols is not None:
        return False
    if timeout is not None and not ((type(timeout) is float or type(timeout) is int) and 0 < timeout < 1e9):
        return False
    return is_the_default if backend is None else type(backend) is str and <str>backend == "cython"


cdef int64_t count(const uint8_t* cells, int64_t limit, uint8_t* grid, timeout, CancelToken* token) except -1:
    start_token(token, None, INFINITY if timeout is None else timeout)
    return checked(engine.count_one(cells, limit, grid, token), timeout, token)


cdef inline int64_t checked(int64_t result, timeout, const CancelToken* token) except -1:
    if result < 0:
        engine.raise_if_failed(result, token)
        raise failure(Status.TIMEOUT, CLASSIC, b"", timeout)
    return result


def solve(puzzle, *, pick=None, box=None, symbols=None, backend=None, timeout=None):
    """The solution, as the kind that went in: text, a list or an array.

    `pick` is "smallest" (first in reading order; the default up to 9×9), "only", or "any" (fastest).
    Raises MalformedPuzzleError, NoSolutionError, MultipleSolutionsError or SolveTimeoutError.
    """
    cdef uint8_t[CELLS] cells, grid
    cdef uint32_t[CELLS] marks
    cdef CancelToken token
    cdef int kind = OTHER
    if is_plain_call(box, symbols, backend, timeout) and (pick is None or pick in ("any", "only", "smallest")):
        kind = read(puzzle, cells)
    if kind == OTHER:
        return single.solve(puzzle, pick=pick, box=box, symbols=symbols, backend=backend, timeout=timeout)

    cdef int64_t result = count(cells, 1 if pick is not None and pick == "any" else 2, grid, timeout, &token)
    if result == 0 or (result == 2 and pick == "only"):
        status = Status.MULTIPLE if result else Status.UNSOLVABLE
        raise failure(status, CLASSIC, PyBytes_FromStringAndSize(<char*>cells, CELLS), timeout)
    if result == 2:
        with nogil:
            engine.read_marks(classic, cells, marks)
            result = engine.find_smallest(classic, marks, grid, &token)
        checked(result, timeout, &token)
    return write(kind, puzzle, grid)


def count_solutions(puzzle, limit, *, box=None, symbols=None, backend=None, timeout=None):
    """The number of solutions, counted up to `limit`. None counts them all."""
    cdef uint8_t[CELLS] cells, grid
    cdef CancelToken token
    cdef int overflow
    cdef int64_t most = PyLong_AsLongLongAndOverflow(limit, &overflow) if type(limit) is int else 0
    if most > 0 and is_plain_call(box, symbols, backend, timeout) and read(puzzle, cells) != OTHER:
        return count(cells, most, grid, timeout, &token)
    return single.count_solutions(puzzle, limit, box=box, symbols=symbols, backend=backend, timeout=timeout)


def is_unique(puzzle, *, box=None, symbols=None, backend=None, timeout=None):
    """Whether the puzzle has exactly one solution."""
    cdef uint8_t[CELLS] cells, grid
    cdef CancelToken token
    if is_plain_call(box, symbols, backend, timeout) and read(puzzle, cells) != OTHER:
        return count(cells, 2, grid, timeout, &token) == 1
    return single.is_unique(puzzle, box=box, symbols=symbols, backend=backend, timeout=timeout)
