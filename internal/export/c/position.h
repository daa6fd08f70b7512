// What we know of the fleet that we fire at.
//
// A berth stays possible as long as every shot on it got the answer that its
// ship, lying there, would have given. So nothing guesses which hits belonged
// to a sunk ship.

#pragma once

#include "board.h"

static char tried[CELLS], is_hit[CELLS];
static Berth berths[BERTHS]; // those still possible, in the order of all_berths
static int berth_count;

static void start_position(void) {
    memset(tried, 0, sizeof tried);
    memset(is_hit, 0, sizeof is_hit);
    memcpy(berths, all_berths, sizeof berths);
    berth_count = BERTHS;
}
