# The part of engine.pyx that declares the variant engine, csrc/variants/, and prepares a geometry for it.

include "packing.pxi"

cdef extern from "variants/variant_engine.h" nogil:
    enum:
        FS_VARIANT_MAX_SIDE
        FS_VARIANT_MAX_CELLS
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
    int64_t fs_variant_found(const FsVariantSolver* solver)
    int64_t fs_variant_count(FsVariantSolver*, const uint16_t* candidates, int64_t limit, uint8_t* found, int64_t keep)
    int fs_variant_count_candidates(FsVariantSolver*, const uint16_t* candidates, int64_t limit, int64_t* counts)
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
        self.variant.side, self.variant.primitives, self.variant.count = side, self.packed.items(), self.packed.count
        self.plan = fs_variant_new_plan(&self.variant)
        if self.plan == NULL:
            raise MemoryError

    def __dealloc__(self):
        fs_variant_free_plan(self.plan)


cdef VariantPlan plan_of(geometry):
    plan = geometry.__dict__.get("_compiled")
    if plan is None:
        plan = geometry._compiled = VariantPlan(geometry)
    return plan
