#include "../../simd/target.h"
#include "../engine.h"

#ifdef FS_ARM
#define ENGINE fs_engine_neon
#include "../../simd/sets/neon.h"
#include "../round.h"
#endif
