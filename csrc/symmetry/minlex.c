/* Finds the minlex form. Take each of a grid's arrangements, and label its digits 1, 2, 3... in order of first
 * appearance. The form is the smallest of the results in reading order.
 *
 * The search writes the form a row at a time, and keeps only the branches that tie for the smallest rows so far.
 * It goes breadth first, but follows the waiting branches to the end whenever a depth has no room for more.
 *
 * A branch fixes the transposition and the order of the stacks, but not the order of the columns. Columns that have
 * looked alike in every row so far stay *tied*, and a later row sorts them. So there are only two choices to make:
 * which row comes next, and which of several new digits in tied columns takes the next label.
 */
#include <string.h>

#include "symmetry.h"
#include "view.h"

enum { UNLABELLED = 15, MAX_WAITING = 64 };

/* A position of the form. Sorting a stack's three slots moves only columns that are tied.
 *
 *     bits 8-9               bits 4-7                    bits 0-3
 *     tie: equal if tied     label in the current row    the grid's column that stands here
 */
typedef uint32_t Slot;
enum { TIE = 0xf00, LABEL = 0x0f0, COLUMN = 0x00f };

/* One branch of the search: the choices made so far. */
typedef struct {
    uint16_t slots[9];
    uint16_t rows_left;
    uint8_t labels[10]; /* by digit; a blank is 0 */
    uint8_t labels_used;
    uint8_t transposed;
    uint8_t opening; /* an id for the first choices: transposition, first row and order of stacks */
} Branch;

typedef struct {
    View views[2];
    Row best[10]; /* the smallest rows so far; best[9] is NO_ROW until a branch has written all nine */
    Branch waiting[8][MAX_WAITING]; /* by depth, the branches that have matched best[0..depth] */
    int waiting_count[9];
    int room;         /* how many may wait at one depth */
    int best_opening; /* the first opening that reached the best form */
    int redundant;     /* an opening known to repeat the results of an earlier one, or -1 */
} Minlex;

/* A row of the grid that is being written as row `depth` of the form, and the branch before and after it. */
typedef struct {
    const Branch *before;
    Branch after;
    const uint8_t *cells;
    int row, depth;
} Draft;

typedef struct { uint8_t branch, row; } Move;

static void extend(Minlex *search, int depth);

FS_INLINE void order_pair(Slot *low, Slot *high) {
    Slot a = *low, b = *high;
    *low = a < b ? a : b;
    *high = a < b ? b : a;
}

FS_INLINE void sort_stack(const uint16_t slots[3], const uint8_t *labels, const uint8_t *cells, Slot sorted[3]) {
    FS_UNROLLED(i, 3) sorted[i] = slots[i] | (Slot)labels[cells[slots[i] & COLUMN]] << 4;
    order_pair(&sorted[0], &sorted[1]);
    order_pair(&sorted[1], &sorted[2]);
    order_pair(&sorted[0], &sorted[1]);
}

/* Returns the smallest form of the row, assuming that its unlabelled digits all differ. A row that repeats a digit
 * may have a smaller one. */
FS_INLINE Row least_row(const Branch *branch, const uint8_t *cells) {
    Row row = 0;
    uint32_t used = branch->labels_used;
    FS_UNROLLED(stack, 3) {
        Slot sorted[3];
        sort_stack(branch->slots + 3 * stack, branch->labels, cells, sorted);
        FS_UNROLLED(i, 3) {
            uint32_t label = (sorted[i] & LABEL) >> 4, is_new = label == UNLABELLED;
            used += is_new;
            row = row << 4 | (label ^ ((label ^ used) & (0u - is_new)));
        }
    }
    return row;
}

/* Returns whether `row` is as small as the best at this depth. A smaller row replaces the best, and discards the
 * branches that followed from the old one. */
FS_INLINE int offer(Minlex *search, int depth, Row row) {
    if (row < search->best[depth]) {
        search->best[depth] = row;
        search->waiting_count[depth] = 0;
        search->best[depth + 1] = NO_ROW;
    }
    return row == search->best[depth];
}

/* Whether every second row must be larger than the best one, however the rest of the first row is labelled. A full
 * first row can be labelled in 216 ways, and this test skips most of them. */
static int second_row_loses(const Minlex *search, Draft *first, int stacks_written) {
    Branch *branch = &first->after;
    const View *view = &search->views[branch->transposed];
    uint32_t band = 7u << first->row / 3 * 3;
    if (view->clashing & band) return 0;
    /* The later stacks may still hold the order of an earlier attempt. */
    for (int i = 3 * stacks_written; i < 9; i++) branch->slots[i] = first->before->slots[i];
    for (uint32_t rows = band & branch->rows_left; rows; rows = fs_without_lowest(rows))
        if (least_row(branch, view->cells[fs_lowest_index(rows)]) <= search->best[1]) return 0;
    return 1;
}

/* Returns a mask of the unlabelled digits that could take the next label: those in the first tie that has any. */
FS_INLINE uint32_t first_new_digits(const uint8_t *cells, const Slot sorted[3]) {
    uint32_t digits = 0;
    Slot first = TIE | LABEL;
    FS_UNROLLED(i, 3) {
        Slot rank = sorted[i] & (TIE | LABEL);
        uint32_t is_first = (rank & LABEL) == LABEL && rank <= first;
        first = is_first ? rank : first;
        digits |= is_first << cells[sorted[i] & COLUMN];
    }
    return digits;
}

/* Stores the stack's sorted order of columns, in which those that differ in this row are no longer tied.
 * Returns the relabelled digits of the row's three cells in this stack. */
FS_INLINE Row commit_stack(Branch *branch, int stack, const Slot sorted[3]) {
    Row labels = 0;
    Slot tie = 0;
    FS_UNROLLED(i, 3) {
        if (i > 0) tie += (sorted[i] ^ sorted[i - 1]) > COLUMN;
        branch->slots[3 * stack + i] = (uint16_t)(tie << 8 | (sorted[i] & COLUMN));
        labels = labels << 4 | (sorted[i] & LABEL) >> 4;
    }
    return labels;
}

/* Records that a branch has reached the best form. If two openings reach it, an automorphism maps one onto the
 * other, so the later one is dropped. Grids with thousands of automorphisms would be the slowest, so from then on
 * the search goes depth first, which finds such repeats sooner. */
static void note_finish(Minlex *search, int opening) {
    if (search->best[9] == NO_ROW) {
        search->best[9] = 0;
        search->best_opening = opening;
    } else if (opening > search->best_opening) {
        search->redundant = opening;
        search->room = 1;
    }
}

static void keep_draft(Minlex *search, const Draft *draft, Row written) {
    int depth = draft->depth;
    if (!offer(search, depth, written)) return;
    if (depth == 8) {
        note_finish(search, draft->after.opening);
        return;
    }
    search->waiting[depth][search->waiting_count[depth]++] = draft->after;
    if (search->waiting_count[depth] >= search->room) extend(search, depth);
}

/* Writes the row from `stack` on, in each way that could be least. `written` holds the earlier stacks. */
static void write_stacks(Minlex *search, Draft *draft, int stack, Row written) {
    Branch *after = &draft->after;
    uint32_t digits;
    for (;;) {
        Slot sorted[3];
        sort_stack(draft->before->slots + 3 * stack, after->labels, draft->cells, sorted);
        if ((digits = first_new_digits(draft->cells, sorted))) break;
        written = written << 12 | commit_stack(after, stack++, sorted);
        if (written > search->best[draft->depth] >> 12 * (3 - stack)) return;
        if (stack == 3) {
            keep_draft(search, draft, written);
            return;
        }
    }
    int is_choice = fs_without_lowest(digits) != 0;
    if (draft->depth == 0 && stack > 0 && is_choice && second_row_loses(search, draft, stack)) return;
    after->labels_used++;
    for (; digits && after->opening != search->redundant; digits = fs_without_lowest(digits)) {
        uint8_t *label = &after->labels[fs_lowest_index(digits)];
        *label = after->labels_used;
        write_stacks(search, draft, stack, written);
        *label = UNLABELLED;
    }
    after->labels_used--;
}

static void take_row(Minlex *search, const Branch *branch, int depth, int row) {
    if (branch->opening == search->redundant) return;
    Draft draft = {branch, *branch, search->views[branch->transposed].cells[row], row, depth};
    draft.after.rows_left ^= (uint16_t)(1u << row);
    write_stacks(search, &draft, 0, 0);
}

/* Follows each branch that waits at `depth` to the end. */
static void extend(Minlex *search, int depth) {
    const Branch *branches = search->waiting[depth];
    int count = search->waiting_count[depth], move_count = 0;
    search->waiting_count[depth++] = 0;

    /* Most rows are larger than the best, and least_row shows that without trying labels. A row that repeats a
     * digit must be written out in full. */
    Move moves[9 * MAX_WAITING], clashing[9 * MAX_WAITING];
    int clashing_count = 0;
    Row lowest = search->best[depth];
    for (int i = 0; i < count; i++) {
        const View *view = &search->views[branches[i].transposed];
        for (uint32_t rows = next_rows(view, branches[i].rows_left); rows; rows = fs_without_lowest(rows)) {
            int row = fs_lowest_index(rows);
            Row least = least_row(&branches[i], view->cells[row]);
            int clashes = view->clashing >> row & 1;
            move_count = least < lowest ? 0 : move_count;
            lowest = least < lowest ? least : lowest;
            moves[move_count] = clashing[clashing_count] = (Move){(uint8_t)i, (uint8_t)row};
            move_count += (least == lowest) & !clashes;
            clashing_count += clashes;
        }
    }
    offer(search, depth, lowest);
    for (int i = 0; i < clashing_count; i++)
        take_row(search, &branches[clashing[i].branch], depth, clashing[i].row);
    for (int i = 0; i < move_count; i++) take_row(search, &branches[moves[i].branch], depth, moves[i].row);
    if (search->waiting_count[depth]) extend(search, depth);
}

static Branch first_branch(int transposed, const uint8_t stacks[3]) {
    Branch branch = {.rows_left = ALL_ROWS, .transposed = (uint8_t)transposed};
    FS_UNROLLED(position, 9) branch.slots[position] = (uint16_t)(3 * stacks[position / 3] + position % 3);
    memset(branch.labels + 1, UNLABELLED, 9);
    return branch;
}

static void write_first_rows(Minlex *search) {
    const View *views = search->views;
    uint32_t distinct_orders[2] = {distinct_stack_orders(&views[1]), distinct_stack_orders(&views[0])};
    int least_rank = 1 << 6;
    for (int line = 0; line < 18; line++) FS_UNROLLED(order, 6) {
        int rank = first_row_rank(&views[line / 9], line % 9, ORDERS[order]);
        least_rank = rank < least_rank ? rank : least_rank;
    }
    for (int line = 0; line < 18; line++) {
        const View *view = &views[line / 9];
        int row = line % 9;
        uint32_t orders = 0;
        FS_UNROLLED(order, 6)
            orders |= (uint32_t)(first_row_rank(view, row, ORDERS[order]) == least_rank) << order;
        if (view->clashing >> row & 1) orders = 077;
        orders &= view->twins[row] ? 0 : distinct_orders[line / 9];
        for (; orders; orders = fs_without_lowest(orders)) {
            Branch branch = first_branch(line / 9, ORDERS[fs_lowest_index(orders)]);
            branch.opening = (uint8_t)(6 * line + fs_lowest_index(orders));
            offer(search, 0, least_row(&branch, view->cells[row])); /* second_row_loses needs best[0] */
            take_row(search, &branch, 0, row);
        }
    }
}

void fs_minlex(const uint8_t grid[81], uint8_t form[81]) {
    uint8_t cells[81]; /* a copy, which no other thread can change after the check */
    memcpy(cells, grid, 81);
    if (fs_has_cell_above(cells, 81, 9)) {
        memset(form, FS_MALFORMED_CELL, 81);
        return;
    }
    if (is_solved(cells)) {
        fs_minlex_of_solution(cells, form);
        return;
    }
    Minlex search;
    read_view(&search.views[0], cells, 9, 1);
    read_view(&search.views[1], cells, 1, 9);
    search.best[0] = NO_ROW;
    search.room = MAX_WAITING;
    search.redundant = search.best_opening = -1;
    memset(search.waiting_count, 0, sizeof search.waiting_count);
    write_first_rows(&search);
    extend(&search, 0);
    write_form(search.best, form);
}
