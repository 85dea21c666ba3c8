"""The Cython interface to the variant engine in csrc/variants/."""

from libc.math cimport INFINITY
from libc.stdint cimport uint16_t, uint64_t

from fastsudoku._native.cancel cimport raise_if_cancelled, should_halt, start_token

include "packing.pxi"

cdef extern from "variants/variant_engine.h" nogil:
    enum:
        FS_VARIANT_MAX_SIDE
        FS_VARIANT_MAX_CELLS
        FS_VARIANT_OUT_OF_MEMORY
    ctypedef struct FsVariant:
        int side
        uint16_t* allowed
        const FsPrimitive* primitives
        int count
    ctypedef struct FsVariantPlan
    ctypedef struct FsVariantBuild

    FsVariantPlan* fs_variant_new_plan(const FsVariant* variant)
    void fs_variant_free_plan(FsVariantPlan* plan)
    const FsVariantBuild* fs_variant_build(const char* kernel_name)
    FsVariantSolver* fs_variant_new_solver(
        const FsVariantBuild*, const FsVariantPlan*, int (*should_halt)(void*) noexcept nogil, void* context
    )
    void fs_variant_free_solver(FsVariantSolver* solver)
    uint64_t fs_variant_guesses(const FsVariantSolver* solver)
    int64_t fs_variant_count(FsVariantSolver*, const uint16_t* candidates, int64_t limit, uint8_t* found, int64_t keep)
    int fs_variant_make_smallest(FsVariantSolver*, const uint16_t* candidates, uint8_t* solution)
    int fs_variant_count_batch(
        FsVariantSolver*, const uint8_t* puzzles, size_t n, int64_t limit, int64_t* counts, uint8_t* found
    )


@cython.final
cdef class VariantPlan:
    """A geometry's primitives in C, and the engine's plan for propagating them. Threads share it."""

    cdef PackedPrimitives packed
    cdef FsVariant variant
    cdef FsVariantPlan* plan

    def __cinit__(self, geometry):
        cdef int cell, side = geometry.side
        if not 1 <= side <= FS_VARIANT_MAX_SIDE:
            raise OptionError(f"variant rules work up to 16×16, not at {side}×{side}")
        self.packed = PackedPrimitives(side)
        primitives = geometry.primitives if geometry.is_variant else None
        for cells in map(bytes, geometry.houses) if primitives is None else primitives.distinct:
            self.packed.add(FS_DISTINCT, cells, (), 0)
        for cell in range(side * side):
            self.variant.allowed[cell] = (1u << side) - 1
        if primitives is not None:
            self.packed.add_rules(primitives, primitives.automata_and_tallies, needs_every_cage_set=False)
            allowed = primitives.allowed
            for cell in range(side * side):
                self.variant.allowed[cell] &= <uint16_t>allowed[cell]
        self.variant.side, self.variant.primitives, self.variant.count = side, self.packed.items, self.packed.count
        self.plan = fs_variant_new_plan(&self.variant)
        if self.plan == NULL:
            raise MemoryError

    def __dealloc__(self):
        fs_variant_free_plan(self.plan)


cdef int poll(void* token) noexcept nogil:
    return should_halt(<CancelToken*>token)


cdef inline void to_16_bits(const uint32_t* candidates, int cell_count, uint16_t* sets) noexcept nogil:
    cdef int cell
    for cell in range(cell_count):
        sets[cell] = <uint16_t>candidates[cell]


@cython.final
cdef class VariantSolver:
    def __dealloc__(self):
        fs_variant_free_solver(self.solver)

    cdef int64_t count(self, const uint32_t* candidates, int64_t limit, uint8_t* found, int64_t keep) noexcept nogil:
        cdef uint16_t[FS_VARIANT_MAX_CELLS] sets
        to_16_bits(candidates, self.cell_count, sets)
        return fs_variant_count(self.solver, sets, limit, found, keep)

    cdef int make_smallest(self, const uint32_t* candidates, uint8_t* solution) noexcept nogil:
        cdef uint16_t[FS_VARIANT_MAX_CELLS] sets
        to_16_bits(candidates, self.cell_count, sets)
        return fs_variant_make_smallest(self.solver, sets, solution)

    cdef int count_batch(
        self, const uint8_t* puzzles, size_t n, int64_t limit, uint8_t* solutions, int64_t* counts
    ) noexcept nogil:
        return fs_variant_count_batch(self.solver, puzzles, n, limit, counts, solutions)


cdef VariantSolver solver_for(geometry, const char* simd, CancelToken* token):
    cdef VariantPlan plan = geometry.__dict__.get("_compiled")
    if plan is None:
        plan = geometry._compiled = VariantPlan(geometry)
    cdef VariantSolver solver = VariantSolver.__new__(VariantSolver)
    solver.plan = plan
    solver.cell_count = plan.variant.side * plan.variant.side
    solver.solver = fs_variant_new_solver(fs_variant_build(simd), plan.plan, poll, token)
    if solver.solver == NULL:
        raise MemoryError
    return solver


def guesses_to_prove(geometry, candidates, str simd):
    """Returns how many guesses a count to two takes, on the instruction set of the kernel `simd`."""
    cdef CancelToken token
    cdef uint32_t[FS_VARIANT_MAX_CELLS] sets
    start_token(&token, None, INFINITY)
    cdef VariantSolver solver = solver_for(geometry, simd.encode(), &token)
    for cell, digits in zip(range(solver.cell_count), candidates, strict=True):
        sets[cell] = digits
    cdef int64_t count = solver.count(sets, 2, NULL, 0)
    raise_if_cancelled(&token)
    if count == FS_VARIANT_OUT_OF_MEMORY:
        raise MemoryError
    return fs_variant_guesses(solver.solver)
