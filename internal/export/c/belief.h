// The position that some fleet fits, whatever the judge has answered.
//
// When an answer fits no fleet, every name that was heard is forgotten. If that
// is not enough, one result is changed, the latest that will do. Later answers
// may show that it was the wrong one, and the search then goes further back.
// Where more than one must be wrong, it starts over with every sinking taken for
// a mere hit. After that, only each new answer that does not fit can be changed.

#pragma once

#include "witness.h"

// An answer is one of these, or else the number of a ship with the name that sank.
enum { MISS = SHIPS, HIT, SUNK };

static int fired[CELLS], told[CELLS], believed[CELLS], shot_count;
static int suspects = CELLS; // how many of the first answers may each be the only wrong one
static int hits_only;        // whether sinkings are given up

static int would_answer(const Berth *b, int answer) {
    if (hits_only) return answer != MISS;
    if (b->hits < b->length) return answer == HIT;
    return answer == SUNK || (answer < SHIPS && strcmp(ship_names[answer], ship_names[b->ship]) == 0);
}

// Keeps the berths that would have given the answer to a shot at an untried cell.
static void narrow(int cell, int answer) {
    int kept = 0;
    tried[cell] = 1;
    is_hit[cell] = answer != MISS;
    for (Berth *b = berths; b < berths + berth_count; b++) {
        if (holds(&b->zones[0], cell)) {
            b->hits++;
            if (!would_answer(b, answer)) continue;
        }
        berths[kept++] = *b;
    }
    berth_count = kept;
}

// Makes the position anew, and tells whether some fleet fits it.
static int replay(const int *answers) {
    start_position();
    for (int i = 0; i < shot_count; i++) narrow(fired[i], answers[i]);
    return find_witness(NONE, PROOF_STEPS);
}

// Gives a shot each result in turn, and tells whether some fleet fits one.
static int change(int *answers, int shot) {
    for (int result = MISS; result <= SUNK; result++) {
        answers[shot] = result;
        if (replay(answers)) return 1;
    }
    return 0;
}

static void mend(void) {
    int trial[CELLS];
    for (int i = 0; i < shot_count; i++) {
        if (told[i] < SHIPS) told[i] = SUNK;
        if (believed[i] < SHIPS) believed[i] = SUNK;
    }
    if (replay(believed)) return;
    for (suspects = smaller(suspects, shot_count); suspects > 0; suspects--) {
        memcpy(trial, told, sizeof trial);
        if (change(trial, suspects - 1)) {
            memcpy(believed, trial, sizeof trial);
            return;
        }
    }
    if (hits_only) {
        change(believed, shot_count - 1);
        return;
    }
    hits_only = 1;
    suspects = shot_count;
    memcpy(believed, told, sizeof told);
    mend();
}

// Takes in the answer to a shot at an untried cell.
static void observe(int cell, int answer) {
    fired[shot_count] = cell;
    told[shot_count] = believed[shot_count] = answer;
    shot_count++;
    narrow(cell, answer);
    if (!find_witness(NONE, PROOF_STEPS)) mend();
}
