// A soft answer to: which few cells meet every berth of one class?
//
// Unlike a lattice, a plan bends round the shots already fired. Belief
// propagation finds it, starting from the lattices.

#pragma once

#include "lattice.h"

enum { LONGEST_PLANNED = 3 };

typedef struct {
    double need;           // that of the class, or 0 if no plan is drawn
    double odds[CELLS];    // that the cell is among the few
    double alone[CELLS];   // the berths that no other cell of the plan meets
    double scarce[CELLS];  // the berths, each against the best cell that it has
    double crowded[CELLS]; // the berths, each by the worth of its other cells
} Plan;

// A demand is a place that the plan should meet, for all the ships that may lie there.
typedef struct {
    const int *cells;
    double weight, need;
    double pulls[LONGEST_PLANNED]; // the factor by which it raises each cell's odds
} Demand;

static Demand demands[2 * CELLS];
static int demand_count;

static void list_demands(const Class *k) {
    Demand *listed[2][CELLS] = {{0}};
    demand_count = 0;
    for (const Berth *b = berths; b < berths + berth_count; b++) {
        if (b->length != k->length || b->hits > 0 || b->chance == 0) continue;
        Demand **slot = &listed[b->vertical][b->cells[0]];
        if (!*slot) {
            Demand fresh = {b->cells, 0, 0, {1, 1, 1}};
            *slot = &demands[demand_count++];
            **slot = fresh;
        }
        (*slot)->weight += b->chance * k->scale;
    }
}

static void weigh_demand(Plan *p, const Class *k, Demand *d) {
    double best = 1e-9, sum = 0;
    d->need = 1 - 1 / (1 + BERTH_COST * 2 * k->length * d->weight);
    for (int i = 0; i < k->length; i++) {
        double worth = k->chances[d->cells[i]] * k->scale;
        best = at_least(best, worth);
        sum += worth;
    }
    for (int i = 0; i < k->length; i++) {
        int cell = d->cells[i];
        p->scarce[cell] += d->weight / best;
        p->crowded[cell] += d->weight * (sum - k->chances[cell] * k->scale);
    }
}

// Moves the demand's pulls half way to what the other cells' odds call for.
static void relax(Plan *p, Demand *d, int length, double *next_odds) {
    double left_out[LONGEST_PLANNED], missed = d->need;
    for (int i = 0; i < length; i++) {
        left_out[i] = d->pulls[i] / (d->pulls[i] + p->odds[d->cells[i]]);
        missed *= left_out[i];
    }
    for (int i = 0; i < length; i++) {
        double alone = missed / left_out[i];
        d->pulls[i] = square_root(d->pulls[i] / (1 - alone));
        next_odds[d->cells[i]] *= d->pulls[i];
        p->alone[d->cells[i]] += d->weight * alone;
    }
}

static void draw_plan(Plan *p, const Class *k) {
    double bias[CELLS], next_odds[CELLS];
    memset(p, 0, sizeof *p);
    if (k->need < LEAST_NEED) return;
    p->need = k->need;
    list_demands(k);
    for (int i = 0; i < demand_count; i++) weigh_demand(p, k, &demands[i]);
    for (int cell = 0; cell < CELLS; cell++) {
        double on = lattice_share(k, cell);
        bias[cell] = CELL_COST * (0.7 + 0.6 * on);
        p->odds[cell] = (0.15 + on) / (1.15 - on);
    }
    for (int sweep = 0; sweep < PLAN_SWEEPS; sweep++) {
        memcpy(next_odds, bias, sizeof bias);
        memset(p->alone, 0, sizeof p->alone);
        for (int i = 0; i < demand_count; i++) relax(p, &demands[i], k->length, next_odds);
        memcpy(p->odds, next_odds, sizeof next_odds);
    }
}

// Returns how surely the cell is in the plan, and the plan needed.
static double planned(const Plan *p, int cell) { return p->need * p->odds[cell] / (1 + p->odds[cell]); }
