"""Runs many digs of csrc/generate side by side, and calls a solver for the clues that they cannot judge.

Each item (a puzzle of the series) is the first of its numbered attempts that meets the spec. An attempt depends
only on the seed, the item's number and its own, and learns only "needed" or "not needed" from a solver. So the
order in which attempts run cannot change a result.

A seed must give the same puzzles after the rater is corrected. So in the first round of attempts, a puzzle must be
in the score range both by the frozen rater of 0.1 and by the current one. An item that fails that whole round never
had a puzzle in 0.1, so it gets a second round, which uses the current rater alone.
"""

from cpython.bytearray cimport PyByteArray_FromStringAndSize
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from fastsudoku._native.engine cimport BACKTRACKING, count_classic, count_on, find_others, read_givens
from fastsudoku._native.backtracking cimport HouseTables, tables_of
from fastsudoku._native.classic_logic cimport ClassicLogic
from fastsudoku._native.cancel cimport RUNNING, CancelToken, raise_if_cancelled, restart_clock, should_halt, start_token
from fastsudoku._native.common cimport FsRandom, fs_random_below, fs_random_for, fs_random_next

cdef extern from "fastsudoku.h" nogil:
    enum:
        FS_MOST_CELLS
        FS_ANY_CLUES

    ctypedef enum FsSingles:
        FS_NO_SINGLES
        FS_BOX_SINGLES

    ctypedef struct FsOrbit:
        int size
        uint16_t* cells

    ctypedef struct FsPlan:
        int side, size, orbit_count, largest_orbit
        FsOrbit* orbits
        FsSingles singles

    ctypedef struct FsDig:
        FsRandom random
        int target, clues
        const FsOrbit* lifted
        uint8_t* puzzle
        uint8_t* solution
        uint16_t* order

    void fs_plan_init(FsPlan* plan, int box_rows, int box_columns)
    void fs_plan_add_orbit(FsPlan* plan, const FsOrbit* orbit)
    void fs_fill_grid(const FsPlan* plan, FsRandom* random, uint8_t* grid)
    void fs_dig_start(FsDig* dig, const FsPlan* plan)
    bint fs_dig_lift(FsDig* dig, const FsPlan* plan)
    void fs_dig_flip(FsDig* dig, const FsPlan* plan, const FsOrbit* orbit)
    void fs_dig_put_back(FsDig* dig, const FsPlan* plan)

cdef enum:
    WIDTH = 256  # digs at once: enough to keep the kernel's lanes full
    BOX_SINGLE_SCORE = 12
    LINE_SINGLE_SCORE = 15
    FIRST_CORRECTED_SCORE = 56  # the frozen and current raters agree on all scores below this
    FROZEN_TOP_SCORE = 96       # the frozen rater's score for every puzzle that its chains cannot solve
    HIGHEST_SCORE = 119         # a range that ends here has no upper limit

cpdef enum Outcome:
    DONE
    GAVE_UP
    HALTED  # a timeout: the stop flag and Ctrl-C raise instead
    OUT_OF_MEMORY

cdef struct Item:
    Py_ssize_t index
    int64_t tried
    int share  # how many of its attempts are running now


cdef class Digger:
    """Digs puzzles for one spec. It holds working memory, so each thread needs its own.

    `orbits` are disjoint lists of up to eight cells. `clues` lists the allowed numbers of clues in ascending order,
    or is empty for as few as possible. `score_range` is None, or the lowest and highest score in tenths.
    With `refill`, a dig runs to the end, and then puts back clues that leave the puzzle hard enough.
    """

    cdef FsPlan plan
    cdef HouseTables tables
    cdef ClassicLogic solver  # None without a score range
    cdef int[FS_MOST_CELLS + 1] counts
    cdef int count_choices, lowest, highest, width
    cdef bint by_singles, refill
    cdef bint may_disagree    # whether the two raters can disagree about this score range
    cdef public int rounds    # the rounds of attempts: 2 if they can, and otherwise 1
    cdef int64_t attempts     # the attempts in each round
    cdef bytearray memory     # owns `digs`
    cdef FsDig* digs
    cdef uint8_t[83 * WIDTH] questions  # the kernel's input: the puzzles, the lifted cells, and their digits
    cdef CancelToken token

    def __cinit__(self, geometry, orbits, clues=(), score_range=None, bint refill=False):
        cdef FsOrbit orbit
        self.tables = tables_of(geometry)
        fs_plan_init(&self.plan, geometry.box[0], geometry.box[1])
        cells = [cell for members in orbits for cell in members]
        if len(set(cells) & set(range(self.plan.size))) != len(cells) or not {*map(len, orbits)} <= {1, 2, 4, 8}:
            raise ValueError("orbits must be disjoint sets of one, two, four or eight cells")
        for members in orbits:
            orbit.size = len(members)
            for place, cell in enumerate(members):
                orbit.cells[place] = cell
            fs_plan_add_orbit(&self.plan, &orbit)
        self.refill = refill and score_range is not None
        self.count_choices = min(len(clues), FS_MOST_CELLS + 1)
        for place in range(self.count_choices):
            self.counts[place] = clues[place]

        self.rounds = 1
        if score_range is not None:
            if self.plan.side != 9:
                raise ValueError("only 9×9 puzzles have scores")
            self.solver = ClassicLogic()
            self.lowest, self.highest = score_range
            if self.lowest > FIRST_CORRECTED_SCORE or FIRST_CORRECTED_SCORE <= self.highest < HIGHEST_SCORE:
                self.may_disagree, self.rounds = True, 2
            # Few minimal puzzles are this easy, so remove a clue only if the puzzle stays easy without it.
            self.by_singles = self.highest < LINE_SINGLE_SCORE
            if self.by_singles:
                self.plan.singles = FS_BOX_SINGLES if self.highest >= BOX_SINGLE_SCORE else FS_NO_SINGLES

        self.width = WIDTH if self.plan.side == 9 and not self.by_singles else 1
        self.memory = PyByteArray_FromStringAndSize(NULL, self.width * sizeof(FsDig))
        self.digs = <FsDig*><char*>self.memory

    def generate(
        self, uint64_t seed, const uint64_t[::1] items, uint8_t[::1] puzzles, uint8_t[::1] solutions,
        int64_t attempts, double timeout, bytearray stop,
    ):
        cdef Py_ssize_t count = items.shape[0]
        cdef Outcome outcome = DONE
        if not puzzles.shape[0] == solutions.shape[0] == count * self.plan.size:
            raise ValueError("the blocks must hold a grid for each item")
        # Digs that run side by side finish together, so with a short timeout run only one for each millisecond.
        cdef int width = <int>max(1.0, min(<double>self.width, 1000 * timeout))
        start_token(&self.token, stop, timeout)
        self.attempts = attempts
        if count:
            with nogil:
                outcome = self.make_items(
                    seed, &items[0], count, self.rounds * attempts, width, &puzzles[0], &solutions[0]
                )
        return self.checked(outcome)

    def minimize(self, bytes cells not None, bytes solution not None, uint64_t seed, double timeout, bytearray stop):
        cdef Outcome outcome
        cdef FsDig* dig = self.digs
        fitting = [1 <= digit <= self.plan.side and given in (0, digit) for given, digit in zip(cells, solution)]
        if not (len(cells) == len(solution) == self.plan.size and all(fitting)):
            raise ValueError("the solution does not fit the puzzle")
        memcpy(dig.puzzle, <const uint8_t*>cells, self.plan.size)
        memcpy(dig.solution, <const uint8_t*>solution, self.plan.size)
        dig.random = fs_random_for(seed, 0)
        dig.target = self.draw_count(dig)
        start_token(&self.token, stop, timeout)
        with nogil:
            fs_dig_start(dig, &self.plan)
            outcome = self.dig_all(1)
        return <bytes>dig.puzzle[:self.plan.size] if self.checked(outcome) == DONE else None

    cdef checked(self, Outcome outcome):
        raise_if_cancelled(&self.token)
        if outcome == OUT_OF_MEMORY:
            raise MemoryError
        return outcome

    cdef Outcome make_items(
        self, uint64_t seed, const uint64_t* numbers, Py_ssize_t count, int64_t attempts, int width,
        uint8_t* puzzles, uint8_t* solutions,
    ) noexcept nogil:
        cdef Item[WIDTH] items
        cdef Item item
        cdef Py_ssize_t begun = 0
        cdef int waiting = 0, running, i, attempt, unfinished, size = self.plan.size
        cdef FsDig* dig
        cdef FsDig* winner
        cdef Outcome outcome
        while waiting or begun < count:
            while waiting < width and begun < count:
                items[waiting] = Item(begun, 0, 0)
                waiting += 1
                begun += 1

            # An item runs more attempts at once the more it has failed. A hopeless spec therefore uses up the
            # attempts of one item, and gives up, before it spends as many on all the others.
            running = 0
            for i in range(waiting):
                items[i].share = <int>min(1 + items[i].tried // 4, attempts - items[i].tried, width - running)
                for attempt in range(items[i].share):
                    self.begin(&self.digs[running], seed, numbers[items[i].index], items[i].tried + attempt)
                    running += 1
            outcome = self.dig_all(running)
            if outcome != DONE:
                return outcome

            dig, unfinished = self.digs, 0
            for i in range(waiting):
                item = items[i]
                winner = self.first_wanted(dig, item.share, item.tried)
                dig += item.share
                item.tried += item.share
                if winner != NULL:
                    memcpy(puzzles + item.index * size, winner.puzzle, size)
                    memcpy(solutions + item.index * size, winner.solution, size)
                    restart_clock(&self.token)
                elif should_halt(&self.token):
                    return HALTED
                elif self.solver is not None and self.solver.state.out_of_memory:
                    return OUT_OF_MEMORY
                elif item.tried >= attempts:
                    return GAVE_UP
                else:
                    items[unfinished] = item
                    unfinished += 1
            waiting = unfinished
        return DONE

    cdef void begin(self, FsDig* dig, uint64_t seed, uint64_t item, uint64_t attempt) noexcept nogil:
        dig.random = fs_random_for(seed, item)
        dig.random = fs_random_for(fs_random_next(&dig.random), attempt)
        fs_fill_grid(&self.plan, &dig.random, dig.solution)
        memcpy(dig.puzzle, dig.solution, self.plan.size)
        dig.target = FS_ANY_CLUES if self.refill else self.draw_count(dig)
        fs_dig_start(dig, &self.plan)

    cdef int draw_count(self, FsDig* dig) noexcept nogil:
        """Picks the number of clues to aim for. A single choice draws nothing, which keeps the seeds of 0.1."""
        if self.count_choices == 0:
            return FS_ANY_CLUES
        return self.counts[fs_random_below(&dig.random, self.count_choices) if self.count_choices > 1 else 0]

    cdef FsDig* first_wanted(self, FsDig* digs, int count, int64_t first_attempt) noexcept nogil:
        """Returns the first dig that meets the spec, or NULL if none does or the token halts."""
        cdef int i
        cdef bint is_first_round
        for i in range(count):
            is_first_round = first_attempt + i < self.attempts
            if self.refill:
                self.put_back_clues(&digs[i], is_first_round)
            if self.is_wanted(&digs[i], is_first_round):
                return &digs[i]
            if should_halt(&self.token):
                break
        return NULL

    cdef bint is_wanted(self, const FsDig* dig, bint is_first_round) noexcept nogil:
        if self.count_choices and not self.counts[0] <= dig.clues <= self.counts[self.count_choices - 1]:
            return False
        if self.solver is None:
            return True
        if is_first_round and self.may_disagree and not self.is_in_range(dig, True):
            return False
        return self.is_in_range(dig, False)

    cdef bint is_in_range(self, const FsDig* dig, bint frozen) noexcept nogil:
        if self.highest >= (FROZEN_TOP_SCORE if frozen else HIGHEST_SCORE):
            return self.is_hard_enough(dig, frozen)
        return self.lowest <= self.score(dig, self.highest, frozen) <= self.highest

    cdef bint is_hard_enough(self, const FsDig* dig, bint frozen) noexcept nogil:
        """Whether the techniques below the lowest score stall. This is cheaper than a full rating."""
        cdef int lowest = min(self.lowest, <int>FROZEN_TOP_SCORE) if frozen else self.lowest
        return self.score(dig, lowest - 1, frozen) >= lowest

    cdef int score(self, const FsDig* dig, int ceiling, bint frozen) noexcept nogil:
        return self.solver.score(dig.puzzle, dig.solution, ceiling, frozen, &self.token)

    cdef void put_back_clues(self, FsDig* dig, bint frozen) noexcept nogil:
        cdef const FsOrbit* orbit
        cdef int i, target = self.draw_count(dig)
        if not self.is_hard_enough(dig, frozen):
            return
        for i in range(self.plan.orbit_count):
            orbit = &self.plan.orbits[dig.order[i]]
            if not dig.puzzle[orbit.cells[0]] and dig.clues + orbit.size <= target:
                fs_dig_flip(dig, &self.plan, orbit)
                if not self.is_hard_enough(dig, frozen):
                    fs_dig_flip(dig, &self.plan, orbit)

    cdef Outcome dig_all(self, int count) noexcept nogil:
        """Runs the first `count` digs to their ends."""
        cdef FsDig* asking[WIDTH]
        cdef int64_t[WIDTH] needed
        cdef int i, still
        for i in range(count):
            asking[i] = &self.digs[i]
        while True:
            still = 0
            for i in range(count):
                asking[still] = asking[i]
                still += fs_dig_lift(asking[i], &self.plan)
            count = still
            if not count:
                return HALTED if should_halt(&self.token) else DONE

            if self.by_singles:
                needed[0] = self.score(asking[0], self.highest, True) > self.highest
            elif self.plan.side == 9:
                self.ask_kernel(asking, count, needed)
            else:
                needed[0] = self.ask_search(asking[0])
            if should_halt(&self.token):
                return HALTED
            for i in range(count):
                if needed[i] < 0:
                    return OUT_OF_MEMORY
                if needed[i]:
                    fs_dig_put_back(asking[i], &self.plan)

    # The two methods below tell whether the lifted clues are needed: positive if so, 0 if not, negative on failure.

    cdef void ask_kernel(self, FsDig** digs, int count, int64_t* needed) noexcept nogil:
        cdef uint8_t* puzzles = self.questions
        cdef uint8_t* cells = puzzles + 81 * WIDTH
        cdef uint8_t* digits = cells + WIDTH
        cdef int i
        for i in range(count):
            memcpy(&puzzles[81 * i], digs[i].puzzle, 81)
            cells[i] = <uint8_t>digs[i].lifted.cells[0]
            digits[i] = digs[i].solution[cells[i]]
        if self.plan.largest_orbit == 1:
            find_others(puzzles, cells, digits, count, needed, &self.token)
        else:
            count_classic(puzzles, count, 2, NULL, needed, &self.token)
            for i in range(count):
                needed[i] -= 1

    cdef int64_t ask_search(self, const FsDig* dig) noexcept nogil:
        """Looks for a second solution that differs at the first lifted cell, then for one at the next, and so on."""
        cdef uint32_t[FS_MOST_CELLS] candidates
        cdef uint32_t every_digit = (1u << self.plan.side) - 1
        cdef int cell, i
        cdef int64_t found
        read_givens(self.plan.side, dig.puzzle, candidates)
        for i in range(dig.lifted.size):
            cell = dig.lifted.cells[i]
            candidates[cell] ^= 1u << (dig.solution[cell] - 1)
            found = count_on(BACKTRACKING, self.tables, candidates, 1, NULL, 0, &self.token)
            if found:
                return found
            candidates[cell] ^= every_digit
        return 0
