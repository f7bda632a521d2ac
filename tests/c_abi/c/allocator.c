// For a library built with `host-allocator`: the engine gets every block back, and rollouts ask for none.

#define _POSIX_C_SOURCE 200112L

#include "camp.h"

typedef struct Ledger {
    uint64_t blocks, live_bytes;
} Ledger;

static void* allocate(void* user, uint64_t bytes, uint64_t alignment) {
    Ledger* ledger = user;
    void* memory;
    ledger->blocks++;
    ledger->live_bytes += bytes;
    EXPECT(posix_memalign(&memory, alignment < sizeof memory ? sizeof memory : alignment, bytes) == 0);
    return memory;
}

static void release(void* user, void* memory, uint64_t bytes, uint64_t alignment) {
    EXPECT((uintptr_t)memory % alignment == 0);
    ((Ledger*)user)->live_bytes -= bytes;
    free(memory);
}

int main(void) {
    static Ledger ledger;
    const HuddleAllocator allocator = {sizeof allocator, &ledger, allocate, release};
    OK(huddle_allocator_set, &allocator);
    FAILS(BUSY, "set already", huddle_allocator_set, &allocator);

    Camp camp;
    const HuddleSimulation simulation = camp_simulation(&camp);
    HuddleRoster* roster = camp_roster();
    HuddleHuddle* huddle = camp_huddle(roster);
    HuddleLearner* learner;
    HuddleLane* lane;
    OK(huddle_huddle_learner, huddle, NULL, &learner);
    OK(huddle_lane_new, learner, &lane);
    for (HuddleProgress progress = {0}; progress.rollouts == 0;) {
        GIVES(0, huddle_lane_run, lane, &simulation, 1);
        OK(huddle_learner_progress, learner, &progress);
    }
    const uint64_t blocks = ledger.blocks;
    GIVES(1, huddle_lane_run, lane, &simulation, UINT64_MAX);
    EXPECT(blocks > 0 && ledger.blocks == blocks);
    OK(huddle_roster_free, roster);
    OK(huddle_huddle_free, huddle);
    OK(huddle_learner_free, learner);
    OK(huddle_lane_free, lane);
    EXPECT(ledger.live_bytes == 0);
    return EXIT_SUCCESS;
}
