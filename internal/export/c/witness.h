// The search for one whole layout that fits, which proves a cell worth a shot.
// The estimate alone can give a chance to a cell that no layout covers.

#pragma once

#include "position.h"

// The most berths looked at to prove that a layout fits.
static const long PROOF_STEPS = 200000;

static const Berth *witness[SHIPS];            // by ship; null while it is not laid
static const Berth *levels[SHIPS + 1][BERTHS]; // at each depth, the berths that clash with none laid
static int needs[CELLS];                       // above 0 for a cell that the layout must yet cover
static long steps_left;

static void shift_needs(const Berth *b, int change) {
    for (int i = 0; i < b->length; i++) needs[b->cells[i]] += change;
}

// Lays the remaining ships. Returns 0 only if that cannot be done, and 1 also on running out of steps.
static int lay_rest(int depth, int live_count) {
    const Berth **live = levels[depth];
    int on_ship[SHIPS] = {0}, on_cell[CELLS] = {0}, ship = NONE, cell = NONE;
    if ((steps_left -= live_count) < 0) return 1;
    for (int i = 0; i < live_count; i++) {
        on_ship[live[i]->ship]++;
        for (int j = 0; j < live[i]->length; j++) on_cell[live[i]->cells[j]]++;
    }
    // Branch on the needed cell with the fewest berths, or with none needed, on such a ship.
    for (int i = 0; i < SHIPS; i++)
        if (!witness[i] && (ship == NONE || on_ship[i] < on_ship[ship])) ship = i;
    for (int i = 0; i < CELLS; i++)
        if (needs[i] > 0 && (cell == NONE || on_cell[i] < on_cell[cell])) cell = i;
    if (ship == NONE) return cell == NONE;
    for (int i = 0; i < live_count && on_ship[ship] > 0; i++) {
        const Berth *b = live[i];
        int kept = 0;
        if (cell == NONE ? b->ship != ship : !holds(&b->zones[0], cell)) continue;
        for (int j = 0; j < live_count; j++)
            if (live[j]->ship != b->ship && !clash(b, live[j], 0)) levels[depth + 1][kept++] = live[j];
        steps_left -= live_count;
        witness[b->ship] = b;
        shift_needs(b, -1);
        if (lay_rest(depth + 1, kept)) return 1;
        shift_needs(b, 1);
        witness[b->ship] = 0;
    }
    return 0;
}

// Looks for a layout over the hits and the cell, which may be NONE, trying
// about so many berths. Returns 0 only if there is none.
static int find_witness(int cell, long steps) {
    steps_left = steps;
    memset(witness, 0, sizeof witness);
    for (int i = 0; i < CELLS; i++) needs[i] = is_hit[i] || i == cell;
    for (int i = 0; i < berth_count; i++) levels[0][i] = &berths[i];
    return lay_rest(0, berth_count);
}
