/* Gathers the interfaces of csrc/ for the Cython modules. The two engines for variants have their own headers. */
#pragma once

#include "bits.h"
#include "clock.h"
#include "generate/generate.h"
#include "kernel/kernel.h"
#include "logic/classic/logic.h"
#include "random.h"
#include "symmetry/symmetry.h"
#include "text/text.h"
