/* The two things that a long search checks to see whether it must stop: a clock, and a flag set by another thread. */
#pragma once

#include <stdint.h>
#include <time.h>

static inline double fs_seconds(void) {
    struct timespec now;
#ifdef _WIN32
    timespec_get(&now, TIME_UTC);
#else
    clock_gettime(CLOCK_MONOTONIC, &now);
#endif
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static inline int fs_flag_is_set(const uint8_t *flag) { return *(const volatile uint8_t *)flag != 0; }
