#include "../../simd/target.h"
#include "../engine.h"

#ifdef FS_X86
FS_TARGET_BEGIN(FS_AVX2_FEATURES)
#define ENGINE fs_engine_avx2
#include "../../simd/sets/avx2.h"
#include "../round.h"
FS_TARGET_END
#endif
