#include "../../simd/target.h"
#include "../kernel.h"

#ifdef FS_X86
FS_TARGET_BEGIN(FS_AVX512_FEATURES)
#define RESUME fs_resume_avx512
/* Nine boxes fit 256 bits. AVX-512 still brings ternary logic, and twice the registers. */
#define V_TERNARY(a, b, c, table) _mm256_ternarylogic_epi32(a, b, c, table)
#include "../../simd/avx2.h"
#include "../boxes.h"
FS_TARGET_END
#endif
