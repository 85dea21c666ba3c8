/* The one header that Cython sees: the interface of each part of csrc/. */
#ifndef FASTSUDOKU_H
#define FASTSUDOKU_H

#include "bits.h"
#include "clock.h"
#include "kernel/kernel.h"
#include "random.h"
#include "symmetry/symmetry.h"

#endif
