#include "../../simd/target.h"
#include "../engine.h"

#define ENGINE fs_engine_scalar
#include "../../simd/sets/scalar.h"
#include "../round.h"
