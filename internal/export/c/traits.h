// The traits of a cell. Each is of about the size of 1, and chances are shares
// of the likeliest cell's.

#pragma once

#include "plan.h"
#include "stage.h"

enum {
    // For each class of ship not yet found.
    CLASS_SHARE = 0, // the cell's chance of finding one, as a share of the best
    ON_LATTICE,      // the share of the class's lattices that hold it
    SHARE_ON_LATTICE,
    CLASS_TRAITS,

    // For each plan: see the fields of Plan.
    IN_PLAN = 0,
    LOG_PLAN_ODDS,
    ALONE_IN_PLAN,
    SCARCE_BERTHS,
    CROWDED_BERTHS,
    PLAN_TRAITS,

    // All of them, in the order of the network's outputs.
    LOG_CHANCE = 0,
    CHANCE,
    SINKING,
    NEAR_SINKING,
    SLANT,
    SHARED,
    FIRST_CLASS_TRAIT,
    FIRST_PLAN_TRAIT = FIRST_CLASS_TRAIT + 4 * CLASS_TRAITS,
    FINDING = FIRST_PLAN_TRAIT + 2 * PLAN_TRAITS, // the chance of a ship not yet found
    TWO_SHARE_SQUARED,                            // TWO and THREE are the classes of those lengths
    THREE_SHARE_SQUARED,
    TWO_SHARE_IN_PLAN,
    THREE_SHARE_IN_PLAN,
    THREE_SHARE_IN_TWO_PLAN,
    IN_BOTH_PLANS,
    OPEN_BESIDE,   // the untried cells among the cell and its four neighbours
    OPEN_DIAGONAL, // and among the four at its corners
    ON_BORDER,     // the edges that it lies on
    BY_BORDER,     // and that it lies one cell from
    TRAITS
};

static Plan plans[LONGEST_PLANNED + 1]; // by length
static double sinks[CELLS];             // the chance of a sinking
static double nears[CELLS];             // of leaving a wounded ship one hit from sinking
static double slant[CELLS];             // of a horizontal ship, less that of a vertical one
static double shared[CELLS];            // what a miss would take from the other cells' chances

// Works out what the traits of all cells are made from, once the stage is read.
static void prepare_traits(void) {
    for (int cell = 0; cell < CELLS; cell++) sinks[cell] = nears[cell] = slant[cell] = shared[cell] = 0;
    for (const Berth *b = berths; b < berths + berth_count; b++) {
        if (b->length == 1) continue;
        double sum = -b->hits;
        int left = b->length - b->hits;
        for (int i = 0; i < b->length; i++) sum += cell_chance[b->cells[i]];
        for (int i = 0; i < b->length; i++) {
            int cell = b->cells[i];
            slant[cell] += b->vertical ? -b->chance : b->chance;
            shared[cell] += b->chance * (sum - cell_chance[cell]);
            if (left == 1) sinks[cell] += b->chance;
            if (left == 2 && b->hits > 0) nears[cell] += b->chance;
        }
    }
    for (int length = FIRST_CLASS; length <= LONGEST_PLANNED; length++) draw_plan(&plans[length], &classes[length]);
}

// What a shot does at once.
static void describe_odds(double *t, int cell) {
    t[CHANCE] = cell_chance[cell] / likeliest;
    t[LOG_CHANCE] = logarithm(t[CHANCE]);
    t[SINKING] = sinks[cell] / likeliest;
    t[NEAR_SINKING] = nears[cell] / likeliest;
    t[SLANT] = at_least(slant[cell], -slant[cell]) / likeliest;
    t[SHARED] = shared[cell] / likeliest / likeliest / 2;
}

static void describe_plan(double *t, const Plan *p, int cell) {
    t[IN_PLAN] = planned(p, cell);
    t[LOG_PLAN_ODDS] = p->need > 0 ? p->need * logarithm(p->odds[cell]) / 4 : 0;
    t[ALONE_IN_PLAN] = p->need * p->alone[cell];
    t[SCARCE_BERTHS] = p->need * p->scarce[cell];
    t[CROWDED_BERTHS] = p->need * p->crowded[cell];
}

// What a shot does for the search of each class of ship.
static void describe_hunt(double *t, int cell) {
    double share[LAST_CLASS + 1], unfound = 0, *own = t + FIRST_CLASS_TRAIT;
    for (int length = FIRST_CLASS; length <= LAST_CLASS; length++, own += CLASS_TRAITS) {
        const Class *k = &classes[length];
        double on = lattice_share(k, cell);
        own[CLASS_SHARE] = share[length] = k->need * k->chances[cell] * k->scale;
        own[ON_LATTICE] = k->need * on;
        own[SHARE_ON_LATTICE] = share[length] * on;
        unfound += k->chances[cell];
    }
    describe_plan(t + FIRST_PLAN_TRAIT, &plans[2], cell);
    describe_plan(t + FIRST_PLAN_TRAIT + PLAN_TRAITS, &plans[3], cell);
    double two = planned(&plans[2], cell), three = planned(&plans[3], cell);
    t[FINDING] = unfound / likeliest;
    t[TWO_SHARE_SQUARED] = share[2] * share[2];
    t[THREE_SHARE_SQUARED] = share[3] * share[3];
    t[TWO_SHARE_IN_PLAN] = share[2] * two;
    t[THREE_SHARE_IN_PLAN] = share[3] * three;
    t[THREE_SHARE_IN_TWO_PLAN] = share[3] * two;
    t[IN_BOTH_PLANS] = two * three;
}

// How open the water is round a cell, and how near the edge.
static void describe_place(double *t, int cell) {
    int rows_in = from_edge(cell / COLUMNS, 1, ROWS), columns_in = from_edge(cell % COLUMNS, 1, COLUMNS);
    t[OPEN_BESIDE] = (1 + count_neighbours(cell, BESIDE, tried, 0)) / 4.0;
    t[OPEN_DIAGONAL] = count_neighbours(cell, DIAGONAL, tried, 0) / 4.0;
    t[ON_BORDER] = (rows_in == 0) + (columns_in == 0);
    t[BY_BORDER] = (rows_in == 1) + (columns_in == 1);
}
