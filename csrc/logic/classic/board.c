#include "board.h"

#include <string.h>

static inline void set_options(FsBoard *board, unsigned group, unsigned options) {
    uint64_t *word = &board->lone[group / 64];
    board->options[group] = (uint16_t)options;
    *word = (*word & ~((uint64_t)1 << group % 64)) | (uint64_t)(size_of(options) == 1) << group % 64;
}

bool fs_board_fits(const uint8_t *digits, const uint16_t *candidates, const uint8_t *solution) {
    uint32_t houses_with[9] = {0};
    for (int cell = 0; cell < 81; cell++) {
        unsigned digit = solution[cell] - 1u;
        if (digit >= 9 || houses_with[digit] & fs_cell_houses[cell]) return false;
        if (digits[cell] && digits[cell] != solution[cell]) return false;
        if (candidates && !(candidates[cell] >> digit & 1)) return false;
        houses_with[digit] |= fs_cell_houses[cell];
    }
    return true;
}

void fs_board_load(FsBoard *board, const uint8_t *digits, const uint16_t *candidates, const uint8_t *solution) {
    memset(board, 0, sizeof *board);
    memcpy(board->digits, digits, 81);
    memcpy(board->solution, solution, 81);

    unsigned used[HOUSES] = {0};
    for (int cell = 0; cell < 81; cell++) {
        unsigned digit_bit = 1u << digits[cell] >> 1;
        for (int i = 1; i < 4; i++) used[fs_seats[9 * cell][i].group / 9] |= digit_bit;
    }
    for (int cell = 0; cell < 81; cell++) {
        if (digits[cell]) continue;
        const Seat *seats = fs_seats[9 * cell];
        unsigned live = candidates ? candidates[cell] & 0x1ffu : 0x1ffu;
        for (int i = 1; i < 4; i++) live &= ~used[seats[i].group / 9];
        board->options[FS_CELL_GROUPS + cell] = (uint16_t)live;
        EACH_BIT(digit, live)
            for (int i = 1; i < 4; i++) board->options[seats[i].group + digit] |= seats[i].bit;
        board->blanks++;
    }
    for (unsigned group = 0; group < FS_GROUPS; group++)
        board->lone[group / 64] |= (uint64_t)(size_of(board->options[group]) == 1) << group % 64;
    for (int house = 0; house < HOUSES; house++) {
        board->blanks_in[house] = (uint8_t)(9 - size_of(used[house]));
        board->nearly_full |= (uint32_t)(board->blanks_in[house] == 1) << house;
    }
}

Cells fs_cells_of_size(const FsBoard *board, int count) {
    Cells found = {0, 0};
    for (int i = 0; i < 54; i++) found.upper |= (uint64_t)(size_of(candidates_of(board, i)) == count) << i;
    for (int i = 0; i < 27; i++) found.lower |= (uint64_t)(size_of(candidates_of(board, 54 + i)) == count) << i;
    return found;
}

void fs_board_remove(FsBoard *board, int candidate) {
    for (int i = 0; i < 4; i++) {
        Seat seat = fs_seats[candidate][i];
        set_options(board, seat.group, board->options[seat.group] & ~seat.bit);
    }
}

void fs_board_place(FsBoard *board, int candidate) {
    for (int i = 0; i < 4; i++) {
        int group = fs_seats[candidate][i].group;
        EACH_BIT(option, board->options[group]) fs_board_remove(board, fs_members[group][option]);
    }
    board->digits[candidate / 9] = (uint8_t)(candidate % 9 + 1);
    board->blanks--;
    for (int i = 1; i < 4; i++) {
        int house = fs_seats[candidate][i].group / 9;
        board->nearly_full ^= (uint32_t)(--board->blanks_in[house] <= 1) << house;
    }
}
