# The part of core.pyx that checks answers, with no search.

cdef bint keeps_givens(const uint8_t* givens, const uint8_t* answer, int size) noexcept nogil:
    cdef int cell
    for cell in range(size):
        if givens[cell] and givens[cell] != answer[cell]:
            return False
    return True


cdef bint is_solution(Shape shape, const uint8_t* givens, const uint8_t* answer) noexcept nogil:
    cdef int cell, house, place
    cdef uint32_t seen
    if shape.size == FS_CELLS:
        return fs_is_solution(givens, answer)
    for cell in range(shape.size):
        if not 1 <= answer[cell] <= shape.side:
            return False
    for house in range(3 * shape.side):
        seen = 0
        for place in range(shape.side):
            seen |= 1u << (answer[shape.houses[house * shape.side + place]] - 1)
        if seen != (1u << shape.side) - 1:
            return False
    return keeps_givens(givens, answer, shape.size)


cdef verify_by_rules(
    Search search, geometry, const uint8_t[::1] block, const uint8_t[::1] answers, uint8_t[::1] verdicts
):
    """By the rules' own plain checks, which share nothing with the search."""
    cdef Py_ssize_t i, start
    for i in range(verdicts.shape[0]):
        if should_halt(&search.token):
            break
        start = i * search.size
        verdicts[i] = keeps_givens(&block[start], &answers[start], search.size) and geometry.is_solution(
            (&answers[start])[: search.size]
        )
    engine.raise_if_failed(0, &search.token)


def verify_block(geometry, const uint8_t[::1] block, const uint8_t[::1] answers, uint8_t[::1] verdicts, bytearray stop):
    cdef Search search = Search(geometry, INFINITY, stop)
    cdef Py_ssize_t i, n = verdicts.shape[0]
    check_size(search, block, n)
    check_size(search, answers, n)
    if geometry.is_variant:
        return verify_by_rules(search, geometry, block, answers, verdicts)
    with nogil:
        for i in range(n):
            if i % PASS == 0 and should_halt(&search.token):
                break
            verdicts[i] = is_solution(search.shape, &block[i * search.size], &answers[i * search.size])
    engine.raise_if_failed(0, &search.token)
