/* The SplitMix64 random generator. Each (seed, item) pair has its own stream, so that item i never depends on the
 * items before it. */
#pragma once

#include <stdint.h>

typedef struct { uint64_t state; } FsRandom;

static inline uint64_t fs_mix(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
    return x ^ (x >> 31);
}

static inline uint64_t fs_random_next(FsRandom *random) { return fs_mix(random->state += 0x9e3779b97f4a7c15u); }

static inline FsRandom fs_random_for(uint64_t seed, uint64_t item) {
    FsRandom random = {seed};
    random.state = fs_mix(fs_random_next(&random) + item);
    return random;
}

/* Returns an exactly uniform number in [0, bound), by Lemire's multiply-and-reject method. */
static inline uint32_t fs_random_below(FsRandom *random, uint32_t bound) {
    for (;;) {
        uint64_t scaled = (fs_random_next(random) >> 32) * bound;
        uint32_t fraction = (uint32_t)scaled;
        if (fraction >= bound || fraction >= (0u - bound) % bound) return (uint32_t)(scaled >> 32);
    }
}
