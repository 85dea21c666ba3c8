/* Counts solutions without visiting them. partitions.h defines partitions, trios and chutes.
 *
 * Once a trio is chosen for each stack, the three bands are independent, so their counts multiply. A band's count is
 * the number of its own trios that fit the chosen column partitions of its three boxes. To find that fast, each
 * column partition of a box has a bitset of the band's trios that fit it. The count is the size of the intersection
 * of three bitsets.
 *
 * Work is measured in steps of about a nanosecond. The including file defines COUNT_MANY as the name of the exported
 * function.
 */
#include "partitions.h"

enum {
    MOST_WORDS = MOST_TRIOS / 64, /* in one bitset */
    ROOM_IN_WORDS = 1 << 20,      /* for all of them */
    BOX_FILLINGS = 362880,
    LEAST_WORK = 20000,
    WORK_PER_PARTITION = 200, /* to list its trios */
    WORK_PER_WORD = 16,       /* to fill it in */
    WORK_PER_LOOP = 8,
    WORK_BETWEEN_POLLS = 1 << 20,
};

/* The bitsets of a band's boxes, one after another for each column partition. */
typedef struct {
    size_t words;
    uint64_t *of_box[3];
} Bitsets;

/* The words that are not empty in the intersection of two bitsets. */
typedef struct {
    int count;
    uint16_t places[MOST_WORDS];
    uint64_t words[MOST_WORDS];
} Overlap;

/* A trio of the last stack, and the product of the bands that have been counted for it. */
typedef struct { uint32_t trio, product; } Term;

typedef struct {
    FsCount *job;
    uint64_t work, next_poll;
    uint16_t cells[FS_CELLS];
    Chute bands[3], stacks[3];
    int starts[3][MOST_PARTITIONS + 1]; /* for each stack, where the trios of each first partition start */
    Bitsets bitsets[3];
    Overlap overlap;
    Term terms[2][MOST_TRIOS];
    uint16_t fitting[BOX_FILLINGS + 1];
    uint64_t room[ROOM_IN_WORDS];
} Counting;

/* Reorders and perhaps transposes the grid, so that the chutes with the fewest candidates come first. The first band
 * then rules out most trios, and the last stack makes a long inner loop. */
FS_INLINE void arrange_cells(const uint16_t *sets, uint16_t *arranged) {
    int freedom[2][3] = {{0}}, places[2][3] = {{0}}, spread[2] = {0};
    for (int cell = 0; cell < FS_CELLS; cell++) {
        int count = fs_count_bits(sets[cell]);
        freedom[0][cell / 27] += count;
        freedom[1][cell % 9 / 3] += count;
    }
    for (int way = 0; way < 2; way++)
        for (int own = 0; own < 3; own++) {
            for (int other = 0; other < 3; other++)
                places[way][own] += 3 * freedom[way][other] + other < 3 * freedom[way][own] + own;
            spread[way] += freedom[way][own] * freedom[way][own];
        }
    int transposes = spread[1] > spread[0];
    for (int cell = 0; cell < FS_CELLS; cell++) {
        int row = 3 * places[0][cell / 27] + cell / 9 % 3, column = 3 * places[1][cell % 9 / 3] + cell % 3;
        arranged[transposes ? 9 * column + row : 9 * row + column] = sets[cell];
    }
}

/* Lists the column partitions that fit a row partition. Two partitions fit if each cell allows a digit that is in
 * both its row's set and its column's set. */
FS_INLINE int list_fitting(const uint16_t *corner, Partition rows, const Partitions *columns, uint16_t *fitting) {
    Partition allowed[3];
    uint32_t fits[MOST_PARTITIONS];
    int count = 0;
    for (int k = 0; k < 3; k++)
        allowed[k] = field(rows, k) * IN_EACH_FIELD & fields(corner[9 * k], corner[9 * k + 1], corner[9 * k + 2]);
    for (int i = 0; i < columns->count; i++) {
        uint32_t tops = (FS_ALL_DIGITS + 1) * IN_EACH_FIELD, carries = tops; /* a field that is not empty carries */
        for (int k = 0; k < 3; k++) carries &= (columns->items[i] & allowed[k]) + FS_ALL_DIGITS * IN_EACH_FIELD;
        fits[i] = carries == tops;
    }
    for (int i = 0; i < columns->count; i++) fitting[count] = (uint16_t)i, count += (int)fits[i];
    return count;
}

FS_NOINLINE void fill_bitsets(Counting *counting, int band, int stack) {
    const Chute *own = &counting->bands[band];
    const Partitions *rows = &own->boxes[stack], *columns = &counting->stacks[stack].boxes[band];
    const uint16_t *corner = counting->cells + 27 * band + 3 * stack;
    uint64_t *bitsets = counting->bitsets[band].of_box[stack];
    size_t words = counting->bitsets[band].words;
    int starts[MOST_PARTITIONS + 1] = {0};
    for (int i = 0; i < rows->count; i++)
        starts[i + 1] = starts[i] + list_fitting(corner, rows->items[i], columns, counting->fitting + starts[i]);
    for (size_t word = 0; word < words; word++) { /* a word of each bitset at a time, which stays in the cache */
        uint64_t bits[MOST_PARTITIONS];
        memset(bits, 0, (size_t)columns->count * sizeof *bits);
        for (size_t trio = 64 * word; trio < 64 * word + 64 && trio < (size_t)own->count; trio++) {
            int partition = own->trios[trio].of_box[stack];
            for (int i = starts[partition]; i < starts[partition + 1]; i++)
                bits[counting->fitting[i]] |= (uint64_t)1 << trio % 64;
        }
        for (int i = 0; i < columns->count; i++) bitsets[(size_t)i * words + word] = bits[i];
    }
}

/* Lists the partitions and the trios. Returns false if that would exceed the work allowed. */
FS_INLINE int list_chutes(Counting *counting) {
    for (int band = 0; band < 3; band++)
        for (int stack = 0; stack < 3; stack++) {
            const uint16_t *corner = counting->cells + 27 * band + 3 * stack;
            list_partitions(corner, 1, 9, &counting->bands[band].boxes[stack]);
            list_partitions(corner, 9, 1, &counting->stacks[stack].boxes[band]);
        }
    int first_boxes = 0;
    for (int i = 0; i < 3; i++) first_boxes += counting->bands[i].boxes[0].count + counting->stacks[i].boxes[0].count;
    uint64_t work = (uint64_t)first_boxes * WORK_PER_PARTITION;
    if (counting->work + work > counting->job->allowance) return 0;
    counting->work += work;
    for (int i = 0; i < 3; i++) {
        Chute *stack = &counting->stacks[i];
        list_trios(&counting->bands[i]);
        list_trios(stack);
        counting->starts[i][0] = 0;
        for (int trio = 0; trio < stack->count; trio++) counting->starts[i][stack->trios[trio].of_box[0] + 1] = trio + 1;
    }
    return 1;
}

/* Builds the bitsets. Returns false if that would exceed the work allowed, or the memory. */
FS_INLINE int make_bitsets(Counting *counting) {
    size_t used = 0, work = 0;
    for (int band = 0; band < 3; band++) {
        Bitsets *bitsets = &counting->bitsets[band];
        bitsets->words = ((size_t)counting->bands[band].count + 63) / 64;
        for (int stack = 0; stack < 3; stack++) {
            size_t columns = (size_t)counting->stacks[stack].boxes[band].count;
            bitsets->of_box[stack] = counting->room + used;
            used += columns * bitsets->words;
            if (used > ROOM_IN_WORDS) return 0;
            work += columns * (WORK_PER_WORD * bitsets->words + (size_t)counting->bands[band].boxes[stack].count);
        }
    }
    if (counting->work + work > counting->job->allowance) return 0;
    counting->work += work;
    for (int box = 0; box < 9; box++) fill_bitsets(counting, box / 3, box % 3);
    return 1;
}

/* Finds the trios of a band that fit its first two boxes. Returns false if there is none. */
FS_INLINE int find_overlap(Counting *counting, int band, Trio first, Trio second) {
    const Bitsets *bitsets = &counting->bitsets[band];
    size_t words = bitsets->words;
    const uint64_t *a = bitsets->of_box[0] + first.of_box[band] * words;
    const uint64_t *b = bitsets->of_box[1] + second.of_box[band] * words;
    int count = 0;
    for (size_t i = 0; i < words; i++) {
        uint64_t both = a[i] & b[i];
        counting->overlap.places[count] = (uint16_t)i;
        counting->overlap.words[count] = both;
        count += both != 0;
    }
    counting->work += words + WORK_PER_LOOP;
    return counting->overlap.count = count;
}

/* Counts the band's trios in the overlap that also fit this trio of the last stack. */
FS_INLINE uint32_t count_band(const Counting *counting, int band, uint32_t trio) {
    const Bitsets *bitsets = &counting->bitsets[band];
    const Overlap *overlap = &counting->overlap;
    const uint64_t *last = bitsets->of_box[2] + counting->stacks[2].trios[trio].of_box[band] * bitsets->words;
    uint32_t count = 0;
    for (int i = 0; i < overlap->count; i++) count += (uint32_t)fs_count_bits(overlap->words[i] & last[overlap->places[i]]);
    return count;
}

/* Lists the last stack's trios for which the first band's count is not 0. */
FS_INLINE int list_terms(Counting *counting, Trio first, Trio second) {
    const int *starts = counting->starts[2], partitions = counting->stacks[2].boxes[0].count;
    int terms = 0;
    if (!find_overlap(counting, 0, first, second)) return 0;
    for (int i = 0; i < partitions; i++) {
        uint32_t count = count_band(counting, 0, (uint32_t)starts[i]);
        if (count)
            for (int trio = starts[i]; trio < starts[i + 1]; trio++)
                counting->terms[0][terms++] = (Term){(uint32_t)trio, count};
    }
    counting->work += (uint64_t)(partitions * (counting->overlap.count + 2) + terms);
    return terms;
}

/* Counts the solutions that have these trios in the first two stacks. */
FS_INLINE uint64_t sum_terms(Counting *counting, int terms, Trio first, Trio second) {
    Term *survivors = counting->terms[1];
    int left = 0;
    uint64_t sum = 0;
    if (!find_overlap(counting, 1, first, second)) return 0;
    for (int i = 0; i < terms; i++) {
        Term term = counting->terms[0][i];
        term.product *= count_band(counting, 1, term.trio);
        survivors[left] = term;
        left += term.product != 0;
    }
    counting->work += (uint64_t)terms * (uint64_t)(counting->overlap.count + 1);
    if (!left || !find_overlap(counting, 2, first, second)) return 0;
    for (int i = 0; i < left; i++) sum += (uint64_t)survivors[i].product * count_band(counting, 2, survivors[i].trio);
    counting->work += (uint64_t)left * (uint64_t)(counting->overlap.count + 1);
    return sum;
}

/* Returns FS_COUNTING to go on, or else the reason to stop. */
FS_INLINE FsCountState check_progress(Counting *counting) {
    FsCount *job = counting->job;
    if (job->count >= job->limit) return FS_COUNTED;
    if (counting->work > job->allowance && (counting->work - job->allowance) / FS_WORK_PER_SOLUTION > job->count)
        return FS_TOO_COSTLY;
    if (counting->work < counting->next_poll) return FS_COUNTING;
    counting->next_poll = counting->work + WORK_BETWEEN_POLLS;
    return job->should_halt(job->context) ? FS_COUNT_HALTED : FS_COUNTING;
}

/* Adds the solutions in which the first two boxes have these column partitions. */
FS_INLINE FsCountState count_under(Counting *counting, int first, int second) {
    const Trio *left = counting->stacks[0].trios, *middle = counting->stacks[1].trios;
    const int *lefts = counting->starts[0] + first, *middles = counting->starts[1] + second;
    int terms = list_terms(counting, left[lefts[0]], middle[middles[0]]);
    FsCountState state = check_progress(counting);
    for (int i = lefts[0]; terms && i < lefts[1]; i++)
        for (int j = middles[0]; j < middles[1] && state == FS_COUNTING; j++) {
            counting->job->count += sum_terms(counting, terms, left[i], middle[j]);
            state = check_progress(counting);
        }
    return state;
}

FS_INLINE FsCountState count_all(Counting *counting) {
    if (!list_chutes(counting) || !make_bitsets(counting)) return FS_TOO_COSTLY;
    for (int first = 0; first < counting->stacks[0].boxes[0].count; first++)
        for (int second = 0; second < counting->stacks[1].boxes[0].count; second++) {
            FsCountState state = count_under(counting, first, second);
            if (state != FS_COUNTING) return state;
        }
    return FS_COUNTED;
}

FsCountState COUNT_MANY(const uint16_t *sets, FsCount *job) {
    Counting *counting = malloc(sizeof *counting); /* only what a grid needs is ever touched */
    job->count = job->work = 0;
    if (!counting) return FS_TOO_COSTLY;
    counting->job = job;
    counting->work = LEAST_WORK;
    counting->next_poll = 0;
    arrange_cells(sets, counting->cells);
    FsCountState state = count_all(counting);
    job->work = counting->work;
    free(counting);
    return state;
}
