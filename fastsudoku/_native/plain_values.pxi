# Converts plain 9×9 puzzles to cells and back. A value is plain if it is a line of 81 characters, a flat or nested
# list of ints or characters, or a contiguous array of integers. `read` returns its Kind, or OTHER for anything else.

from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from cpython.list cimport PyList_GET_ITEM, PyList_GET_SIZE, PyList_New, PyList_SET_ITEM
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.ref cimport Py_INCREF, PyObject
from cpython.tuple cimport PyTuple_GET_ITEM
from cpython.unicode cimport PyUnicode_GET_LENGTH
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport strchr

import sys

from fastsudoku._native.common cimport CELLS

from fastsudoku.notation import BLANKS

cdef extern from "Python.h":
    bint PyUnicode_IS_COMPACT_ASCII(object text)
    uint8_t* PyUnicode_1BYTE_DATA(object text)
    object PyUnicode_New(Py_ssize_t length, Py_UCS4 largest)

cdef enum:
    NOT_A_CELL = 0x80

cdef enum Kind:
    OTHER, TEXT, BYTES, NUMBERS, NUMBER_ROWS, CHARACTERS, CHARACTER_ROWS, ARRAY

cdef tuple DIGIT_NUMBERS = tuple(range(10)), DIGIT_CHARACTERS = tuple(".123456789")
cdef object ndarray = None

cdef uint8_t[256] cell_of_character = [
    0 if chr(code) in BLANKS else int(chr(code)) if chr(code) in "123456789" else NOT_A_CELL for code in range(256)
]

# Python keeps one object for each small int, so a digit can usually be looked up by its address, without reading it.
cdef uint8_t[256] digit_by_slot
for digit_number in DIGIT_NUMBERS:
    digit_by_slot[slot_of(<PyObject*>digit_number)] = digit_number


cdef inline uint8_t slot_of(const PyObject* address) noexcept:
    return <uint8_t>(<size_t>address >> 4)


cdef inline bint read_digits_and_dots(const uint8_t* text, uint8_t* cells) noexcept:
    """Reads the usual line of digits and dots. It has no table and no branch, so that the compiler vectorises it."""
    cdef uint8_t is_odd = 0, digit, is_dot
    cdef int i
    for i in range(CELLS):
        is_dot = text[i] == ord(".")
        digit = text[i] - ord("0") + is_dot * (ord("0") - ord("."))
        cells[i] = digit
        is_odd |= <uint8_t>(digit > 9)
    return not is_odd


cdef inline bint read_characters(const uint8_t* text, uint8_t* cells) noexcept:
    cdef uint8_t seen = 0
    cdef int i
    if read_digits_and_dots(text, cells):
        return True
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
        address = PyList_GET_ITEM(items, i)
        cells[i] = digit_by_slot[slot_of(address)]
        if not as_text and address == PyTuple_GET_ITEM(DIGIT_NUMBERS, cells[i]):
            continue
        item = <object>address
        if not as_text and type(item) is int:
            number = PyLong_AsLongAndOverflow(item, &overflow)
            if number == -1 and not overflow:
                number = 0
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
    """Whether the buffer is 81 native, aligned integers, in reading order with no gaps."""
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
        item = PyTuple_GET_ITEM(digits, cells[i])
        Py_INCREF(<object>item)
        PyList_SET_ITEM(items, i, <object>item)
    return items


cdef write(int kind, puzzle, const uint8_t* cells):
    """Returns the cells as a new value of the same Kind as `puzzle`."""
    cdef uint8_t* text
    cdef int i
    if kind == TEXT or kind == BYTES:
        line = PyUnicode_New(CELLS, 127) if kind == TEXT else PyBytes_FromStringAndSize(NULL, CELLS)
        text = PyUnicode_1BYTE_DATA(line) if kind == TEXT else <uint8_t*>PyBytes_AS_STRING(line)
        for i in range(CELLS):
            text[i] = ord("0") + cells[i] - (cells[i] == 0) * (ord("0") - ord("."))
        return line
    if kind == ARRAY:
        return write_array(puzzle, cells)
    cdef tuple digits = DIGIT_NUMBERS if kind == NUMBERS or kind == NUMBER_ROWS else DIGIT_CHARACTERS
    if kind == NUMBERS or kind == CHARACTERS:
        return write_items(cells, CELLS, digits)
    cdef list rows = PyList_New(9)
    for i in range(9):
        row = write_items(cells + 9 * i, 9, digits)
        Py_INCREF(row)
        PyList_SET_ITEM(rows, i, row)
    return rows
