/* Applies the law of leftovers. Take two areas, each made of the same number of houses. The cells that are only in
 * the first hold the same digits as those that are only in the second. For two single houses, this is locked
 * candidates. */
#include "model.h"

static void add_same_digits(Model *model, CellSet a, CellSet b) {
    uint8_t cells[FS_VARIANT_MAX_CELLS];
    int half = set_list(set_without(a, b), cells);
    if (half == 0 || half >= model->side) return;
    set_list(set_without(b, a), cells + half);
    fs_model_add(model, (FsPrimitive){FS_SAME_DIGITS, 2 * half, cells, 0, NULL, 0});
}

static int is_line(const Model *model, CellSet house) {
    uint8_t cells[FS_VARIANT_MAX_SIDE];
    int side = model->side;
    set_list(house, cells);
    return set_equal(house, fs_model_rectangle(model, cells[0] / side, 0, 1, side)) ||
           set_equal(house, fs_model_rectangle(model, 0, cells[0] % side, side, 1));
}

static int is_box(const Model *model, CellSet house) {
    uint8_t cells[FS_VARIANT_MAX_SIDE];
    set_list(house, cells);
    int rows = model->box_rows, columns = model->box_columns;
    int top = cells[0] / model->side, left = cells[0] % model->side;
    return set_equal(house, fs_model_rectangle(model, top - top % rows, left - left % columns, rows, columns));
}

static void add_locked_candidates(Model *model, int has_bands) {
    const CellSet *houses = model->houses;
    int is_banded[MAX_HOUSES];
    for (int i = 0; i < model->house_count; i++) {
        is_banded[i] = has_bands && (is_line(model, houses[i]) || is_box(model, houses[i]));
        for (int j = 0; j < i; j++)
            if (!(is_banded[i] && is_banded[j]) && set_size(set_and(houses[i], houses[j])) >= 2)
                add_same_digits(model, houses[i], houses[j]);
    }
}

/* Compares a run of lines with the regions that lie mostly inside it. */
static void compare_with_regions(Model *model, CellSet lines, const CellSet *regions, int region_count) {
    CellSet chosen = {{0}};
    for (int i = 0; i < region_count; i++)
        if (2 * set_size(set_and(regions[i], lines)) > model->side && set_is_empty(set_and(regions[i], chosen)))
            chosen = set_or(chosen, regions[i]);
    if (set_size(chosen) == set_size(lines)) add_same_digits(model, lines, chosen);
}

void fs_add_leftovers(Model *model, int has_bands) {
    CellSet regions[MAX_HOUSES];
    int side = model->side, region_count = 0;
    add_locked_candidates(model, has_bands);
    for (int i = 0; i < model->house_count; i++)
        if (!is_line(model, model->houses[i])) regions[region_count++] = model->houses[i];
    if (model->box_rows || model->house_count - region_count < 2 * side) return;
    for (int lines = 2; lines <= side - 2; lines++) {
        compare_with_regions(model, fs_model_rectangle(model, 0, 0, lines, side), regions, region_count);
        compare_with_regions(model, fs_model_rectangle(model, 0, 0, side, lines), regions, region_count);
    }
}
