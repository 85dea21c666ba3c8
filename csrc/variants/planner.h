/* State and functions shared by the files that turn primitives into steps. */
#pragma once

#include "model.h"
#include "plan.h"

enum { REMEMBERED_RELATIONS = 16 };

typedef struct {
    FsVariantPlan *plan;
    Model model;
    CellSet covered[FS_VARIANT_MAX_CELLS]; /* the peers that some step already keeps apart */
    struct { const int32_t *supports; int differ; const Relation *relation; } relations[REMEMBERED_RELATIONS];
    int relation_count;
} Planner;

/* Appends a step that takes about `cost` vector operations, for the caller to fill in. */
Step *fs_plan_step(Planner *planner, StepKind kind, const uint8_t *cells, int cell_count, int64_t cost);
/* Notes that a step keeps these cells apart. */
void fs_plan_cover(Planner *planner, const uint8_t *cells, int cell_count);

/* Plans a cage. If `count` is 0, the cells need only differ. */
void fs_plan_cage(Planner *planner, const uint8_t *cells, int cell_count, const int32_t *sets, int count);
void fs_plan_sum(Planner *planner, const FsPrimitive *sum);
void fs_plan_pair(Planner *planner, const uint8_t cells[2], const int32_t *supports);
void fs_plan_automaton(Planner *planner, const FsPrimitive *automaton);
void fs_plan_tally(Planner *planner, const FsPrimitive *tally);
/* Fills plan->alike. */
void fs_plan_alike_digits(Planner *planner);
