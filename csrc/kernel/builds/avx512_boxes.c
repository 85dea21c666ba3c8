#include "../../simd/target.h"
#include "../kernel.h"

#ifdef FS_X86
FS_TARGET_BEGIN(FS_AVX512_FEATURES)
#define RESUME fs_resume_avx512
/* The nine boxes fit in 256 bits, so this build uses the AVX2 operations. It gains ternary logic and twice as many
 * registers from AVX-512. */
#define V_TERNARY(a, b, c, table) _mm256_ternarylogic_epi32(a, b, c, table)
#include "../../simd/avx2.h"
#include "../boxes.h"
FS_TARGET_END
#endif
