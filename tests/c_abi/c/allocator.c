// For a library built with `host-allocator`: the engine gets every block back, rollouts ask for none, and
// any block may be refused. With the argument `sample` it refuses only some of a long call's blocks.

#define _POSIX_C_SOURCE 200112L

#include "reserving.h"

typedef struct Ledger {
    uint64_t blocks, live_bytes;
    // The blocks from the first of these numbers up to the second are refused.
    uint64_t refused[2];
} Ledger;

static void* allocate(void* user, uint64_t bytes, uint64_t alignment) {
    Ledger* ledger = user;
    void* memory;
    const uint64_t number = ledger->blocks++;
    if (ledger->refused[0] <= number && number < ledger->refused[1]) return NULL;
    ledger->live_bytes += bytes;
    EXPECT(posix_memalign(&memory, alignment < sizeof memory ? sizeof memory : alignment, bytes) == 0);
    return memory;
}

static void release(void* user, void* memory, uint64_t bytes, uint64_t alignment) {
    EXPECT((uintptr_t)memory % alignment == 0);
    ((Ledger*)user)->live_bytes -= bytes;
    free(memory);
}

static void test_rollouts_ask_for_nothing(const Ledger* ledger) {
    HuddleLearner* learner;
    HuddleLane* lane;
    simulation = camp_simulation(&camp);
    roster = camp_roster();
    huddle = camp_huddle(roster);
    OK(huddle_huddle_learner, huddle, NULL, &learner);
    OK(huddle_lane_new, learner, &lane);
    for (HuddleProgress progress = {0}; progress.rollouts == 0;) {
        GIVES(0, huddle_lane_run, lane, &simulation, 1);
        OK(huddle_learner_progress, learner, &progress);
    }
    const uint64_t blocks = ledger->blocks;
    GIVES(1, huddle_lane_run, lane, &simulation, UINT64_MAX);
    EXPECT(blocks > 0 && ledger->blocks == blocks);
    OK(huddle_roster_free, roster);
    OK(huddle_huddle_free, huddle);
    OK(huddle_learner_free, learner);
    OK(huddle_lane_free, lane);
}

// Refuses `run` blocks in a row, starting at each of a call's blocks in turn. A sample takes ever longer strides.
static void test_refusals(Ledger* ledger, uint64_t run, int is_sample) {
    uint64_t refusals = 0;
    set_up(3, 2);
    for (const Call* call = CALLS; call < CALLS + CALL_COUNT; call++) {
        const uint64_t before = state();
        for (uint64_t granted = 0;; granted += is_sample ? 1 + granted / 32 : 1, refusals++) {
            const uint64_t first = ledger->refused[0] = ledger->blocks + granted;
            ledger->refused[1] = first + run;
            const HuddleStatus status = call->make();
            ledger->refused[1] = 0;
            if (ledger->blocks <= first) {
                EXPECT(status == HUDDLE_OK && granted > 0);
                break;
            }
            expect(is_shortage(status) && state() == before, __FILE__, __LINE__, call->name);
        }
    }
    tear_down();
    printf("%lu refusals in %d calls\n", (unsigned long)refusals, CALL_COUNT);
}

int main(int argument_count, char** arguments) {
    const int is_sample = argument_count > 1 && strcmp(arguments[1], "sample") == 0;
    static Ledger ledger;
    const HuddleAllocator allocator = {sizeof allocator, &ledger, allocate, release};
    OK(huddle_allocator_set, &allocator);
    FAILS(BUSY, "set already", huddle_allocator_set, &allocator);
    test_rollouts_ask_for_nothing(&ledger);
    test_refusals(&ledger, 1, is_sample);
    test_refusals(&ledger, UINT32_MAX, is_sample);
    EXPECT(ledger.live_bytes == 0);
    return EXIT_SUCCESS;
}
