#include <string.h>

#include "text.h"

/* The loops for 9x9 puzzles do 80 cells with no branch, which compilers turn into five 16-byte vectors. The last
 * cell is done apart. */
enum { VECTORISED = 80 };

static inline uint8_t classic_digit(uint8_t character) {
    return (uint8_t)(character - '0') & (uint8_t)-(character != '.');
}

static bool read_classic(const uint8_t *restrict text, uint8_t *restrict cells) {
    uint8_t highest = 0;
    for (int i = 0; i < VECTORISED; i++) {
        uint8_t digit = cells[i] = classic_digit(text[i]);
        highest = digit > highest ? digit : highest;
    }
    cells[VECTORISED] = classic_digit(text[VECTORISED]);
    return highest <= 9 && cells[VECTORISED] <= 9;
}

bool fs_read_cells(const fs_spelling *spelling, const uint8_t *text, uint8_t *cells) {
    if (spelling->is_classic && read_classic(text, cells)) return true;
    const uint8_t *table = spelling->table;
    for (size_t i = 0, size = spelling->size; i < size; i++)
        if ((cells[i] = table[text[i]]) == FS_NOT_A_CELL) return false;
    return true;
}

static inline uint8_t classic_character(uint8_t digit) {
    return (uint8_t)(digit + '0' - ((uint8_t)-(digit == 0) & ('0' - '.')));
}

static void write_classic(const uint8_t *restrict cells, uint8_t *restrict text) {
    for (int i = 0; i < VECTORISED; i++) text[i] = classic_character(cells[i]);
    text[VECTORISED] = classic_character(cells[VECTORISED]);
}

void fs_write_cells(const fs_spelling *spelling, const uint8_t *cells, uint8_t *text) {
    if (spelling->is_classic) {
        write_classic(cells, text);
        return;
    }
    const uint8_t *table = spelling->table;
    for (size_t i = 0, size = spelling->size; i < size; i++) text[i] = table[cells[i]];
}

void fs_join_rows(const fs_texts *parts, size_t part_count, size_t rows, uint8_t *out, int32_t *offsets) {
    size_t written = 0;
    offsets[0] = 0;
    for (size_t row = 0; row < rows; row++) {
        for (const fs_texts *part = parts; part < parts + part_count; part++) {
            size_t start = part->starts ? (size_t)part->starts[row] : 0;
            size_t length = part->starts ? (size_t)part->ends[row] - start : part->length;
            if (length == 1)
                out[written] = part->data[start];
            else if (length)
                memcpy(out + written, part->data + start, length);
            written += length;
        }
        offsets[row + 1] = (int32_t)written;
    }
}
