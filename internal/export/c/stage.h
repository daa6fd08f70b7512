// The stage of the game, in the few numbers that the network reads.

#pragma once

#include "lattice.h"

static double likeliest;           // the best chance of an untried cell
static Class classes[LAST_CLASS + 1]; // by length

static int is_open(int cell) { return !tried[cell] && cell_chance[cell] > 0; }

// Takes the ships of one cell out of the cells' chances, and returns 1, if a longer
// ship is afloat. Any shot is as good a search for those ships as another, so
// only the hunt for the longer ones can be made shorter.
static int leave_singles(void) {
    double chances[CELLS] = {0};
    int longer = 0;
    for (const Berth *b = berths; b < berths + berth_count; b++) {
        if (b->length == 1 || b->hits == b->length || b->chance <= 0) continue;
        for (int i = 0; i < b->length; i++) chances[b->cells[i]] += b->chance;
        longer = 1;
    }
    if (longer) memcpy(cell_chance, chances, sizeof chances);
    return longer;
}

// Sums up the classes and describes the stage, by the latest estimate.
static void read_stage(double *stage) {
    double left = 0, open = 0, doubt = 0, wounds = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (!is_open(cell)) continue;
        left += cell_chance[cell];
        open++;
    }
    for (const Berth *b = berths; b < berths + berth_count; b++) {
        if (b->hits == 0 || b->hits == b->length || b->chance <= 0) continue;
        wounds += b->chance * b->hits;
        doubt -= b->chance * logarithm(b->chance);
    }
    *stage++ = likeliest;
    *stage++ = left / 16;
    *stage++ = open / 100;
    *stage++ = doubt / 3;
    *stage++ = at_most(wounds / 2, 3);
    for (int length = FIRST_CLASS; length <= LAST_CLASS; length++) {
        Class *k = &classes[length];
        read_class(k, length);
        *stage++ = at_most(k->unfound, 4);
        *stage++ = at_most(k->wounded, 2);
        *stage++ = k->need * at_most(k->horizon / 20, 3);
        *stage++ = k->need * k->settled;
    }
}
