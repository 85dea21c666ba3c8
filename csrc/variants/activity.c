#include "activity.h"

#include <math.h>

#include "../bits.h"

static const float GROWTH = 1.001f;      /* of the increment, for each failure */
static const float LARGEST = 1e9f;       /* everything is scaled down when the increment passes this */
static const float HALF_EFFECT = 50;     /* removing this many candidates is worth half of a failure */
static const float PRIOR_TRIES = 8;      /* a cell's rate starts as this many tries at the average rate */

void fs_activity_reset(Activity *activity, const FsVariantPlan *plan) {
    memset(activity, 0, sizeof *activity);
    activity->increment = 1;
    for (int cell = 0; cell < plan->cell_count; cell++) activity->blame[cell] = 0.1f;
    for (const Step *step = plan->steps; step < plan->steps + plan->step_count; step++)
        for (int i = 0; i < step->cell_count && step->kind != STEP_BAND; i++)
            activity->blame[step->cells[i]] += 1 / (float)step->cell_count;
}

void fs_activity_note_guess(Activity *activity, int cell) { activity->tries[cell] += 2 * activity->increment; }

void fs_activity_note_survival(Activity *activity, Guess guess, int candidates) {
    float removed = (float)(guess.candidates - candidates);
    if (guess.depth) activity->effect[guess.cell] += activity->increment * removed / (removed + HALF_EFFECT);
}

static void scale_down(float *values, int count, float divisor) {
    for (int i = 0; i < count; i++) values[i] = values[i] / divisor + 1e-9f; /* denormals are slow */
}

void fs_activity_note_failure(Activity *activity, Guess guess, const Step *culprit, const uint16_t *position) {
    float increment = activity->increment, share = 2 * increment / (float)culprit->cell_count;
    if (guess.depth) {
        activity->effect[guess.cell] += increment;
        activity->digit_failures[guess.digit] += increment;
    }
    /* The cells with the fewest candidates did most to cause the failure. */
    for (int i = 0; i < culprit->cell_count && culprit->kind != STEP_BAND; i++) {
        unsigned digits = position[culprit->cells[i]];
        activity->blame[culprit->cells[i]] += share / (float)(fs_count_bits(digits) + !digits);
    }
    activity->increment *= GROWTH;
    if (increment < LARGEST) return;
    scale_down(activity->blame, FS_VARIANT_MAX_CELLS, increment);
    scale_down(activity->tries, FS_VARIANT_MAX_CELLS, increment);
    scale_down(activity->effect, FS_VARIANT_MAX_CELLS, increment);
    scale_down(activity->digit_failures, FS_VARIANT_MAX_SIDE, increment);
    activity->increment = GROWTH;
}

int fs_activity_best_digit(const Activity *activity, unsigned digits) {
    int best = fs_lowest_index(digits);
    while ((digits = fs_without_lowest(digits))) {
        int digit = fs_lowest_index(digits);
        best = activity->digit_failures[digit] > activity->digit_failures[best] ? digit : best;
    }
    return best;
}

void fs_activity_write_weights(const Activity *activity, int cell_count, uint16_t *weights) {
    float raw[FS_VARIANT_MAX_CELLS], tries = 1, effect = 0.5f, most = 1e-30f;
    for (int cell = 0; cell < cell_count; cell++) {
        tries += activity->tries[cell];
        effect += activity->effect[cell];
    }
    float prior_tries = PRIOR_TRIES * activity->increment, prior_effect = prior_tries * effect / tries;
    for (int cell = 0; cell < cell_count; cell++) {
        float rate = (activity->effect[cell] + prior_effect) / (activity->tries[cell] + prior_tries);
        raw[cell] = sqrtf(activity->blame[cell]) * rate * rate;
        most = raw[cell] > most ? raw[cell] : most;
    }
    float scale = (MAX_WEIGHT - MIN_WEIGHT) / most;
    for (int cell = 0; cell < cell_count; cell++) weights[cell] = (uint16_t)(MIN_WEIGHT + (int)(raw[cell] * scale));
}
