#include "../../simd/target.h"
#include "../build.h"

#ifdef FS_ARM
#define BUILD fs_variant_build_neon
#include "../../simd/sets/neon.h"
#include "../round.h"
#endif
