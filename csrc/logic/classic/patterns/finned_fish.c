/* Finned fish: a fish, plus some extra places in one box, the *fins*. Either a fin is true or the fish is, so the
 * fish's eliminations still hold in the cells that see every fin.
 * In a *sashimi* fish, a base line has only one place besides the fins. */
#include "patterns.h"

typedef struct {
    int size, digit;
    int lines;     /* ROWS or COLUMNS: the kind of the base */
    unsigned base; /* which of them */
} Fish;

static bool try_cover(FsSolver *solver, Fish fish, unsigned cover) {
    static const FsTechnique TECHNIQUES[] = {[2] = FS_FINNED_X_WING, FS_FINNED_SWORDFISH, FS_FINNED_JELLYFISH};
    Cells body = {0, 0}, fins = {0, 0}, targets = {0, 0};
    for (int line = fish.lines; line < fish.lines + 9; line++) {
        unsigned places = places_of(&solver->board, line, fish.digit);
        if (fish.base >> (line - fish.lines) & 1) {
            if (!(places & cover)) return false;
            body = either(body, cells_at(line, places & cover));
            fins = either(fins, cells_at(line, places & ~cover));
        } else {
            targets = either(targets, cells_at(line, places & cover));
        }
    }
    targets = seeing_all(targets, fins);
    if (is_empty(fins) || is_empty(targets)) return false;

    FsStep *step = begin_pattern(solver, TECHNIQUES[fish.size], 1u << fish.digit);
    step->houses = fish.base << fish.lines;
    step->cover_houses = cover << across(fish.lines);
    add_cells(step, body);
    EACH_CELL(fin, fins) add_helper(step, fin);
    eliminate_from_cells(solver, targets, step->digits);
    return report(solver);
}

/* Tries the fish with its fins in one box, which spans `box_lines` of the base's direction and `box_places` across.
 * The cover lines must include every place of the base outside that box. */
static bool try_box(FsSolver *solver, Fish fish, unsigned box_lines, unsigned box_places) {
    unsigned outside = 0, inside = 0;
    EACH_BIT(line, fish.base) {
        unsigned places = places_of(&solver->board, fish.lines + (int)line, fish.digit);
        unsigned in_box = box_lines >> line & 1 ? places & box_places : 0;
        inside |= in_box, outside |= places ^ in_box;
    }
    unsigned optional = inside & ~outside;
    for (unsigned finned = optional; finned; finned = (finned - 1) & optional) {
        unsigned cover = (outside | inside) ^ finned;
        if (size_of(cover) == fish.size && try_cover(solver, fish, cover)) return true;
    }
    return false;
}

bool fs_find_finned_fish(FsSolver *solver, int size) {
    Fish fish = {.size = size};
    for (fish.digit = 0; fish.digit < 9; fish.digit++) {
        for (fish.lines = ROWS; fish.lines >= COLUMNS; fish.lines -= 9) {
            unsigned open = 0;
            for (int line = 0; line < 9; line++)
                open |= (unsigned)has_several(places_of(&solver->board, fish.lines + line, fish.digit)) << line;
            for (fish.base = open; fish.base; fish.base = (fish.base - 1) & open)
                for (int box = 0; box < 9 && size_of(fish.base) == size; box++)
                    if (try_box(solver, fish, 07u << box / 3 * 3, 07u << box % 3 * 3)) return true;
        }
    }
    return false;
}
