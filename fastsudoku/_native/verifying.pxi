# The part of core.pyx that checks given answers. It does no searching.

cdef bint keeps_givens(const uint8_t* givens, const uint8_t* answer, int cell_count) noexcept nogil:
    cdef int cell
    for cell in range(cell_count):
        if givens[cell] and givens[cell] != answer[cell]:
            return False
    return True


cdef bint is_solution(HouseTables tables, const uint8_t* givens, const uint8_t* answer) noexcept nogil:
    cdef int cell, house, place
    cdef uint32_t seen
    if tables.cell_count == FS_CELLS:
        return fs_is_solution(givens, answer)
    for cell in range(tables.cell_count):
        if not 1 <= answer[cell] <= tables.side:
            return False
    for house in range(3 * tables.side):
        seen = 0
        for place in range(tables.side):
            seen |= 1u << (answer[tables.houses[house * tables.side + place]] - 1)
        if seen != (1u << tables.side) - 1:
            return False
    return keeps_givens(givens, answer, tables.cell_count)


def verify_block(geometry, const uint8_t[::1] block, const uint8_t[::1] answers, uint8_t[::1] verdicts, bytearray stop):
    cdef Dispatcher dispatcher = Dispatcher(geometry, INFINITY, stop)
    cdef Py_ssize_t i, n = verdicts.shape[0], cell_count = dispatcher.cell_count
    check_size(dispatcher, block, n)
    check_size(dispatcher, answers, n)
    cdef const uint8_t* answer
    if geometry.is_variant:  # each rule's own `holds` checks the answer, and shares no code with the search
        for i in range(n):
            if should_halt(&dispatcher.token):
                break
            answer = &answers[i * cell_count]
            verdicts[i] = keeps_givens(&block[i * cell_count], answer, cell_count) and geometry.is_solution(
                answer[:cell_count]
            )
    else:
        with nogil:
            for i in range(n):
                if i % PASS == 0 and should_halt(&dispatcher.token):
                    break
                verdicts[i] = is_solution(dispatcher.tables, &block[i * cell_count], &answers[i * cell_count])
    raise_if_failed(0, &dispatcher.token)
