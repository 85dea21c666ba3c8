#include "../simd/target.h"
#include "engine.h"

extern const FsEngine fs_engine_avx512, fs_engine_avx2, fs_engine_sse2, fs_engine_neon, fs_engine_scalar;

const FsEngine *fs_engine(const char *kernel_name) {
#if defined(FS_X86)
    if (strncmp(kernel_name, "avx512", 6) == 0) return &fs_engine_avx512;
    if (strcmp(kernel_name, "avx2") == 0) return &fs_engine_avx2;
    if (strcmp(kernel_name, "sse2") == 0) return &fs_engine_sse2;
#elif defined(FS_ARM)
    if (strcmp(kernel_name, "neon") == 0) return &fs_engine_neon;
#endif
    (void)kernel_name;
    return &fs_engine_scalar;
}
