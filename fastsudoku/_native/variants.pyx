"""The way into the variant engine, csrc/variants/. A geometry's primitives are checked here, before C sees them."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint16_t
from libc.stdlib cimport calloc, free

from fastsudoku._native.cancel cimport raise_if_cancelled, should_halt, start_token

from fastsudoku._native.engine import kernel_name

cdef extern from "variants/rules.h" nogil:
    enum:
        FS_RULES_MAX_SIDE
        FS_RULES_MAX_CELLS
        FS_RULES_MAX_SPLITS
        FS_RULES_OUT_OF_MEMORY
    ctypedef enum FsPrimitiveKind:
        FS_DISTINCT, FS_CAGE, FS_SUM, FS_PAIR, FS_AUTOMATON, FS_SAME_COUNTS, FS_SELF_COUNT
    ctypedef struct FsPrimitive:
        FsPrimitiveKind kind
        int size
        const uint8_t* cells
        int count
        const int32_t* values
        int total
    ctypedef struct FsRules:
        int side
        uint16_t* allowed
        const FsPrimitive* primitives
        int count
    ctypedef struct FsRulePlan
    ctypedef struct FsEngine

    FsRulePlan* fs_rules_new_plan(const FsRules* rules)
    void fs_rules_free_plan(FsRulePlan* plan)
    const FsEngine* fs_engine(const char* kernel_name)
    FsRuleSolver* fs_rules_new_solver(const FsEngine*, const FsRulePlan*, int (*should_halt)(void*) noexcept nogil, void* context)
    void fs_rules_free_solver(FsRuleSolver* solver)
    uint64_t fs_rules_guesses(const FsRuleSolver* solver)
    int64_t fs_rules_count(FsRuleSolver*, const uint16_t* marks, int64_t limit, uint8_t* found, int64_t keep)
    int fs_rules_make_smallest(FsRuleSolver*, const uint16_t* marks, uint8_t* solution)
    int fs_rules_count_batch(FsRuleSolver*, const uint8_t* puzzles, size_t n, int64_t limit, int64_t* counts, uint8_t* found)


cdef bytes packed(tuple numbers):
    cdef bytes table = PyBytes_FromStringAndSize(NULL, len(numbers) * sizeof(int32_t))
    cdef int32_t* values = <int32_t*>PyBytes_AS_STRING(table)
    cdef Py_ssize_t i
    for i in range(len(numbers)):
        values[i] = numbers[i]
    return table


cdef bytes packed_edges(tuple layers):
    cdef tuple edges, edge
    cdef Py_ssize_t count = sum([1 + 3 * len(edges) for edges in layers])
    cdef bytes table = PyBytes_FromStringAndSize(NULL, count * sizeof(int32_t))
    cdef int32_t* values = <int32_t*>PyBytes_AS_STRING(table)
    cdef int32_t sources, targets = 1
    for edges in layers:
        values[0] = len(edges)
        values += 1
        sources, targets = targets, 1
        for edge in edges:
            values[0], values[1], values[2] = edge
            if not (0 <= values[0] < sources and 0 <= values[1] < len(edges)):
                raise ValueError(f"an automaton's edge {edge} joins states that it does not have")
            targets = max(targets, values[1] + 1)
            values += 3
    return table


@cython.final
cdef class Compiled:
    """A geometry's primitives in C, and the plan that they make. Threads share it."""

    cdef FsRules rules
    cdef FsPrimitive* primitives
    cdef FsRulePlan* plan
    cdef list owners  # these two own what the primitives point to
    cdef dict tables

    def __cinit__(self, int side, allowed, distinct, cages=(), sums=(), pairs=(), automata_and_tallies=()):
        cdef int cell
        cdef uint8_t[2] both
        if not 1 <= side <= FS_RULES_MAX_SIDE or len(allowed) != side * side:
            raise ValueError(f"the variant engine takes no grid of side {side} with {len(allowed)} cells")
        self.owners, self.tables = [], {}
        self.rules.side = side
        for cell in range(side * side):
            self.rules.allowed[cell] = <uint16_t>allowed[cell] & ((1u << side) - 1)
        count = len(distinct) + len(cages) + len(sums) + len(pairs) + len(automata_and_tallies)
        self.rules.primitives = self.primitives = <FsPrimitive*>calloc(count + 1, sizeof(FsPrimitive))
        if self.primitives == NULL:
            raise MemoryError

        for cells in distinct:
            self.add(FS_DISTINCT, cells, (), 0)
        for cells, digit_sets, total in cages:
            self.add(FS_CAGE, cells, () if total else digit_sets, total)
        for cells, weights, total in sums:
            self.add(FS_SUM, cells, weights, total)
        for first, second, supports in pairs:
            both[0], both[1] = first, second
            self.add(FS_PAIR, both[:2], supports, 0)
        for entry in automata_and_tallies:
            if hasattr(entry, "splits"):
                self.add_tally(entry.splits, entry.digit_sets)
            else:
                self.add(FS_AUTOMATON, entry[0], entry[1].layers, 0)
        self.plan = fs_rules_new_plan(&self.rules)
        if self.plan == NULL:
            raise MemoryError

    def __dealloc__(self):
        fs_rules_free_plan(self.plan)
        free(self.primitives)

    cdef int add_tally(self, list splits, tuple digit_sets) except -1:
        parts = [part for split in splits for part in split]
        values = (*[place == 0 for part in parts for place in range(len(part))], *digit_sets)
        kind = FS_SELF_COUNT if digit_sets else FS_SAME_COUNTS
        return self.add(kind, b"".join(parts), values, sum(map(len, splits[0])))

    cdef int add(self, FsPrimitiveKind kind, bytes cells, tuple values, int total) except -1:
        cdef FsPrimitive* primitive = &self.primitives[self.rules.count]
        cdef bytes table = self.tables.get(<size_t><void*>values)  # most tables serve many primitives
        if table is None:
            table = self.tables[<size_t><void*>values] = packed_edges(values) if kind == FS_AUTOMATON else packed(values)
        self.owners.append((cells, values))  # and no other table gets the address of `values`
        primitive[0] = FsPrimitive(
            kind, len(cells), <const uint8_t*>PyBytes_AS_STRING(cells),
            len(table) // sizeof(int32_t), <const int32_t*>PyBytes_AS_STRING(table), total,
        )
        if not is_well_formed(primitive, self.rules.side, len(values)):
            raise ValueError(f"the variant engine cannot take the constraint on cells {list(cells)}")
        self.rules.count += 1
        return 0


cdef bint is_well_formed(const FsPrimitive* primitive, int side, Py_ssize_t entries) noexcept:
    cdef int i
    cdef int64_t reach = 0
    for i in range(primitive.size):
        if primitive.cells[i] >= side * side:
            return False
    if primitive.kind == FS_AUTOMATON:
        return 0 < primitive.size == entries
    if primitive.kind == FS_SUM:
        for i in range(primitive.count):
            if primitive.values[i] == 0:
                return False
            reach += abs(primitive.values[i])
        return 0 < primitive.size == entries <= side * side and max(reach * (side - 1), abs(primitive.total)) < 1 << 15
    for i in range(primitive.count):
        if primitive.values[i] >> side:
            return False
    if primitive.kind == FS_SAME_COUNTS:
        return 0 < 2 * primitive.total == primitive.size == entries
    if primitive.kind == FS_SELF_COUNT:
        fits = 0 < primitive.size <= min(entries, FS_RULES_MAX_SPLITS * primitive.total)
        return fits and primitive.size % primitive.total == 0
    return entries == side if primitive.kind == FS_PAIR else 0 < primitive.size <= side


cdef Compiled compiled_for(geometry):
    compiled = geometry.__dict__.get("_compiled")
    if compiled is None:
        if geometry.is_variant:
            p = geometry.primitives
            compiled = Compiled(p.side, p.allowed, p.distinct, p.cages, p.sums, p.pairs, p.automata_and_tallies)
        else:
            compiled = Compiled(geometry.side, [0xFFFF] * geometry.cell_count, [bytes(house) for house in geometry.houses])
        geometry._compiled = compiled
    return compiled


cdef int poll(void* token) noexcept nogil:
    return should_halt(<CancelToken*>token)


cdef inline void narrow(const uint32_t* marks, int size, uint16_t* sets) noexcept nogil:
    cdef int cell
    for cell in range(size):
        sets[cell] = <uint16_t>marks[cell]


@cython.final
cdef class Solver:
    def __dealloc__(self):
        fs_rules_free_solver(self.solver)

    cdef int64_t count(self, const uint32_t* marks, int64_t limit, uint8_t* found, int64_t keep) noexcept nogil:
        cdef uint16_t[FS_RULES_MAX_CELLS] sets
        narrow(marks, self.size, sets)
        return fs_rules_count(self.solver, sets, limit, found, keep)

    cdef int make_smallest(self, const uint32_t* marks, uint8_t* solution) noexcept nogil:
        cdef uint16_t[FS_RULES_MAX_CELLS] sets
        narrow(marks, self.size, sets)
        return fs_rules_make_smallest(self.solver, sets, solution)

    cdef int count_batch(
        self, const uint8_t* puzzles, size_t n, int64_t limit, uint8_t* solutions, int64_t* counts
    ) noexcept nogil:
        return fs_rules_count_batch(self.solver, puzzles, n, limit, counts, solutions)


cdef Solver solver_for(geometry, CancelToken* token):
    cdef Compiled compiled = compiled_for(geometry)
    cdef Solver solver = Solver.__new__(Solver)
    solver.compiled = compiled
    solver.size = compiled.rules.side * compiled.rules.side
    solver.solver = fs_rules_new_solver(fs_engine(kernel_name().encode()), compiled.plan, poll, token)
    if solver.solver == NULL:
        raise MemoryError
    return solver


def guesses_to_prove(geometry, marks):
    """The guesses that the engine makes to count up to two solutions: a measure of its work."""
    cdef CancelToken token
    cdef uint32_t[FS_RULES_MAX_CELLS] sets
    start_token(&token, None, INFINITY)
    cdef Solver solver = solver_for(geometry, &token)
    for cell, digits in zip(range(solver.size), marks, strict=True):
        sets[cell] = digits
    cdef int64_t count = solver.count(sets, 2, NULL, 0)
    raise_if_cancelled(&token)
    if count == FS_RULES_OUT_OF_MEMORY:
        raise MemoryError
    return fs_rules_guesses(solver.solver)
