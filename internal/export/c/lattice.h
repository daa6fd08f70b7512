// The ships of each length, summed up, and the lattices that would find them.
//
// Every n-th diagonal, rising or falling, makes a lattice that meets each berth
// of length n once. So each of the 2n lattices is a whole hunt for such a ship.

#pragma once

#include "estimate.h"

// The network tells these lengths apart. Longer ships join the last class, and it ignores shorter ones.
enum { FIRST_CLASS = 2, LAST_CLASS = 5 };

// A class sums up the ships of one length.
typedef struct {
    int length;
    double chances[CELLS];   // of an unfound ship on each cell
    double unfound, wounded; // the expected numbers with no hit, and hit but afloat
    double need;             // about the chance that any is unfound
    double scale;            // 1 over the largest chance
    double horizon;          // about the shots that the best lattice takes to find one
    double lattices[2 * LAST_CLASS];
    double settled; // the largest of the lattices' shares
} Class;

static int rising_lattice(const Class *k, int cell) { return 2 * ((cell / COLUMNS + cell % COLUMNS) % k->length); }

static int falling_lattice(const Class *k, int cell) {
    return 2 * ((cell / COLUMNS + COLUMNS - cell % COLUMNS) % k->length) + 1;
}

// Shares 1 among the lattices, most to those soonest done. To guess among
// chances p takes about half of (the sum of their roots) squared.
static void weigh_lattices(Class *k) {
    double roots[2 * LAST_CLASS] = {0}, most = 0, total = 0;
    if (k->unfound < 1e-6) return;
    for (int cell = 0; cell < CELLS; cell++) {
        double root = square_root(k->chances[cell]);
        roots[rising_lattice(k, cell)] += root;
        roots[falling_lattice(k, cell)] += root;
        most = at_least(most, root);
    }
    double least = roots[0];
    for (int i = 0; i < 2 * k->length; i++) least = at_most(least, roots[i]);
    for (int i = 0; i < 2 * k->length; i++) {
        k->lattices[i] = exponential(2 * (least - roots[i]) / most);
        total += k->lattices[i];
    }
    k->need = at_most(k->unfound, 1);
    k->scale = 1 / (most * most);
    k->horizon = least * least / k->unfound / 2;
    k->settled = 1 / total;
}

// Returns the share of the lattices that hold the cell.
static double lattice_share(const Class *k, int cell) {
    return (k->lattices[rising_lattice(k, cell)] + k->lattices[falling_lattice(k, cell)]) * k->settled;
}

// Sums up the ships of a length, by the latest estimate.
static void read_class(Class *k, int length) {
    memset(k, 0, sizeof *k);
    k->length = length;
    for (const Berth *b = berths; b < berths + berth_count; b++) {
        if (smaller(b->length, LAST_CLASS) != length || b->hits == b->length) continue;
        if (b->hits > 0) {
            k->wounded += b->chance;
            continue;
        }
        k->unfound += b->chance;
        for (int i = 0; i < b->length; i++) k->chances[b->cells[i]] += b->chance;
    }
    weigh_lattices(k);
}
