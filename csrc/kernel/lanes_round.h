/* Many puzzles: a lane is a puzzle. This file is the part that works on all lanes at once.
 *
 *                  lane 0      lane 1     ...
 *     cells[0]     r1c1 of A   r1c1 of B
 *     cells[1]     r1c2 of A   r1c2 of B
 *     ...
 */
#include "rule.h"
#include "guess.h"

typedef struct {
    Vec cells[88]; /* padded to whole 8x8 tiles */
    Triads triads[9];
} Lanes;

#define CELL(lanes, box, i) (lanes)->cells[((box) / 3 * 3 + (i) / 3) * 9 + (box) % 3 * 3 + (i) % 3]

/* Transposes an 8x8 tile in each strip of eight lanes. */
FS_INLINE void transpose(Vec tile[8]) {
    FS_UNROLLED(pass, 3) {
        Vec zipped[8];
        FS_UNROLLED(i, 4) {
            zipped[2 * i] = v_zip_low(tile[i], tile[i + 4]);
            zipped[2 * i + 1] = v_zip_high(tile[i], tile[i + 4]);
        }
        FS_UNROLLED(i, 8) tile[i] = zipped[i];
    }
}

FS_NOINLINE void gather(Lanes *restrict lanes, uint16_t *const *restrict positions) {
    for (int first = 0; first < FS_CELLS; first += 8) {
        Vec tile[8];
        FS_UNROLLED(i, 8) tile[i] = v_load_strips(positions + i, first);
        transpose(tile);
        FS_UNROLLED(i, 8) lanes->cells[first + i] = tile[i];
    }
}

FS_NOINLINE void scatter(const Lanes *restrict lanes, uint16_t *const *restrict positions) {
    for (int first = 0; first < FS_CELLS; first += 8) {
        Vec tile[8];
        FS_UNROLLED(i, 8) tile[i] = lanes->cells[first + i];
        transpose(tile);
        FS_UNROLLED(i, 8) v_store_strips(positions + i, first, tile[i]);
    }
}

/* Finds the triads, and returns their weight. New puzzles gain from clearing their givens' boxes first. */
FS_INLINE Vec prepare(Lanes *lanes, int has_new_puzzles) {
    Vec weight = v_splat(0);
    FS_UNROLLED(box, 9) {
        Vec x[9];
        FS_UNROLLED(i, 9) x[i] = CELL(lanes, box, i);
        if (has_new_puzzles) {
            apply_naked_singles(x);
            FS_UNROLLED(i, 9) CELL(lanes, box, i) = x[i];
        }
        lanes->triads[box] = triads_of(x);
        if (WEIGH0) weight = v_add(weight, weight_of(&lanes->triads[box]));
    }
    return weight;
}
FS_NOINLINE Vec prepare_new(Lanes *lanes) { return prepare(lanes, 1); }
FS_NOINLINE Vec prepare_old(Lanes *lanes) { return prepare(lanes, 0); }

typedef struct {
    Vec weight;
    Vec soundness; /* every digit, unless the lane met a contradiction */
} Sweep;

/* Updates each box once, and each sees what the boxes before it found. */
FS_INLINE Sweep sweep(Lanes *lanes, int check, int room) {
    static const int diagonally[9] = {0, 4, 8, 1, 5, 6, 2, 3, 7};
    Vec weight = v_splat(0), smallest = v_splat(1), everywhere = v_splat(FS_ALL_DIGITS);
    FS_UNROLLED(turn, 9) {
        int box = diagonally[turn], band = box / 3 * 3;
        const Triads *t = lanes->triads;
        Triads support;
        Vec x[9];
        FS_UNROLLED(k, 3) {
            support.rows[k] = supported(t[band + (box + 1) % 3].rows, t[band + (box + 2) % 3].rows, k);
            support.columns[k] = supported(t[(box + 3) % 9].columns, t[(box + 6) % 9].columns, k);
        }
        FS_UNROLLED(i, 9) x[i] = CELL(lanes, box, i);
        update_box(x, &support, room);
        FS_UNROLLED(i, 9) CELL(lanes, box, i) = x[i];

        Triads triads = lanes->triads[box] = triads_of(x);
        weight = v_add(weight, weight_of(&triads));
        if (check) {
            smallest = v_min(smallest, smallest_cell(x));
            everywhere = v_and(everywhere, digits_in_box(&triads));
        }
#ifdef BARRIER
        __asm__ volatile("" : "+v"(weight), "+v"(smallest), "+v"(everywhere) :: "memory");
#endif
    }
    return (Sweep){weight, v_if_any(smallest, everywhere)};
}
FS_NOINLINE Vec first_sweep(Lanes *lanes) { return sweep(lanes, 0, ROOM & 1).weight; }
FS_NOINLINE Sweep checked_sweep(Lanes *lanes) { return sweep(lanes, 1, ROOM & 2); }

/* For each lane, the two-digit cell whose peers hold the most digits, else any open cell.
 * The cell is in the low seven bits. */
FS_NOINLINE Vec busiest_cells(const Lanes *lanes) {
    Vec spare[9][9], rows[9][3], columns[9][3], best = v_splat(0);
    FS_UNROLLED(box, 9) {
        Vec *s = spare[box];
        FS_UNROLLED(i, 9) s[i] = v_spare_digits(CELL(lanes, box, i));
        FS_UNROLLED(k, 3) {
            rows[box][k] = v_add3(s[3 * k], s[3 * k + 1], s[3 * k + 2]);
            columns[box][k] = v_add3(s[k], s[k + 3], s[k + 6]);
        }
#ifdef BARRIER
        __asm__ volatile("" :: "r"(spare), "r"(rows), "r"(columns) : "memory");
#endif
    }
    FS_UNROLLED(box, 9) {
        int band = box / 3 * 3;
        Vec in_box = v_add3(rows[box][0], rows[box][1], rows[box][2]), across[3], down[3];
        FS_UNROLLED(k, 3) {
            across[k] = v_shift_left(v_add3(in_box, rows[band + (box + 1) % 3][k], rows[band + (box + 2) % 3][k]), 7);
            down[k] = v_shift_left(v_add(columns[(box + 3) % 9][k], columns[(box + 6) % 9][k]), 7);
            across[k] = v_add(across[k], v_splat((unsigned)(9 * (band + k))));
            down[k] = v_add(down[k], v_splat((unsigned)(box % 3 * 3 + k)));
        }
        FS_UNROLLED(i, 9) best = v_max(best, v_if_equal(spare[box][i], v_splat(1), v_add(across[i / 3], down[i % 3])));
#ifdef BARRIER
        __asm__ volatile("" : "+v"(best) :: "memory");
#endif
    }
    return best;
}
