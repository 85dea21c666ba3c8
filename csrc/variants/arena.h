/* An arena: memory that is freed all at once. Planning allocates many small pieces, so instead of having each one
 * checked, a failed allocation does a longjmp to `out_of_memory`. */
#pragma once

#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct ArenaBlock {
    struct ArenaBlock *previous;
    uint64_t words[];
} ArenaBlock;

typedef struct {
    ArenaBlock *block;
    size_t words_left;
    jmp_buf out_of_memory;
} Arena;

/* Allocates zeroed memory. */
static inline void *arena_take(Arena *arena, size_t bytes) {
    size_t words = (bytes + 7) / 8;
    if (words >= arena->words_left) {
        size_t capacity = words + 2048;
        ArenaBlock *block = malloc(sizeof(ArenaBlock) + 8 * capacity);
        if (!block) longjmp(arena->out_of_memory, 1);
        block->previous = arena->block;
        arena->block = block;
        arena->words_left = capacity;
    }
    arena->words_left -= words;
    return memset(arena->block->words + arena->words_left, 0, bytes);
}

#define ARENA_NEW(arena, Type, count) ((Type *)arena_take(arena, sizeof(Type) * (size_t)(count)))

static inline void *arena_copy(Arena *arena, const void *from, size_t bytes) {
    return memcpy(arena_take(arena, bytes), from, bytes);
}

/* Returns the array with room for one more item. It is moved whenever its count reaches a power of two. */
static inline void *arena_grow(Arena *arena, void *items, int count, size_t item_bytes) {
    enum { FIRST_CAPACITY = 32 };
    if (count == 0) return arena_take(arena, FIRST_CAPACITY * item_bytes);
    if (count < FIRST_CAPACITY || count & (count - 1)) return items;
    return memcpy(arena_take(arena, 2 * (size_t)count * item_bytes), items, (size_t)count * item_bytes);
}

static inline void arena_free(Arena *arena) {
    while (arena->block) {
        ArenaBlock *previous = arena->block->previous;
        free(arena->block);
        arena->block = previous;
    }
}
