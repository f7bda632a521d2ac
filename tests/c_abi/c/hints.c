// Hints as JSON: an editor's whole cycle, the check of hints, explanations, and the declarations that hints go by.

#include <math.h>

#include "camp.h"

static const char* const FLEE =
    "{ \"agent\": \"ann\", \"do\": \"walk\", \"away\": \"fang\", \"for\": 2,"
    " \"if\": { \"me\": { \"health\": { \"at_most\": 30 } } } }";
static const char* const SHOOT_THE_PACK =
    "{ \"class\": \"scout\", \"do\": \"shoot\", \"on\": \"nearest enemy\","
    " \"when\": { \"any enemy\": { \"count\": 2 }, \"me\": { \"health\": 90 } } }";

static void expect_equal(const HuddleStrategy* strategy, const HuddleStrategy* other) {
    GIVES(1, huddle_strategy_equals, strategy, other);
}

static HuddleStrategy* draw_hints(const HuddleRoster* roster) {
    HuddleStrategy* hints;
    OK(huddle_strategy_new, roster, &hints);
    OK(huddle_strategy_insert_json, hints, HUDDLE_NONE, SHOOT_THE_PACK);
    OK(huddle_strategy_insert_json, hints, 0, FLEE);
    return hints;
}

static void test_editing(const HuddleRoster* roster) {
    HuddleStrategy* hints = draw_hints(roster);
    HuddleStrategy* copy;
    const HuddleSap shoot = camp_shoot();
    OK(huddle_strategy_push, hints, &shoot, NULL, 0, "[\"é\"]\n    SAP 1: ");
    SAYS("if my health is 30 or less", huddle_strategy_describe_sap, hints, 0);

    OK(huddle_strategy_new, roster, &copy);
    for (uint32_t index = 0; index < 3; index++) {
        HuddleBuffer json;
        OK(huddle_strategy_sap_json, hints, index, &json);
        OK(huddle_strategy_insert_json, copy, index, json.data);
        OK(huddle_buffer_free, &json);
    }
    expect_equal(hints, copy);

    FAILS(FORMAT, "line 1 column 3", huddle_strategy_replace_json, copy, 0, "{ ]");
    FAILS(FORMAT, "trailing", huddle_strategy_insert_json, copy, 0, "{ \"agent\": \"ann\", \"do\": null }, {}");
    FAILS(FORMAT, "empty", huddle_strategy_insert_json, copy, 0, "");
    FAILS(MISSING, "'fly'", huddle_strategy_replace_json, copy, 1, "{ \"agent\": \"ann\", \"do\": \"fly\" }");
    EXPECT(!strstr(error.message, "SAP 1"));
    FAILS(INVALID, "4", huddle_strategy_insert_json, copy, 4, FLEE);
    FAILS(INVALID, "3", huddle_strategy_replace_json, copy, 3, FLEE);
    expect_equal(hints, copy);

    OK(huddle_strategy_replace_json, copy, 2,
       "{ \"agent\": \"bob\", \"do\": \"walk\", \"to\": { \"middle_of\": \"any ally\" } }");
    SAYS("middle", huddle_strategy_describe_sap, copy, 2);
    HuddleSap gather;
    OK(huddle_strategy_sap, copy, 2, &gather);
    EXPECT(gather.owner.id == BOB && gather.action.kind == WALK && gather.action.aim == HUDDLE_AIM_MIDDLE);
    OK(huddle_strategy_free, copy);
    OK(huddle_strategy_free, hints);
}

static HuddleStrategy* draw_hints_beyond_structs(const HuddleRoster* roster) {
    HuddleStrategy* hints;
    OK(huddle_strategy_new, roster, &hints);
    OK(huddle_strategy_insert_json, hints, 0,
       "{ \"agent\": \"ann\", \"do\": \"walk\", \"away\": \"fang\", \"only\": 1,"
       " \"if\": { \"me\": { \"health\": 30 } } }");
    OK(huddle_strategy_insert_json, hints, 1,
       "{ \"class\": \"scout\", \"do\": \"shoot\", \"on\": \"nearest enemy\","
       " \"when\": { \"fang\": { \"distance to [3, 4]\": 2 }, \"me\": { \"health\": 90 } } }");
    return hints;
}

// An editor that knows only the structs can list every SAP, and loses nothing of one in silence.
static void test_walking_by_structs(const HuddleRoster* roster) {
    HuddleStrategy* hints = draw_hints_beyond_structs(roster);
    HuddleStrategy* untouched = draw_hints_beyond_structs(roster);
    HuddleSap sap;
    HuddleReading facts[2];
    uint32_t count;
    for (uint32_t index = 0; index < 2; index++) {
        OK(huddle_strategy_sap, hints, index, &sap);
        OK(huddle_strategy_situation, hints, index, facts, 2, &count);
        EXPECT(sap.action.aim == HUDDLE_AIM_OTHER);
        SAYS(index ? "shoot ?" : "walk ?", huddle_roster_describe_sap, roster, &sap, facts, count);
        FAILS(INVALID, "huddle_strategy_sap_json", huddle_strategy_push, hints, &sap, facts, count, NULL);
        OK(huddle_strategy_replace, hints, index, &sap, facts, count, NULL);
    }
    expect_equal(hints, untouched);
    EXPECT(count == 2 && facts[0].measure.kind == HUDDLE_MEASURE_OTHER && facts[1].measure.feature == HEALTH);
    SAYS("my health is 90, ?", huddle_roster_describe_situation, roster, facts, count);
    SAYS("?", huddle_roster_describe_measure, roster, &facts[0].measure);
    SAYS("shoot ?", huddle_roster_describe_action, roster, &sap.action);

    facts[0].value[0] = 1;
    OK(huddle_strategy_replace, hints, 1, &sap, facts, count, "the last one");
    SAYS("4]\": 1", huddle_strategy_sap_json, hints, 1);
    SAYS("the last one", huddle_strategy_sap_json, hints, 1);

    const HuddleSap shoot = camp_shoot();
    OK(huddle_strategy_replace, hints, 1, &shoot, NULL, 0, NULL);
    SAYS("shoot on the nearest enemy when nothing else fits", huddle_strategy_describe_sap, hints, 1);
    FAILS(INVALID, "HUDDLE_AIM_OTHER", huddle_strategy_replace, hints, 1, &sap, NULL, 0, NULL);
    OK(huddle_strategy_free, untouched);
    OK(huddle_strategy_free, hints);
}

// The first fault of a hint, which follows `earlier` unless that is NULL.
static HuddleHintFault fault_of(const HuddleRoster* roster, const HuddleView* view, const char* earlier,
                                const char* hint) {
    HuddleStrategy* hints;
    HuddleHintFault faults[4] = {{.kind = HUDDLE_NONE}};
    uint32_t count;
    OK(huddle_strategy_new, roster, &hints);
    if (earlier) OK(huddle_strategy_insert_json, hints, HUDDLE_NONE, earlier);
    OK(huddle_strategy_insert_json, hints, HUDDLE_NONE, hint);
    OK(huddle_strategy_check_hints, hints, view, faults, 4, &count);
    OK(huddle_strategy_free, hints);
    return faults[0];
}

static void test_checking(const HuddleRoster* roster) {
    const char* const friendly_fire = "{ \"agent\": \"ann\", \"do\": \"shoot\", \"on\": \"nearest ally\" }";
    const char* const no_target = "{ \"agent\": \"ann\", \"do\": \"walk\", \"toward\": \"nearest neutral\" }";
    const char* const idle = "{ \"agent\": \"ann\", \"do\": null }";
    HuddleView* nothing_seen;
    OK(huddle_view_new, roster, 1, &nothing_seen);
    EXPECT(fault_of(roster, NULL, NULL, FLEE).kind == HUDDLE_NONE);
    EXPECT(fault_of(roster, nothing_seen, NULL, FLEE).kind == HUDDLE_HINT_FAULT_NEVER_SEEN);
    EXPECT(fault_of(roster, NULL, NULL, friendly_fire).kind == HUDDLE_HINT_FAULT_WRONG_SIDE);
    EXPECT(fault_of(roster, NULL, NULL, no_target).kind == HUDDLE_HINT_FAULT_NEVER_FIRES);
    EXPECT(fault_of(roster, NULL, NULL, idle).kind == HUDDLE_HINT_FAULT_NO_ACTION);
    const HuddleHintFault repeated = fault_of(roster, NULL, FLEE, FLEE);
    EXPECT(repeated.sap == 1 && repeated.kind == HUDDLE_HINT_FAULT_SHADOWED);
    EXPECT(strcmp(repeated.message, "Hint 2 never gets its turn: hint 1 always wins.") == 0);
    OK(huddle_view_free, nothing_seen);
}

// What ann decides in the next frame, with this much health.
static HuddleDecision* decide_with(HuddlePilot* pilot, HuddleFrame* frame, float health) {
    Camp camp;
    HuddleOrder orders[AGENTS];
    HuddleDecision* decision;
    camp_reset(&camp, 1);
    camp.health[ANN] = health;
    camp.place[ANN][0] = 8;
    OK(huddle_frame_clear, frame);
    camp_observe(&camp, frame);
    OK(huddle_pilot_decide, pilot, frame, orders, AGENTS);
    OK(huddle_pilot_explain, pilot, frame, ANN, &decision);
    return decision;
}

static void test_explaining(const HuddleRoster* roster) {
    HuddleStrategy* hints = draw_hints(roster);
    HuddlePilot* pilot;
    HuddleFrame* frame;
    HuddlePassedOver passed_over[2];
    HuddleShare shares[4];
    uint32_t count;
    OK(huddle_pilot_new, hints, &pilot);
    OK(huddle_frame_new, roster, &frame);

    HuddleDecision* healthy = decide_with(pilot, frame, 80);
    GIVES(HUDDLE_REASON_NEAREST, huddle_decision_reason, healthy, HUDDLE_PLACE_FIRED);
    GIVES(HUDDLE_NONE, huddle_decision_reason, healthy, HUDDLE_PLACE_RUNNER_UP);
    OK(huddle_decision_passed_over, healthy, passed_over, 2, &count);
    EXPECT(count == 1 && passed_over[0].sap == 0 && strstr(passed_over[0].why, "and my health is 80"));
    OK(huddle_decision_shares, healthy, HUDDLE_PLACE_FIRED, shares, 4, &count);
    EXPECT(count == 2 && shares[0].measure.feature == HEALTH && shares[1].measure.kind == HUDDLE_MEASURE_COUNT);

    HuddleDecision* hurt = decide_with(pilot, frame, 30);
    GIVES(HUDDLE_REASON_ORDER, huddle_decision_reason, hurt, HUDDLE_PLACE_FIRED);
    GIVES(0, huddle_decision_passed_over, hurt, NULL, 0);
    HuddleDecision* healed = decide_with(pilot, frame, 80);
    GIVES(HUDDLE_REASON_COMMITMENT, huddle_decision_reason, healed, HUDDLE_PLACE_FIRED);

    OK(huddle_decision_free, healthy);
    OK(huddle_decision_free, hurt);
    OK(huddle_decision_free, healed);
    OK(huddle_frame_free, frame);
    OK(huddle_pilot_free, pilot);
    OK(huddle_strategy_free, hints);
}

static void test_declaring(const HuddleRoster* camp) {
    const HuddleFeature place = {.kind = HUDDLE_FEATURE_POSITION3, .greatest = {9, 9, 9}};
    const HuddleAmong groups[] = {HUDDLE_AMONG_NEUTRALS, HUDDLE_AMONG_FALLEN_ALLIES, HUDDLE_AMONG_FALLEN_ENEMIES};
    const char* const actions[] = {"take", "revive", "loot"};
    const uint32_t ids[] = {0, 1, 2};
    HuddleSchemaBuilder* builder;
    HuddleSchema* schema;
    HuddleSchemaSettings settings;
    OK(huddle_roster_schema, camp, &schema);
    OK(huddle_schema_settings, schema, &settings);
    EXPECT(settings.step_seconds == 0.1f && settings.up_axis == HUDDLE_NONE && settings.side_feature == HUDDLE_NONE);
    OK(huddle_schema_free, schema);

    OK(huddle_schema_builder_new, &builder);
    GIVES(0, huddle_schema_builder_add_feature, builder, "place", &place, NULL, 0);
    GIVES(1, huddle_schema_builder_add_side_feature, builder, "side");
    for (uint32_t action = 0; action < 3; action++) {
        const HuddleTargeting targeting = {HUDDLE_TARGETING_AGENT, groups[action], INFINITY};
        GIVES(action, huddle_schema_builder_add_action, builder, actions[action], &targeting);
    }
    GIVES(0, huddle_schema_builder_add_class, builder, "hero", ids, 2, ids, 3);
    OK(huddle_schema_builder_set_step_seconds, builder, 0);
    FAILS(INVALID, "a step lasts 0 seconds", huddle_schema_new, builder, &schema);
    OK(huddle_schema_builder_set_step_seconds, builder, 0.25f);
    OK(huddle_schema_builder_set_up_axis, builder, 3);
    FAILS(INVALID, "no axis 3", huddle_schema_new, builder, &schema);
    OK(huddle_schema_builder_set_up_axis, builder, 1);
    OK(huddle_schema_new, builder, &schema);
    OK(huddle_schema_settings, schema, &settings);
    EXPECT(settings.step_seconds == 0.25f && settings.up_axis == 1 && settings.side_feature == 1);
    SAYS("party", huddle_schema_value_name, schema, 1, HUDDLE_SIDE_PARTY);
    SAYS("enemy", huddle_schema_value_name, schema, 1, HUDDLE_SIDE_ENEMY);
    SAYS("neutral", huddle_schema_value_name, schema, 1, HUDDLE_SIDE_NEUTRAL);

    HuddleRosterBuilder* cast;
    HuddleRoster* roster;
    HuddleStrategy* hints;
    OK(huddle_roster_builder_new, schema, &cast);
    GIVES(0, huddle_roster_builder_add_agent, cast, "solo", 0, HUDDLE_SIDE_PARTY, HUDDLE_CONTROLLER_STRATEGY);
    OK(huddle_roster_new, cast, &roster);
    OK(huddle_strategy_new, roster, &hints);
    const char* const phrases[] = {"nearest neutral", "nearest fallen-ally", "nearest fallen-enemy"};
    for (uint32_t action = 0; action < 3; action++) {
        const HuddleSubject nearest = {.kind = HUDDLE_SUBJECT_NEAREST, .among = groups[action]};
        const HuddleSap sap = {.owner = {HUDDLE_OWNER_AGENT, 0}, .action = {action, HUDDLE_AIM_ON, nearest, {0}}};
        HuddleTargeting targeting;
        OK(huddle_schema_action, schema, action, &targeting);
        EXPECT(targeting.among == groups[action]);
        OK(huddle_strategy_push, hints, &sap, NULL, 0, NULL);
        SAYS(phrases[action], huddle_strategy_sap_json, hints, action);
    }

    HuddleView* view;
    uint32_t count;
    OK(huddle_view_new, camp, 1, &view);
    FAILS(MISMATCH, "the view", huddle_strategy_check_hints, hints, view, NULL, 0, &count);
    OK(huddle_view_free, view);
    OK(huddle_strategy_free, hints);
    OK(huddle_roster_free, roster);
    OK(huddle_roster_builder_free, cast);
    OK(huddle_schema_free, schema);
    OK(huddle_schema_builder_free, builder);
}

int main(void) {
    HuddleRoster* roster = camp_roster();
    test_editing(roster);
    test_walking_by_structs(roster);
    test_checking(roster);
    test_explaining(roster);
    test_declaring(roster);
    OK(huddle_roster_free, roster);
    return EXIT_SUCCESS;
}
