// The game of the C tests: two scouts, two wolves. twin.rs is the same game in Rust.

#ifndef CAMP_H
#define CAMP_H

#include "expect.h"

enum { PLACE, HEALTH, WEATHER };
enum { WALK, HIT, SHOOT };
enum { SCOUT, WOLF };
enum { ANN, BOB, FANG, GREY, AGENTS };
enum { STEPS = 40, MOST_VALUES = 32 };

typedef struct Camp {
    float place[AGENTS][2];
    float health[AGENTS];
    HuddleOrder began[AGENTS];
    uint64_t dice;
} Camp;

HuddleSchema* camp_schema(void);
HuddleRosterBuilder* camp_cast(const HuddleSchema* schema);
HuddleRoster* camp_roster(void);

void camp_reset(Camp* camp, uint64_t seed);
void camp_step(Camp* camp, const HuddleOrder* orders);
void camp_observe(const Camp* camp, HuddleFrame* frame);
HuddleSimulation camp_simulation(Camp* camp);

// Every scout shoots the nearest wolf, which loses.
HuddleSap camp_shoot(void);
HuddleStrategy* camp_hints(const HuddleRoster* roster);

// Plays against the real wolves. `won` may be NULL.
HuddleTrace* camp_fight(const HuddleStrategy* strategy, uint64_t seed, uint32_t* won);

// A huddle that has seen three lost fights.
HuddleHuddle* camp_huddle(const HuddleRoster* roster);

// A hash of a huddle's save, its report's preview and the steps that it took.
uint64_t camp_hash(const HuddleHuddle* huddle, const HuddleReport* report);

#endif
