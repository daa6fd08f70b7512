// The little mathematics that the engine needs. A judge may not link the
// library that has it, and ten digits are more than enough.

#pragma once

#include <string.h>

static int smaller(int a, int b) { return a < b ? a : b; }
static int larger(int a, int b) { return a > b ? a : b; }
static double at_most(double x, double limit) { return x < limit ? x : limit; }
static double at_least(double x, double limit) { return x > limit ? x : limit; }

// Halving a float's exponent guesses 1 over the root, and Newton's method
// improves that without dividing. Below 1e-38 the result is merely near 0.
static double square_root(double x) {
    float guess = (float)x;
    unsigned bits;
    memcpy(&bits, &guess, sizeof bits);
    bits = 0x5f375a86 - bits / 2;
    memcpy(&guess, &bits, sizeof bits);
    double inverse = guess, half = x / 2;
    inverse *= 1.5 - half * inverse * inverse;
    inverse *= 1.5 - half * inverse * inverse;
    return x * inverse * (1.5 - half * inverse * inverse);
}

// Sums Taylor's series for a 1024th of x, and squares that ten times.
static double exponential(double x) {
    double t = at_most(at_least(x, -700), 700) / 1024;
    double result = 1 + t + t * t * (1 / 2.0 + t * (1 / 6.0 + t * (1 / 24.0 + t * (1 / 120.0))));
    for (int i = 0; i < 10; i++) result *= result;
    return result;
}

// Takes out the powers of 2, and sums the series of atanh for what is left.
static double logarithm(double x) {
    double twos = 0, sum = 0;
    for (x = at_most(at_least(x, 1e-300), 1e300); x < 0.7; x *= 2) twos--;
    for (; x > 1.4; x /= 2) twos++;
    double t = (x - 1) / (x + 1);
    for (int power = 13; power > 0; power -= 2) sum = sum * t * t + 2.0 / power;
    return twos * 0.6931471805599453 + sum * t;
}
