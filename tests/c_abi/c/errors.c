// Each kind of misuse is a status and a message that names the cause.

#include <math.h>
#include <stddef.h>

#include "camp.h"

static HuddleRoster* roster;
static HuddleHuddle* huddle;

static void test_arguments(HuddlePilot* pilot, HuddleFrame* frame) {
    HuddleOrder orders[AGENTS + 1];
    const float three[3] = {0};
    uint32_t number = 77;
    FAILS(NULL, "`frame` is NULL", huddle_pilot_decide, pilot, NULL, orders, AGENTS);
    FAILS(NULL, "`orders` is NULL", huddle_pilot_decide, pilot, frame, NULL, AGENTS);
    EXPECT(huddle_pilot_reset(NULL, NULL) == HUDDLE_ERROR_NULL);
    FAILS(INVALID, "is 5; it must be 4", huddle_pilot_decide, pilot, frame, orders, AGENTS + 1);
    FAILS(INVALID, "is 3", huddle_frame_set_value, frame, ANN, PLACE, three, 3);
    FAILS(INVALID, "99", huddle_pilot_target, pilot, 99, &number);
    FAILS(INVALID, "HuddleAgentStatus", huddle_frame_set_status, frame, ANN, 99);
    FAILS(INVALID, "overridden", huddle_pilot_set_override, pilot, ANN, 2);
    FAILS(INVALID, "not UTF-8", huddle_roster_find, roster, "\xff", &number);
    FAILS(INVALID, "not the handle of a pilot", huddle_pilot_reset, (HuddlePilot*)(void*)frame);
    FAILS(LIMIT, "capacity", huddle_pilot_fires, pilot, &number, 0, &number);
    EXPECT(number == 77);
}

static void test_a_nan_is_named(HuddlePilot* pilot, HuddleFrame* frame) {
    HuddleOrder orders[AGENTS];
    const float nan = NAN;
    OK(huddle_frame_set_status, frame, BOB, HUDDLE_AGENT_READY);
    OK(huddle_frame_set_value, frame, BOB, HEALTH, &nan, 1);
    FAILS(HOST, "'bob' the 'health' NaN", huddle_pilot_decide, pilot, frame, orders, AGENTS);
}

static void test_another_schema(HuddlePilot* pilot) {
    HuddleSchemaBuilder* words;
    HuddleSchema* schema;
    HuddleRosterBuilder* cast;
    HuddleRoster* stranger;
    HuddleFrame* frame;
    HuddleOrder orders[AGENTS];
    OK(huddle_schema_builder_new, &words);
    GIVES(0, huddle_schema_builder_add_class, words, "rock", NULL, 0, NULL, 0);
    OK(huddle_schema_new, words, &schema);
    OK(huddle_roster_builder_new, schema, &cast);
    GIVES(0, huddle_roster_builder_add_agent, cast, "rock", 0, HUDDLE_SIDE_PARTY, HUDDLE_CONTROLLER_STRATEGY);
    OK(huddle_roster_new, cast, &stranger);
    OK(huddle_frame_new, stranger, &frame);
    FAILS(MISMATCH, "the frame", huddle_pilot_decide, pilot, frame, orders, AGENTS);
    OK(huddle_schema_builder_free, words);
    OK(huddle_schema_free, schema);
    OK(huddle_roster_builder_free, cast);
    OK(huddle_roster_free, stranger);
    OK(huddle_frame_free, frame);
}

static void test_struct_sizes(void) {
    HuddleLearnerOptions options = {.size = sizeof(void*)};
    FAILS(INVALID, "`size`", huddle_learner_options_init, HUDDLE_PRESET_DEFAULT, HEALTH, &options);
    options.size = sizeof options;
    OK(huddle_huddle_options, huddle, &options);
    options.size += 8;
    FAILS(INVALID, "`size`", huddle_huddle_set_options, huddle, &options);
    options.size = 0;
    FAILS(INVALID, "`size`", huddle_huddle_set_options, huddle, &options);
}

static HuddleStatus meddle(void* camp, HuddleFrame* frame, HuddleError* why) {
    HuddleHuddleInfo info;
    (void)camp;
    FAILS(BUSY, "`huddle` is busy", huddle_huddle_info, huddle, &info);
    FAILS(BUSY, "`huddle` is busy", huddle_huddle_free, huddle);
    FAILS(BUSY, "lent", huddle_frame_free, frame);
    snprintf(why->message, sizeof why->message, "the camp is on fire");
    return 42;
}

static HuddleStatus forget_to_reset(void* user, uint64_t seed, const uint8_t* known, uint32_t agents,
                                    HuddleError* why) {
    Camp* camp = user;
    const float health = camp->health[FANG];
    (void)known, (void)agents, (void)why;
    camp_reset(camp, seed);
    camp->health[FANG] = health;
    return HUDDLE_OK;
}

static void test_callbacks(void) {
    Camp camp;
    HuddleSimulation simulation = camp_simulation(&camp);
    HuddleCheckOptions options = {.size = sizeof options};
    HuddleHostFault fault;
    HuddleReport* report = NULL;
    OK(huddle_check_options_init, &options);
    SAYS("", huddle_check_host, roster, &simulation, &options, &fault);
    EXPECT(fault.kind == HUDDLE_HOST_FAULT_NONE);
    camp_reset(&camp, 0);
    simulation.reset = forget_to_reset;
    SAYS("fang", huddle_check_host, roster, &simulation, &options, &fault);
    EXPECT(fault.kind == HUDDLE_HOST_FAULT_INCOMPLETE_RESET && fault.agent == FANG);

    simulation.observe = meddle;
    FAILS(HOST, "`observe` callback failed with status 42: the camp is on fire", huddle_huddle_learn, huddle,
          &simulation, &report);
    simulation.step = NULL;
    FAILS(NULL, "`step` callback", huddle_huddle_learn, huddle, &simulation, &report);
    EXPECT(report == NULL);
}

int main(void) {
    roster = camp_roster();
    huddle = camp_huddle(roster);
    HuddleStrategy* hints = camp_hints(roster);
    HuddlePilot* pilot;
    HuddleFrame* frame;
    const HuddleAllocator hollow = {sizeof hollow, NULL, NULL, NULL};
    OK(huddle_pilot_new, hints, &pilot);
    OK(huddle_frame_new, roster, &frame);
    test_arguments(pilot, frame);
    test_a_nan_is_named(pilot, frame);
    test_another_schema(pilot);
    test_struct_sizes();
    test_callbacks();
    FAILS(NULL, "allocate", huddle_allocator_set, &hollow);
    OK(huddle_roster_free, roster);
    OK(huddle_strategy_free, hints);
    OK(huddle_huddle_free, huddle);
    OK(huddle_pilot_free, pilot);
    OK(huddle_frame_free, frame);
    return EXIT_SUCCESS;
}
