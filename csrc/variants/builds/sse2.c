#include "../../simd/target.h"
#include "../build.h"

#ifdef FS_X86
#define BUILD fs_variant_build_sse2
#include "../../simd/sets/sse2.h"
#include "../round.h"
#endif
