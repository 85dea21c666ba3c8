#include "../../simd/target.h"
#include "../kernel.h"

#ifdef FS_X86
#define RESUME fs_resume_sse2
#include "../../simd/sse2.h"
#include "../../simd/paired.h"
#include "../boxes.h"
#endif
