/* The one header that Cython sees: the interface of each part of csrc/. */
#ifndef FASTSUDOKU_H
#define FASTSUDOKU_H

#include "bits.h"
#include "clock.h"
#include "generate/generate.h"
#include "kernel/kernel.h"
#include "logic/classic/logic.h"
#include "random.h"
#include "symmetry/symmetry.h"
#include "text/text.h"

#endif
