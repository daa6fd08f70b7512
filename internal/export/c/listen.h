// How we hear a judge whose exact words are not known.

#pragma once

#include <stdio.h>
#include <stdlib.h>
#if defined __unix__ || defined __APPLE__
#include <poll.h>
#endif

#include "belief.h"

static char word[WORD_ROOM + 2]; // heard and not yet used, in lower case and followed by a blank

static int heard(const char *text) { return strcmp(word, text) == 0; }

// Tells whether the judge says anything more within PATIENCE. The standard
// library cannot tell, so on other systems the judge is taken to be waiting.
static int judge_goes_on(void) {
#if defined __unix__ || defined __APPLE__
    struct pollfd input = {0, POLLIN, 0};
    return poll(&input, 1, PATIENCE) > 0;
#else
    return 0;
#endif
}

// Makes sure of a next word, unless the judge is silent and we are not to wait. A word is a
// run of letters and digits, and any byte beyond ASCII is a letter. WINNER ends the
// program, as does the end of the input.
static void await_word(int waiting) {
    int length = 0;
    if (word[0]) return;
    for (;;) {
        if (!waiting && length == 0 && !judge_goes_on()) return;
        int c = getchar();
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
        if ((c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || c > 127) {
            length = smaller(length, WORD_ROOM - 1);
            word[length++] = (char)c;
        } else if (length > 0 || c == EOF) {
            break;
        }
    }
    strcpy(word + length, " ");
    if (length == 0 || heard("winner ")) exit(0);
}

// Returns the first ship whose name starts with the words, or is no more than them, or else NONE.
static int ship_called(const char *words, int wholly) {
    for (int ship = 0; ship < SHIPS; ship++)
        if (strncmp(ship_names[ship], words, strlen(words) + (wholly ? 1 : 0)) == 0) return ship;
    return NONE;
}

// Reads up to the judge's own shot, which is two numbers, and returns the answer to ours.
//
// The last result before them is the answer, so SANK may follow HIT, and an
// answer to the judge's previous shot may come first. After SANK, words that
// spell a ship's name give that ship. Any other word is passed over, and so are
// two numbers before any word, such as an echo of our shot, if more follows them.
static int hear_round(long *numbers) {
    char name[2 * sizeof word] = "";
    int answer = MISS, worded = 0;
    for (int count = 0; count < 2;) {
        await_word(1);
        char *end, *rest = name + strlen(name);
        long number = strtol(word, &end, 10);
        int result = heard("missed ") || heard("miss ") ? (int)MISS : heard("hit ") ? (int)HIT : heard("sank ") || heard("sunk ") ? (int)SUNK : (int)NONE;
        strcpy(rest, word);
        int in_name = answer != MISS && answer != HIT && ship_called(name, 0) != NONE;
        if (in_name) {
            answer = ship_called(name, 1);
            if (answer == NONE) answer = SUNK;
        } else {
            *rest = 0;
        }
        // A number that opens a name, as in "3-ship", may yet be the row of a shot.
        if (*end == ' ' && (rest == name || !in_name)) {
            numbers[count++] = number;
        } else if (in_name) {
            count = 0;
        } else if (result != NONE) {
            answer = result;
            count = 0;
            name[0] = 0;
        }
        worded |= *end != ' ';
        word[0] = 0;
        if (!worded && count == 2) await_word(0);
        if (word[0]) count = 0;
    }
    return answer;
}
