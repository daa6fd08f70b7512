// A small bot to start from: it fires at random, and beside each hit.
//
// Score it with: g++ -O2 -o bot examples/bot.cpp && battleship judge -- ./bot

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <random>
#include <set>
#include <string>
#include <vector>

using Cell = std::pair<int, int>;

const int side = 10;
const std::vector<int> fleet = {2, 3, 3, 4, 5};

// Returns the judge's next word, or exits if the game is over.
std::string hear() {
    std::string word;
    if (!(std::cin >> word) || word == "WINNER") std::exit(0);
    return word;
}

// Prints a random fleet, and returns its cells.
std::set<Cell> layFleet(std::mt19937& random) {
    std::set<Cell> taken;
    for (int length : fleet) {
        for (;;) {
            int t = random() % 2;
            int x = 1 + random() % (side - t * (length - 1));
            int y = 1 + random() % (side - (1 - t) * (length - 1));
            std::set<Cell> joined = taken;
            for (int i = 0; i < length; i++) joined.insert({x + i * t, y + i * (1 - t)});
            if (joined.size() < taken.size() + length) continue;  // it overlaps
            taken = joined;
            std::cout << x << ' ' << y << ' ' << t << std::endl;  // endl flushes
            break;
        }
    }
    return taken;
}

int main() {
    const char* seed = std::getenv("BATTLESHIP_SEED");
    std::mt19937 random(seed ? std::atoi(seed) : std::random_device()());
    std::set<Cell> afloat = layFleet(random);
    std::vector<Cell> untried;
    for (int i = 0; i < side * side; i++) untried.push_back({1 + i / side, 1 + i % side});
    std::shuffle(untried.begin(), untried.end(), random);

    for (size_t sunk = 0; !afloat.empty() && sunk < fleet.size();) {
        Cell shot = untried.back();
        untried.pop_back();
        std::cout << shot.first << ' ' << shot.second << std::endl;
        std::string answer = hear();
        if (answer == "SANK") {
            sunk++;
            if (hear() == "aircraft") hear();  // the one name of two words
        } else if (answer == "HIT") {  // move its neighbours to the end, where shots are taken from
            std::stable_partition(untried.begin(), untried.end(), [&](Cell c) {
                return std::abs(c.first - shot.first) + std::abs(c.second - shot.second) != 1;
            });
        }
        int x = std::stoi(hear());
        int y = std::stoi(hear());
        afloat.erase({x, y});
    }
    hear();  // WINNER
}
