#include "../../simd/target.h"
#include "../engine.h"

#ifdef FS_X86
#define ENGINE fs_engine_sse2
#include "../../simd/sets/sse2.h"
#include "../round.h"
#endif
