#include "../../simd/target.h"
#include "../kernel.h"

#ifdef FS_X86
FS_TARGET_BEGIN(FS_AVX2_FEATURES)
#define RESUME fs_resume_avx2
#include "../../simd/avx2.h"
#include "../boxes.h"
FS_TARGET_END
#endif
