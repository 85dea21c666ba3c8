/* Target regions. Code between FS_TARGET_BEGIN and FS_TARGET_END may use instructions that the rest of the build may
 * not, so one binary can hold a kernel for each instruction set. */
#pragma once

#if defined(__x86_64__) || defined(_M_X64)
#define FS_X86 1
#include <immintrin.h>
#elif (defined(__aarch64__) && !defined(__AARCH64EB__)) || defined(_M_ARM64)
#define FS_ARM 1
#include <arm_neon.h>
#endif

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "../bits.h"

#define FS_PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define FS_TARGET_BEGIN(features) \
    FS_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define FS_TARGET_END FS_PRAGMA(clang attribute pop)
#elif defined(__GNUC__)
#define FS_TARGET_BEGIN(features) FS_PRAGMA(GCC push_options) FS_PRAGMA(GCC target(features))
#define FS_TARGET_END FS_PRAGMA(GCC pop_options)
#else /* MSVC takes any intrinsic anywhere */
#define FS_TARGET_BEGIN(features)
#define FS_TARGET_END
#endif

/* Hints that keep the compiler from running out of registers. They emit no instruction.
 *
 * FS_COMPUTE_NOW and FS_STORE_NOW make it finish a sum, or a store, at that point. Otherwise it delays that work to
 * the end of an unrolled loop, and has to spill the values of every step.
 *
 * FS_OPAQUE hides how a vector was computed. Later steps then use the vector itself, instead of its inputs, which
 * would have to stay in registers too.
 */
#if defined(_MSC_VER)
#define FS_COMPUTE_NOW(vector) (void)0
#define FS_STORE_NOW(array) (void)0
#define FS_OPAQUE(vector) (void)0
#else
#ifdef FS_ARM
#define FS_IN_REGISTER "+w"
#else
#define FS_IN_REGISTER "+v"
#endif
#define FS_COMPUTE_NOW(vector) __asm__ volatile("" : FS_IN_REGISTER(vector) : : "memory")
#define FS_STORE_NOW(array) __asm__ volatile("" : : "r"(array) : "memory")
#define FS_OPAQUE(vector) __asm__("" : FS_IN_REGISTER(vector))
#endif

/* kernel/dispatch.c checks the CPU for exactly these features. */
#define FS_AVX2_FEATURES "avx2,bmi,bmi2,popcnt"
#define FS_AVX512_FEATURES "avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512vl"
