#include "../../simd/target.h"
#include "../build.h"

#define BUILD fs_variant_build_scalar
#include "../../simd/sets/scalar.h"
#include "../round.h"
