/* The minlex form of a solved grid, which starts with the smallest of its six bands.
 *
 * The first row is always 123456789, so a digit's label is its place in that row. The second row then defines a
 * permutation of the columns: column c *leads to* the column where the first row has c's second-row digit.
 *
 *     1 2 3 | 4 5 6 | 7 8 9        1 2 3 | 4 5 6 | 7 8 9
 *     4 5 6 | . . . | . . .        4 5 7 | . . . | . . .
 *     a pure band                  any other
 *
 * To make the second row smallest, each column must take the first free place when an earlier column leads to it.
 * So the first two rows and the order of the first stack fix all the columns, and the columns fix the order of the
 * other rows. That leaves 216 arrangements to try, or 648 at most.
 */
#include <string.h>

#include "rows.h"
#include "symmetry.h"

typedef uint8_t Cells[9][9];

typedef struct {
    Row best[9];
    int ties; /* how many arrangements gave `best` */
} Smallest;

/* The choice of the first two rows. */
typedef struct {
    const uint8_t (*cells)[9];
    int first, second;
    uint8_t next[9]; /* the column that each column leads to */
} Top;

static const uint8_t stack_of[9] = {0, 0, 0, 1, 1, 1, 2, 2, 2};

/* Returns the third row of the band of rows a and b, or likewise the third column of a stack. */
FS_INLINE uint8_t third(int a, int b) { return (uint8_t)(9 * stack_of[a] + 3 - a - b); }

FS_INLINE Row write_row(const uint8_t cells[9], const uint8_t columns[9], const uint8_t *labels) {
    Row row = 0;
    FS_UNROLLED(place, 9) row |= (Row)labels[cells[columns[place]]] << 4 * (8 - place);
    return row;
}

FS_INLINE void order_rows(Row *low, Row *high) {
    Row a = *low, b = *high;
    *low = a < b ? a : b;
    *high = a < b ? b : a;
}

static void write_band(const Cells cells, int band, const uint8_t columns[9], const uint8_t labels[10], Row rows[3]) {
    FS_UNROLLED(i, 3) rows[i] = write_row(cells[3 * band + i], columns, labels);
    order_rows(&rows[0], &rows[1]);
    order_rows(&rows[1], &rows[2]);
    order_rows(&rows[0], &rows[1]);
}

static void keep_if_least(Smallest *smallest, const Row form[9]) {
    int row = 1;
    while (row < 9 && form[row] == smallest->best[row]) row++;
    if (row == 9) {
        smallest->ties++;
    } else if (form[row] < smallest->best[row]) {
        memcpy(smallest->best, form, sizeof smallest->best);
        smallest->ties = 1;
    }
}

static void try_columns(Smallest *smallest, const Top *top, const uint8_t columns[9]) {
    uint8_t labels[10];
    Row form[9] = {0x123456789};
    FS_UNROLLED(place, 9) labels[top->cells[top->first][columns[place]]] = (uint8_t)(place + 1);
    form[1] = write_row(top->cells[top->second], columns, labels);
    if (form[1] > smallest->best[1]) return;
    form[2] = write_row(top->cells[third(top->first, top->second)], columns, labels);
    if (form[1] == smallest->best[1] && form[2] > smallest->best[2]) return;

    Row bands[2][3];
    FS_UNROLLED(i, 2) write_band(top->cells, (top->first / 3 + 1 + i) % 3, columns, labels, bands[i]);
    int lower = bands[1][0] < bands[0][0];
    memcpy(form + 3, bands[lower], sizeof bands[0]);
    memcpy(form + 6, bands[!lower], sizeof bands[0]);
    keep_if_least(smallest, form);
}

/* Tries the arrangement that starts with columns a and b, which must lead to the same stack. */
static void try_start(Smallest *smallest, const Top *top, uint8_t a, uint8_t b) {
    const uint8_t *next = top->next;
    uint8_t columns[10] = {a, b, third(a, b), next[a], next[b], third(next[a], next[b])};
    int last_stack = 3 - stack_of[a] - stack_of[next[a]], placed = 6;
    for (int place = 2; place < 6; place++) {
        columns[placed] = next[columns[place]];
        placed += stack_of[columns[placed]] == last_stack;
    }
    try_columns(smallest, top, columns);
}

static void try_top(Smallest *smallest, const Cells cells, int first, int second) {
    Top top = {cells, first, second, {0}};
    uint8_t column_of[10];
    FS_UNROLLED(column, 9) column_of[cells[first][column]] = (uint8_t)column;
    FS_UNROLLED(column, 9) top.next[column] = column_of[cells[second][column]];

    uint32_t starts = 0; /* the columns whose two partners in their stack lead to the same stack */
    FS_UNROLLED(column, 9) {
        int a = column / 3 * 3 + (column + 1) % 3;
        starts |= (uint32_t)(stack_of[top.next[a]] == stack_of[top.next[third(column, a)]]) << column;
    }
    for (; starts; starts = fs_without_lowest(starts)) {
        int column = fs_lowest_index(starts);
        uint8_t a = (uint8_t)(column / 3 * 3 + (column + 1) % 3), b = third(column, a);
        try_start(smallest, &top, a, b);
        try_start(smallest, &top, b, a);
    }
}

int fs_minlex_of_solution(const uint8_t grid[81], uint8_t form[81]) {
    Cells views[2];
    Smallest smallest = {.best = {0, NO_ROW}};
    FS_UNROLLED(row, 9) FS_UNROLLED(column, 9) views[0][row][column] = views[1][column][row] = grid[9 * row + column];
    for (int band = 0; band < 6; band++)
        for (int order = 0; order < 6; order++)
            try_top(&smallest, views[band / 3], band % 3 * 3 + ORDERS[order][0], band % 3 * 3 + ORDERS[order][1]);
    write_form(smallest.best, form);
    return smallest.ties;
}
