# distutils: sources = csrc/logic/board.c csrc/logic/chains.c csrc/logic/forcing.c csrc/logic/intersections.c csrc/logic/singles.c csrc/logic/solver.c csrc/logic/subsets.c csrc/logic/tables.c csrc/logic/trail.c csrc/logic/uniqueness.c csrc/logic/wings.c
"""The human techniques of csrc/logic. Scores are in tenths."""

from libc.math cimport INFINITY

from fastsudoku._native.cancel cimport raise_if_cancelled, should_halt, start_token

cdef extern from "fastsudoku.h" nogil:
    FsSolver* fs_solver_new()
    void fs_solver_free(FsSolver* solver)
    void fs_board_load(FsBoard* board, const uint8_t* digits, const uint16_t* marks, const uint8_t* solution)
    bint fs_board_fits(const uint8_t* digits, const uint16_t* marks, const uint8_t* solution)
    bint fs_find_step(FsSolver* solver, int ceiling)
    void fs_apply_step(FsSolver* solver)

cdef enum:
    SLOW_SCORE = 65  # from here up, a step takes long enough to be worth a look at the token
    UNRATED = 255


cdef class Solver:
    """One board and its working memory, for one thread. Callers see to it that puzzles have one solution."""

    def __cinit__(self):
        self.state = fs_solver_new()
        if self.state == NULL:
            raise MemoryError

    def __dealloc__(self):
        fs_solver_free(self.state)

    cdef void start(self, const uint8_t* cells, const uint8_t* solution) noexcept nogil:
        fs_board_load(&self.state.board, cells, NULL, solution)

    cdef int score(self, int ceiling, CancelToken* token) noexcept nogil:
        cdef int hardest = 0
        cdef FsStep* step = &self.state.step
        self.technique = UNRATED
        while self.state.board.blanks and hardest < FS_TOP_SCORE:
            if not fs_find_step(self.state, ceiling):
                return ceiling + 1
            if step.score >= SLOW_SCORE and should_halt(token):
                return -1
            if step.score > hardest:
                hardest, self.technique = step.score, step.technique
            fs_apply_step(self.state)
        return hardest

    def load(self, bytes cells not None, marks, bytes solution not None):
        cdef uint16_t[81] allowed
        for cell in range(81):
            allowed[cell] = 0x1FF if marks is None else marks[cell]
        if len(cells) != 81 or len(solution) != 81 or not fs_board_fits(cells, allowed, solution):
            raise ValueError("the solution does not fit the puzzle")
        fs_board_load(&self.state.board, cells, allowed, solution)

    def rate(self, bytearray stop):
        cdef CancelToken token
        cdef int score
        start_token(&token, stop, INFINITY)
        with nogil:
            score = self.score(FS_TOP_SCORE, &token)
        raise_if_cancelled(&token)
        return score, self.technique

    def rate_block(self, const uint8_t[::1] block, const uint8_t[::1] solutions, bytearray stop):
        cdef Py_ssize_t i, n = block.shape[0] // 81
        if not block.shape[0] == solutions.shape[0] == 81 * n:
            raise ValueError("the blocks must hold as many whole grids as each other")
        scores, techniques = bytearray([UNRATED]) * n, bytearray([UNRATED]) * n
        cdef uint8_t* score_of = scores
        cdef uint8_t* technique_of = techniques
        cdef CancelToken token
        start_token(&token, stop, INFINITY)
        with nogil:
            for i in range(n):
                if fs_board_fits(&block[81 * i], NULL, &solutions[81 * i]):
                    self.start(&block[81 * i], &solutions[81 * i])
                    score_of[i] = self.score(FS_TOP_SCORE, &token)
                    technique_of[i] = self.technique
                if should_halt(&token):
                    break
        raise_if_cancelled(&token)
        return scores, techniques

    def position(self):
        cdef FsBoard* board = &self.state.board
        marks = [board.options[FS_CELL_GROUPS + cell] | 1 << board.digits[cell] >> 1 for cell in range(81)]
        return <bytes>board.digits[:81], tuple(marks)

    def take_step(self):
        cdef FsStep* step = &self.state.step
        if not self.state.board.blanks:
            return None
        with nogil:
            fs_find_step(self.state, FS_TOP_SCORE)
            fs_apply_step(self.state)
        return {
            "technique": step.technique,
            "score": step.score,
            "placement": None if step.placement == FS_NONE else step.placement,
            "eliminations": sorted([step.eliminations[i] for i in range(step.elimination_count)]),
            "cells": list(<bytes>step.cells[:step.cell_count]),
            "digits": members(step.digits),
            "units": members(step.units),
            "cover_units": members(step.cover_units),
            "escape": step.escape,
            "helpers": list(<bytes>step.helpers[:step.helper_count]),
            "helper_digits": members(step.helper_digits),
            "group": None if step.group == FS_NONE else step.group,
            "links": [
                (link.candidate, link.holds, None if link.group == FS_NONE else link.group, link.cause)
                for link in step.links[:step.link_count]
            ],
        }


cdef list members(uint32_t mask):
    return [index for index in range(27) if mask >> index & 1]
