#include "../simd/target.h"
#include "build.h"

extern const FsVariantBuild fs_variant_build_avx512, fs_variant_build_avx2, fs_variant_build_sse2,
    fs_variant_build_neon, fs_variant_build_scalar;

const FsVariantBuild *fs_variant_build(const char *kernel_name) {
#if defined(FS_X86)
    if (strncmp(kernel_name, "avx512", 6) == 0) return &fs_variant_build_avx512;
    if (strcmp(kernel_name, "avx2") == 0) return &fs_variant_build_avx2;
    if (strcmp(kernel_name, "sse2") == 0) return &fs_variant_build_sse2;
#elif defined(FS_ARM)
    if (strcmp(kernel_name, "neon") == 0) return &fs_variant_build_neon;
#endif
    (void)kernel_name;
    return &fs_variant_build_scalar;
}
