#include "symmetry.h"

#include "../cell_set.h"
#include "search.h"

/* Pairs and automata are compared on every choice of digits, so they must be small. Their states then fit 64 bits. */
enum { MAX_TABLE_CELLS = 4, MAX_TABLE_VALUES = 3 * 64 };
/* A comparison cannot be halted, so a symmetry is given up if checking it would read more values than this. */
enum { MAX_VALUES_READ = 1 << 25 };

static unsigned renamed(const Symmetry *symmetry, unsigned digits) {
    unsigned image = 0;
    for (; digits; digits = fs_without_lowest(digits)) image |= 1u << symmetry->digits[fs_lowest_index(digits)];
    return image;
}

static int keeps_position(const Symmetry *symmetry, const uint16_t *position, int cell_count) {
    for (int cell = 0; cell < cell_count; cell++)
        if (position[symmetry->cells[cell]] != renamed(symmetry, position[cell])) return 0;
    return 1;
}

/* True if a pair or an automaton accepts the digits of its cells in `grid`. */
static int accepts(const FsPrimitive *table, const uint8_t *grid) {
    const int32_t *values = table->values;
    if (table->kind == FS_PAIR) return values[grid[table->cells[0]]] >> grid[table->cells[1]] & 1;
    uint64_t states = 1;
    for (int i = 0; i < table->cell_count; i++) {
        uint64_t targets = 0;
        for (int edges = *values++; edges > 0; edges--, values += 3)
            targets |= (states >> values[0] & (unsigned)values[2] >> grid[table->cells[i]] & 1) << values[1];
        states = targets;
    }
    return states != 0;
}

/* True if the image of whatever `from` accepts is accepted by `to`, which lies on the images of its cells. */
static int table_implies(const FsPrimitive *from, const FsPrimitive *to, const Symmetry *symmetry, int side) {
    uint8_t grid[FS_VARIANT_MAX_CELLS] = {0}, image[FS_VARIANT_MAX_CELLS];
    for (int place = 0; place < from->cell_count;) {
        for (int i = 0; i < from->cell_count; i++)
            image[symmetry->cells[from->cells[i]]] = symmetry->digits[grid[from->cells[i]]];
        if (accepts(from, grid) && !accepts(to, image)) return 0;
        for (place = 0; place < from->cell_count && ++grid[from->cells[place]] == side; place++)
            grid[from->cells[place]] = 0;
    }
    return 1;
}

/* Two tables, and where each cell of the first has its image among the cells of the second. */
typedef struct {
    const FsPrimitive *from, *to;
    uint8_t places[MAX_TABLE_CELLS];
} Comparison;

static int is_same_table(const FsPrimitive *a, const FsPrimitive *b) {
    return a->kind == b->kind && a->cell_count == b->cell_count && a->value_count == b->value_count &&
           !memcmp(a->values, b->values, sizeof(int32_t) * (size_t)a->value_count);
}

/* Like table_implies, but skips a repeat of the `last` comparison that held: most tables are copies of one. Any other
 * comparison is paid for from the `budget`, and gives 0 once that is spent. */
static int implies(const FsPrimitive *from, const FsPrimitive *to, const Symmetry *symmetry, int side,
                   Comparison *last, int64_t *budget) {
    Comparison next = {from, to, {0}};
    int64_t cost = from->value_count;
    for (int i = 0; i < from->cell_count; i++) {
        while (to->cells[next.places[i]] != symmetry->cells[from->cells[i]]) next.places[i]++;
        cost *= side;
    }
    int is_repeat = last->from && is_same_table(from, last->from) && is_same_table(to, last->to) &&
                    !memcmp(next.places, last->places, MAX_TABLE_CELLS);
    if (!is_repeat && ((*budget -= cost) < 0 || !table_implies(from, to, symmetry, side))) return 0;
    *last = next;
    return 1;
}

/* True if each primitive follows from the image of another. The symmetry then turns every grid that meets them all
 * into another, and so does its inverse, because there are finitely many grids. Sums, cages and tallies give 0. */
static int keeps_primitives(const Symmetry *symmetry, const FsVariant *variant) {
    Comparison last = {0};
    int64_t budget = MAX_VALUES_READ;
    const FsPrimitive *first = variant->primitives, *end = first + variant->count;
    for (const FsPrimitive *to = first, *from; to < end; to++) {
        CellSet cells = set_of(to->cells, to->cell_count);
        int is_table = (to->kind == FS_PAIR || to->kind == FS_AUTOMATON) && to->cell_count <= MAX_TABLE_CELLS;
        if ((!is_table && to->kind != FS_DISTINCT) || set_size(cells) < to->cell_count) return 0;
        for (from = first; from < end; from++) {
            if (from->kind != to->kind || from->cell_count != to->cell_count) continue;
            if (!set_has(&cells, symmetry->cells[from->cells[0]])) continue;
            CellSet image = {{0}};
            for (int i = 0; i < from->cell_count; i++) set_add(&image, symmetry->cells[from->cells[i]]);
            if (!set_equal(image, cells) || from->value_count > MAX_TABLE_VALUES) continue;
            if (to->value_count > MAX_TABLE_VALUES) return 0;
            if (!is_table || implies(from, to, symmetry, variant->side, &last, &budget)) break;
        }
        if (from == end) return 0;
    }
    return 1;
}

/* The bits of `move` flip the rows, flip the columns and transpose. `renaming` adds to the digits, modulo the side,
 * and from the side upwards reverses them too. Both are the identity at 0. */
static Symmetry symmetry_of(int side, int move, int renaming) {
    Symmetry symmetry = {{0}, {0}};
    for (int cell = 0; cell < side * side; cell++) {
        int row = move & 1 ? side - 1 - cell / side : cell / side;
        int column = move & 2 ? side - 1 - cell % side : cell % side;
        symmetry.cells[cell] = (uint8_t)(move & 4 ? column * side + row : row * side + column);
    }
    for (int digit = 0; digit < side; digit++)
        symmetry.digits[digit] = (uint8_t)((renaming < side ? renaming + digit : renaming - digit) % side);
    return symmetry;
}

int fs_symmetries_find(Symmetries *symmetries, const FsVariantPlan *plan, const uint16_t *root) {
    int side = plan->side, keeps_root = 0, is_move[GRID_MOVES];
    for (int digit = 0; digit < side; digit++) {
        unsigned alike = (1u << side) - 1;
        for (int cell = 0; cell < plan->cell_count; cell++) alike &= plan->alike[cell][digit];
        symmetries->classes[digit] = (uint16_t)(alike | 1u << digit);
        keeps_root |= (alike & twins_of(root, plan->cell_count, digit) & ~(1u << digit)) != 0;
    }
    symmetries->count = 0;
    for (int renaming = 0; renaming < 2 * side; renaming++)
        for (int move = 0; move < GRID_MOVES; move++) {
            Symmetry symmetry = symmetry_of(side, move, renaming);
            if (renaming == 0) is_move[move] = move && keeps_primitives(&symmetry, plan->variant);
            else if (move == 0 && !keeps_primitives(&symmetry, plan->variant)) break;
            if (move ? !is_move[move] : !renaming) continue;
            symmetries->list[symmetries->count++] = symmetry;
            keeps_root |= keeps_position(&symmetry, root, plan->cell_count);
        }
    return keeps_root;
}

void fs_symmetries_eliminate(const Symmetries *symmetries, int side, const uint16_t *position, int cell,
                             unsigned digits, uint16_t *rest) {
    int digit = fs_lowest_index(digits);
    digits |= symmetries->classes[digit] & twins_of(position, side * side, digit);
    rest[cell] &= (uint16_t)~digits;
    for (const Symmetry *symmetry = symmetries->list; symmetry < symmetries->list + symmetries->count; symmetry++)
        if (keeps_position(symmetry, position, side * side))
            rest[symmetry->cells[cell]] &= (uint16_t)~renamed(symmetry, digits);
}
