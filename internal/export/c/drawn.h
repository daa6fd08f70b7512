// The position that a board shows, with no order of shots.

#pragma once

#include <stdio.h>

#include "position.h"

// Reads a board of - untried, m miss, h hit and d wreck, in either letter case,
// and passes over all else. Returns 0 if the input is INIT instead.
//
// The sunk ships cover exactly the wrecks, and no ship afloat lies wholly on hits.
static int read_board(void) {
    char is_wreck[CELLS] = {0};
    int kept = 0;
    for (int cell = 0, c; cell < CELLS && (c = getchar()) != EOF;) {
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
        if (c == 'i') return 0;
        is_wreck[cell] = c == 'd';
        is_hit[cell] = c == 'd' || c == 'h';
        tried[cell] = c == 'm' || is_hit[cell];
        cell += c == '-' || tried[cell];
    }
    for (Berth *b = berths; b < berths + berth_count; b++) {
        int wrecks = count_in(&b->zones[0], is_wreck);
        b->hits = count_in(&b->zones[0], is_hit);
        if (wrecks == b->length || (wrecks == 0 && b->hits < b->length && count_in(&b->zones[0], tried) == b->hits))
            berths[kept++] = *b;
    }
    berth_count = kept;
    return 1;
}
