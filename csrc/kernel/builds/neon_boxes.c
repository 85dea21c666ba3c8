#include "../../simd/target.h"
#include "../kernel.h"

#ifdef FS_ARM
#define RESUME fs_resume_neon
#include "../../simd/neon.h"
#include "../../simd/paired.h"
#include "../boxes.h"
#endif
