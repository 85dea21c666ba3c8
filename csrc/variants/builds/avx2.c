#include "../../simd/target.h"
#include "../build.h"

#ifdef FS_X86
FS_TARGET_BEGIN(FS_AVX2_FEATURES)
#define BUILD fs_variant_build_avx2
#include "../../simd/sets/avx2.h"
#include "../round.h"
FS_TARGET_END
#endif
