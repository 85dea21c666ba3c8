"""Wraps the logic engine for classic 9×9 puzzles, csrc/logic/classic. Scores are in tenths."""

from libc.math cimport INFINITY

from fastsudoku._native.cancel cimport RUNNING, poll, raise_if_cancelled, restart_clock, start_next_puzzle, start_token
from fastsudoku._native.common cimport UNRATED, PackedRating

cdef extern from "fastsudoku.h" nogil:
    FsSolver* fs_solver_new()
    void fs_solver_free(FsSolver* solver)
    void fs_solver_start(FsSolver* solver, const uint8_t* digits, const uint16_t* candidates, const uint8_t* solution)
    bint fs_board_fits(const uint8_t* digits, const uint16_t* candidates, const uint8_t* solution)
    bint fs_find_step(FsSolver* solver, int ceiling)
    bint fs_list_steps(
        FsSolver* solver, int technique, void (*listener)(void* context, const FsStep* step) noexcept nogil, void* context
    )
    void fs_apply_step(FsSolver* solver)
    void fs_rate(FsSolver* solver, int ceiling)
    int fs_trial_depth(const FsSolver* solver)
    int fs_trial_survivors(const FsSolver* solver, int rounds)


cdef class ClassicLogic:
    """One board and its working memory. Use each from one thread. The stub describes the methods."""

    def __cinit__(self, bytearray stop=None, int ceiling=FS_NO_CEILING, double timeout=INFINITY):
        self.state = fs_solver_new()
        if self.state == NULL:
            raise MemoryError
        self.stop, self.ceiling = stop, ceiling
        start_token(&self.token, stop, timeout)
        self.state.should_stop, self.state.token = poll, &self.token

    def __dealloc__(self):
        fs_solver_free(self.state)

    cdef int score(
        self, const uint8_t* cells, const uint8_t* solution, int ceiling, bint frozen, CancelToken* token
    ) noexcept nogil:
        self.state.frozen, self.state.token = frozen, token
        fs_solver_start(self.state, cells, NULL, solution)
        fs_rate(self.state, ceiling)
        return -1 if token.halt != RUNNING or self.state.out_of_memory else self.state.rating.score

    cdef int raise_if_failed(self) except -1:
        raise_if_cancelled(&self.token)
        if self.state.out_of_memory:
            raise MemoryError
        return 0

    def load(self, bytes cells not None, candidates, bytes solution not None):
        cdef uint16_t[81] allowed
        for cell in range(81):
            allowed[cell] = 0x1FF if candidates is None else candidates[cell]
        if len(cells) != 81 or len(solution) != 81 or not fs_board_fits(cells, allowed, solution):
            raise ValueError("the solution does not fit the puzzle")
        fs_solver_start(self.state, cells, allowed, solution)
        restart_clock(&self.token)

    def use_patterns(self, bint marks_are_deduced):
        self.state.uses_patterns, self.state.marks_are_deduced = True, marks_are_deduced

    def finish(self):
        return self.measure(write_rating, sizeof(PackedRating))

    def rate_all(self, block, solutions):
        return self.measure_all(write_rating, sizeof(PackedRating), block, solutions)

    def trial_depth(self):
        return self.measure(write_trial_depth, 1)[0]

    def trial_depths(self, block, solutions):
        return self.measure_all(write_trial_depth, 1, block, solutions)

    def trial_survivors(self, int rounds):
        cdef int count
        with nogil:
            count = fs_trial_survivors(self.state, rounds)
        return count

    cdef bytes measure(self, Measure write, int size):
        cdef PackedRating result  # the largest measure
        with nogil:
            write(self.state, self.ceiling, <uint8_t*>&result)
        self.raise_if_failed()
        return (<char*>&result)[:size]

    cdef bytearray measure_all(self, Measure write, int size, const uint8_t[::1] block, const uint8_t[::1] solutions):
        cdef Py_ssize_t i, n = block.shape[0] // 81
        if not block.shape[0] == solutions.shape[0] == 81 * n:
            raise ValueError("the blocks must hold as many whole grids as each other")
        cdef bytearray results = bytearray([UNRATED]) * (size * n)
        cdef uint8_t* first_result = results
        with nogil:
            for i in range(n):
                if self.state.out_of_memory or not start_next_puzzle(&self.token):
                    break
                if fs_board_fits(&block[81 * i], NULL, &solutions[81 * i]):
                    fs_solver_start(self.state, &block[81 * i], NULL, &solutions[81 * i])
                    write(self.state, self.ceiling, first_result + size * i)
        self.raise_if_failed()
        return results

    def probe(self, bytes cells not None, bytes solution not None):
        cdef FsRating taken
        self.load(cells, None, solution)
        with nogil:
            taken = self.state.rating
            while self.state.board.blanks and not taken.is_lower_bound and fs_find_step(self.state, self.ceiling):
                fs_apply_step(self.state)
                taken = self.state.rating
        self.raise_if_failed()
        return not self.state.board.blanks, optional(taken.technique), taken.score

    def position(self):
        cdef FsBoard* board = &self.state.board
        candidates = [board.options[FS_CELL_GROUPS + cell] | 1 << board.digits[cell] >> 1 for cell in range(81)]
        return <bytes>board.digits[:81], tuple(candidates)

    def take_step(self):
        cdef bint found
        if not self.state.board.blanks:
            return None
        with nogil:
            found = fs_find_step(self.state, self.ceiling)
        self.raise_if_failed()
        if not found:
            return None
        fs_apply_step(self.state)
        return step_fields(&self.state.step)

    def list_steps(self, int technique, bint by_outcome):
        cdef Listing listing = Listing(technique, by_outcome)
        cdef bint is_listed
        with nogil:
            is_listed = fs_list_steps(self.state, technique, collect_step, <void*>listing)
        if listing.error is not None:
            raise listing.error
        self.raise_if_failed()
        return [fields for _, fields in listing.easiest.values()] if is_listed else None


cdef class Listing:
    """Collects the uses of one technique, keeping the easiest of those that count as the same."""

    cdef int technique
    cdef bint by_outcome
    cdef dict easiest
    cdef object error

    def __cinit__(self, int technique, bint by_outcome):
        self.technique, self.by_outcome, self.easiest = technique, by_outcome, {}

    cdef add(self, const FsStep* step):
        cdef object pattern, key, rank  # without these types, compiling hangs in type inference
        cdef int i
        pattern = None if self.by_outcome else frozenset(<bytes>step.cells[:step.cell_count])
        key = step.placement, frozenset([step.eliminations[i] for i in range(step.elimination_count)]), pattern
        rank = step.score, step.link_count, step.cell_count
        if key not in self.easiest or rank < self.easiest[key][0]:
            self.easiest[key] = rank, step_fields(step)


cdef void collect_step(void* context, const FsStep* step) noexcept nogil:
    with gil:
        listing = <Listing>context
        try:
            if <int>step.technique == listing.technique and listing.error is None:
                listing.add(step)
        except BaseException as error:  # an exception cannot pass through C, so it is raised afterwards
            listing.error = error


cdef void write_trial_depth(FsSolver* solver, int ceiling, uint8_t* result) noexcept nogil:
    cdef int depth = fs_trial_depth(solver)
    result[0] = UNRATED if depth == FS_NONE else depth


cdef void write_rating(FsSolver* solver, int ceiling, uint8_t* result) noexcept nogil:
    cdef const FsRating* rating = &solver.rating
    fs_rate(solver, ceiling)
    cdef int technique = UNRATED if rating.technique == FS_NONE else rating.technique
    (<PackedRating*>result)[0] = PackedRating(
        rating.score, technique, rating.is_lower_bound, rating.pearl, rating.diamond
    )


cdef dict step_fields(const FsStep* step):
    return {
        "technique": step.technique,
        "score": step.score,
        "placement": optional(step.placement),
        "eliminations": sorted([step.eliminations[i] for i in range(step.elimination_count)]),
        "cells": list(<bytes>step.cells[:step.cell_count]),
        "digits": members(step.digits),
        "houses": members(step.houses),
        "cover_houses": members(step.cover_houses),
        "group": optional(step.group),
        "links": link_tuples(step.links, step.link_count),
        "rectangle_type": step.rectangle_type,
        "helpers": list(<bytes>step.helpers[:step.helper_count]),
        "helper_digits": members(step.helper_digits),
        "parts": [(step.parts[i].cell_count, members(step.parts[i].digits)) for i in range(step.part_count)],
        "lemmas": [lemma_fields(step.lemmas[i]) for i in range(step.lemma_count)],
    }


cdef dict lemma_fields(const FsLemma* lemma):
    return {
        "technique": lemma.technique,
        "score": lemma.score,
        "placement": optional(lemma.placement),
        "eliminations": [],
        "cells": sorted(<bytes>lemma.cells[:lemma.cell_count]),
        "digits": members(lemma.digits),
        "houses": members(lemma.houses),
        "cover_houses": members(lemma.cover_houses),
        "group": optional(lemma.group),
        "links": link_tuples(lemma.links, lemma.link_count),
    }


cdef list link_tuples(const FsLink* links, int count):
    return [(links[i].candidate, links[i].holds, optional(links[i].group), links[i].cause) for i in range(count)]


cdef optional(int value):
    return None if value == FS_NONE else value


cdef list members(uint32_t mask):
    return [index for index in range(27) if mask >> index & 1]
