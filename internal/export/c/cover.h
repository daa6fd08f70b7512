// The ways to lay ships over the hits, found by a beam search.

#pragma once

#include "position.h"

enum {
    WIDEST_BEAM = 8 * BEAM_WIDTH, // for a second try, when thinning has left only dead ends
    BEAM_ROOM = WIDEST_BEAM + 2   // rounding may keep one more than the width
};

// A cover lays some ships over hits. Its weight is relative to leaving every ship free.
typedef struct {
    double weight;
    int size;
    Berth *laid[SHIPS];
} Cover;

// A branch is a cover in the beam, with one more berth unless that is null.
typedef struct {
    double weight;
    const Cover *from;
    Berth *berth;
} Branch;

// A hit with the berths that would explain it.
typedef struct {
    int cell, count;
    Berth *over[BERTHS_ON_CELL];
} Hit;

static Hit hit_list[CELLS + 1]; // with only one, compilers see a sort overrun it
static int hit_count;
static Cover beams[2][BEAM_ROOM], *beam; // each step reads one and writes the other
static int beam_size;
static Branch branches[BEAM_ROOM * (int)BERTHS_ON_CELL];
static int branch_count;

// Finds the berths over each hit. The hits with few go first, so that dead ends show early.
static void explain_hits(Berth **laid, int laid_count) {
    hit_count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (!is_hit[cell]) continue;
        Hit hit = {cell, 0, {0}};
        for (int j = 0; j < laid_count; j++)
            if (holds(&laid[j]->zones[0], hit.cell)) hit.over[hit.count++] = laid[j];
        int place = hit_count++;
        for (; place > 0 && hit_list[place - 1].count > hit.count; place--) hit_list[place] = hit_list[place - 1];
        hit_list[place] = hit;
    }
}

static double add_branch(const Cover *from, Berth *b) {
    Branch branch = {b ? from->weight * b->share : from->weight, from, b};
    branches[branch_count++] = branch;
    return branch.weight;
}

// Grows each cover of the beam in every way that explains the hit. Returns the branches' total weight.
static double extend_beam(const Hit *hit, int apart) {
    double total = 0;
    branch_count = 0;
    for (const Cover *c = beam; c < beam + beam_size; c++) {
        int explained = 0;
        for (int i = 0; i < c->size; i++) explained |= holds(&c->laid[i]->zones[0], hit->cell);
        if (explained) total += add_branch(c, 0);
        for (int j = 0; j < hit->count && !explained; j++) {
            Berth *b = hit->over[j];
            // Ships of one name are laid in order, and a berth's share counts the choice.
            int i = 0, in_order = earlier_twins[b->ship] == NONE;
            for (; i < c->size && c->laid[i]->ship != b->ship && !clash(b, c->laid[i], apart); i++)
                in_order |= c->laid[i]->ship == earlier_twins[b->ship];
            if (i == c->size && in_order) total += add_branch(c, b);
        }
    }
    return total;
}

// Makes the branches the beam. If they are too many, light ones are dropped
// and those that stay inherit their weight. Tells whether any was dropped.
static int thin_branches(double total, int width) {
    double least = branch_count > width ? total / width : 0, carried = least / 2;
    beam = beams[beam == beams[0]];
    beam_size = 0;
    for (Branch *next = branches; next < branches + branch_count && beam_size < BEAM_ROOM; next++) {
        if (next->weight < least) {
            carried += next->weight;
            if (carried < least) continue;
            carried -= least;
            next->weight = least;
        }
        Cover *c = &beam[beam_size++];
        *c = *next->from;
        c->weight = next->weight;
        if (next->berth) c->laid[c->size++] = next->berth;
    }
    return beam_size < branch_count;
}

// Leaves in the beam the ways to cover every hit with the given berths.
static void lay_covers(Berth **laid, int laid_count, int apart) {
    explain_hits(laid, laid_count);
    for (int width = BEAM_WIDTH; width <= WIDEST_BEAM; width *= 8) {
        int thinned = 0;
        beam = beams[0];
        beam_size = 1;
        beam->weight = 1;
        beam->size = 0;
        for (int i = 0; i < hit_count; i++) thinned |= thin_branches(extend_beam(&hit_list[i], apart), width);
        if (beam_size > 0 || !thinned) return;
    }
}
