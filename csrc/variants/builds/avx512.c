#include "../../simd/target.h"
#include "../engine.h"

#ifdef FS_X86
FS_TARGET_BEGIN(FS_AVX512_FEATURES)
#define ENGINE fs_engine_avx512
#include "../../simd/sets/avx512.h"
#include "../round.h"
FS_TARGET_END
#endif
