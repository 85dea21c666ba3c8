/* Finds the kernels that this CPU can run. This file itself uses no optional instruction, so it runs on any CPU. */
#include "../simd/target.h"
#include "kernel.h"

#define DEFINE_KERNEL(name)                                             \
    void fs_resume_##name(FsSearch *search, uint64_t guesses);          \
    void fs_prove_##name(FsSearch *search, FsWorkspace *workspace);     \
    void fs_count_batch_##name(FsBatch *batch, FsWorkspace *workspace); \
    FsCountState fs_count_many_##name(const uint16_t *, FsCount *job);  \
    static const FsKernel name = {#name, fs_resume_##name, fs_prove_##name, fs_count_batch_##name, fs_count_many_##name};

#if defined(FS_X86)

#ifndef _MSC_VER
#include <cpuid.h>
#endif

DEFINE_KERNEL(avx512)
DEFINE_KERNEL(avx2)
DEFINE_KERNEL(sse2)

typedef struct { uint32_t eax, ebx, ecx, edx; } Cpuid;

static Cpuid cpuid(uint32_t leaf) {
#ifdef _MSC_VER
    int r[4];
    __cpuidex(r, (int)leaf, 0);
#else
    uint32_t r[4];
    __cpuid_count(leaf, 0, r[0], r[1], r[2], r[3]);
#endif
    return (Cpuid){(uint32_t)r[0], (uint32_t)r[1], (uint32_t)r[2], (uint32_t)r[3]};
}

/* Returns the registers that the OS saves when it switches threads. Check for OSXSAVE first, or this faults. */
static uint32_t saved_registers(void) {
#ifdef _MSC_VER
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static int has_all(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

const FsKernel *fs_kernel(int rank) {
    const uint32_t popcnt = 1u << 23, osxsave = 1u << 27, avx = 1u << 28;                 /* leaf 1, ECX */
    const uint32_t bmi = 1u << 3, avx2_bit = 1u << 5, bmi2 = 1u << 8;                     /* leaf 7, EBX */
    const uint32_t avx512f = 1u << 16, avx512bw = 1u << 30, avx512vl = 1u << 31;
    const uint32_t ymm_state = 0x06, zmm_state = 0xe6;                                    /* XCR0 */
    static const FsKernel *const fastest_first[] = {&avx512, &avx2, &sse2};

    int best = 2;
    if (cpuid(0).eax >= 7 && has_all(cpuid(1).ecx, popcnt | osxsave | avx)) {
        uint32_t features = cpuid(7).ebx, saved = saved_registers();
        if (has_all(features, bmi | avx2_bit | bmi2) && has_all(saved, ymm_state))
            best = has_all(features, avx512f | avx512bw | avx512vl) && has_all(saved, zmm_state) ? 0 : 1;
    }
    return rank >= 0 && rank <= 2 - best ? fastest_first[best + rank] : NULL;
}

#elif defined(FS_ARM)

DEFINE_KERNEL(neon) /* part of every 64-bit Arm */

const FsKernel *fs_kernel(int rank) { return rank == 0 ? &neon : NULL; }

#else

const FsKernel *fs_kernel(int rank) {
    (void)rank;
    return NULL;
}

#endif
