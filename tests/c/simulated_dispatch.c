/* Replaces csrc/kernel/dispatch.c, and offers only the simulated AVX-512 kernel, whatever the CPU has. */
#include "kernel/kernel.h"

void fs_resume_avx512(FsSearch *search, uint64_t guesses);
void fs_prove_avx512(FsSearch *search, FsWorkspace *workspace);
void fs_count_batch_avx512(FsBatch *batch, FsWorkspace *workspace);
FsCountState fs_count_many_avx512(const uint16_t *sets, FsCount *job);

const FsKernel *fs_kernel(int rank) {
    static const FsKernel avx512 = {"avx512", fs_resume_avx512, fs_prove_avx512, fs_count_batch_avx512,
                                    fs_count_many_avx512};
    return rank == 0 ? &avx512 : NULL;
}
