from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from "fastsudoku.h" nogil:
    enum:
        FS_CELLS
        FS_GUESS_BUDGET
        FS_UNFINISHED

    ctypedef enum FsOrder:
        FS_FIXED_ORDER, FS_ANY_ORDER, FS_ASCENDING

    ctypedef struct FsSearch:
        int depth
        FsOrder order
        int64_t count, limit, keep
        uint8_t* found
        uint64_t guesses

    ctypedef struct FsWorkspace:
        pass

    ctypedef struct FsBatch:
        const uint8_t* puzzles
        size_t size
        const uint8_t* barred_cells
        const uint8_t* barred_digits
        int64_t limit
        uint32_t budget
        FsOrder order
        int64_t* counts
        uint8_t* solutions
        int (*should_halt)(void* context) noexcept nogil
        void* context
        uint64_t guesses

    ctypedef struct FsLongCount:
        uint16_t* root
        int (*should_halt)(void* context) noexcept nogil
        void* context
        uint64_t tried_root_at, loss

    ctypedef struct FsKernel:
        const char* name
        void (*resume)(FsSearch* search, uint64_t guesses) noexcept nogil
        void (*prove)(FsSearch* search, FsWorkspace* workspace) noexcept nogil
        void (*count_batch)(FsBatch* batch, FsWorkspace* workspace) noexcept nogil

    const FsKernel* fs_kernel(int rank)
    void fs_search_start(FsSearch* search, int64_t limit, uint8_t* found, int64_t keep)
    void fs_search_push(FsSearch* search, const uint16_t* sets)
    void fs_search_push_givens(FsSearch* search, const uint8_t* givens)
    void fs_search_peek(const FsSearch* search, int level, uint16_t* sets)
    void fs_solve_smallest(const FsKernel* kernel, FsBatch* batch, FsWorkspace* workspace)
    int fs_count_ahead(const FsKernel* kernel, FsSearch* search, FsLongCount* progress)
    bint fs_is_solution(const uint8_t* givens, const uint8_t* answer)
