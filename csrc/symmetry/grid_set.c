/* An exact set of grids in 44 bytes each, by linear hashing.
 *
 * There are as many buckets as grids, and each new grid splits one old bucket. Nothing is ever copied to
 * a larger table, so memory has no peak and no call has a pause. Entry i holds grid i and bucket i:
 *
 *     | rows: 9 × 4 bytes, each a decimal number | next in this grid's bucket | first in bucket i |
 */
#include <stdlib.h>
#include <string.h>

#include "../random.h"
#include "symmetry.h"

#define NONE UINT32_MAX
enum { PAGE_BITS = 16, PAGE_ENTRIES = 1 << PAGE_BITS, MAX_PAGES = 1 << (32 - PAGE_BITS) };

typedef struct FsGridEntry {
    uint32_t rows[9];
    uint32_t next;
    uint32_t first;
} FsGridEntry;

static FsGridEntry *entry_at(const FsGridSet *set, uint32_t number) {
    return &set->pages[number >> PAGE_BITS][number % PAGE_ENTRIES];
}

static uint32_t hash_rows(const uint32_t rows[9]) {
    uint64_t hash = rows[8];
    for (int row = 0; row < 8; row += 2)
        hash = fs_mix(hash + 0x9e3779b97f4a7c15u) ^ ((uint64_t)rows[row] << 32 | rows[row + 1]);
    return (uint32_t)fs_mix(hash);
}

/* Returns the head of the hash's bucket. A bucket that does not exist yet is part of the one it will split from. */
static uint32_t *bucket_for(const FsGridSet *set, uint32_t hash) {
    uint32_t bucket = hash & set->bucket_mask;
    return &entry_at(set, bucket < set->count ? bucket : bucket & set->bucket_mask >> 1)->first;
}

static void link_entry(FsGridSet *set, uint32_t number) {
    FsGridEntry *entry = entry_at(set, number);
    uint32_t *first = bucket_for(set, hash_rows(entry->rows));
    entry->next = *first;
    *first = number;
}

static int make_room(FsGridSet *set) {
    if (set->count == NONE) return 0;
    if (!set->pages && !(set->pages = calloc(MAX_PAGES, sizeof *set->pages))) return 0;
    FsGridEntry **page = &set->pages[set->count >> PAGE_BITS];
    if (!*page) *page = malloc(PAGE_ENTRIES * sizeof **page);
    return *page != NULL;
}

/* Opens the newest entry's bucket, and moves to it the grids that belong there. */
static void split_bucket(FsGridSet *set, uint32_t bucket) {
    entry_at(set, bucket)->first = NONE;
    if (bucket > set->bucket_mask) set->bucket_mask = set->bucket_mask << 1 | 1;
    FsGridEntry *parent = entry_at(set, bucket & set->bucket_mask >> 1);
    uint32_t number = parent->first;
    parent->first = NONE;
    while (number != NONE) {
        uint32_t next = entry_at(set, number)->next;
        link_entry(set, number);
        number = next;
    }
}

int64_t fs_grid_set_add(FsGridSet *set, const uint8_t grid[81]) {
    if (fs_has_cell_above(grid, 81, 9)) return FS_SET_MALFORMED;
    uint32_t rows[9] = {0};
    for (int row = 0; row < 9; row++)
        for (int column = 0; column < 9; column++) rows[row] = rows[row] * 10 + *grid++;

    uint32_t number = set->count ? *bucket_for(set, hash_rows(rows)) : NONE;
    for (; number != NONE; number = entry_at(set, number)->next)
        if (!memcmp(entry_at(set, number)->rows, rows, sizeof rows)) return number;

    if (!make_room(set)) return FS_SET_FULL;
    number = set->count++;
    memcpy(entry_at(set, number)->rows, rows, sizeof rows);
    split_bucket(set, number);
    link_entry(set, number);
    return number;
}

void fs_grid_set_clear(FsGridSet *set) {
    for (int page = 0; set->pages && page < MAX_PAGES && set->pages[page]; page++) free(set->pages[page]);
    free(set->pages);
    memset(set, 0, sizeof *set);
}
