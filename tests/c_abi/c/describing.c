// Schemas, similarities, rosters, frames and strategies give back what they were given.

#include "camp.h"

static const HuddleMeasure my_health = {.kind = HUDDLE_MEASURE_FEATURE, .feature = HEALTH};

static void test_schema(const HuddleRoster* roster) {
    HuddleSchema* schema;
    HuddleSchemaInfo info;
    HuddleFeature feature;
    HuddleTargeting kind;
    uint32_t ids[3];
    OK(huddle_roster_schema, roster, &schema);
    OK(huddle_schema_info, schema, &info);
    EXPECT(info.class_count == 2 && info.feature_count == 3 && info.action_count == 3);
    EXPECT(info.position == PLACE && info.health == HEALTH);
    GIVES(HIT, huddle_schema_find, schema, HUDDLE_ITEM_ACTION, "hit");
    SAYS("wolf", huddle_schema_name, schema, HUDDLE_ITEM_CLASS, WOLF);
    SAYS("wet", huddle_schema_value_name, schema, WEATHER, 1);
    OK(huddle_schema_feature, schema, PLACE, &feature);
    EXPECT(feature.kind == HUDDLE_FEATURE_POSITION2 && feature.greatest[1] == 10 && !feature.of_world);
    OK(huddle_schema_action, schema, HIT, &kind);
    EXPECT(kind.kind == HUDDLE_TARGETING_AGENT && kind.range == 3);
    GIVES(2, huddle_schema_class_features, schema, WOLF, NULL, 0);
    GIVES(3, huddle_schema_class_actions, schema, SCOUT, ids, 3);
    EXPECT(ids[2] == SHOOT);
    OK(huddle_schema_free, schema);
}

static void test_roster(void) {
    HuddleSchema* schema = camp_schema();
    HuddleRosterBuilder* cast = camp_cast(schema);
    const HuddleOwner scouts = {HUDDLE_OWNER_CLASS, SCOUT};
    HuddleTerm term = {my_health, 2, 50};
    HuddleSimilarity* similarity;
    HuddleRoster* roster;
    HuddleSlot slot;
    OK(huddle_similarity_new, &term, 1, 0, &similarity);
    OK(huddle_roster_builder_set_similarity, cast, &scouts, similarity);
    OK(huddle_roster_builder_set_model_similarity, cast, NULL, similarity);
    OK(huddle_similarity_free, similarity);
    OK(huddle_roster_builder_share, cast, SCOUT);
    OK(huddle_roster_builder_set_coach_only, cast, WALK);
    OK(huddle_roster_new, cast, &roster);
    OK(huddle_roster_builder_free, cast);
    OK(huddle_schema_free, schema);

    GIVES(GREY, huddle_roster_find, roster, "grey");
    GIVES(HUDDLE_NONE, huddle_roster_find, roster, "eve");
    SAYS("bob", huddle_roster_name, roster, BOB);
    OK(huddle_roster_slot, roster, FANG, &slot);
    EXPECT(slot.class_id == WOLF && slot.side == HUDDLE_SIDE_ENEMY && slot.controller == HUDDLE_CONTROLLER_MODEL);
    GIVES(1, huddle_roster_is_coach_only, roster, WALK);
    GIVES(0, huddle_roster_is_coach_only, roster, HIT);
    OK(huddle_roster_similarity, roster, BOB, &similarity);
    memset(&term, 0, sizeof term);
    GIVES(1, huddle_similarity_terms, similarity, &term, 1);
    EXPECT(term.measure.feature == HEALTH && term.weight == 2 && term.span == 50);
    OK(huddle_roster_free, roster);
    OK(huddle_similarity_free, similarity);
}

static void test_frame(const HuddleRoster* roster) {
    HuddleFrame *frame, *copy;
    HuddleOrder order = {HIT, FANG, {0}};
    HuddleRosterInfo info;
    float health, values[MOST_VALUES] = {0};
    const HuddleAgentStatus status[AGENTS] = {HUDDLE_AGENT_BUSY, HUDDLE_AGENT_UNSEEN};
    uint32_t index;
    OK(huddle_roster_info, roster, &info);
    EXPECT(info.agent_count == AGENTS && info.value_count <= MOST_VALUES);
    OK(huddle_roster_value_index, roster, ANN, HEALTH, &index);
    values[index] = 42;
    const HuddleFrames flat = {sizeof flat, 1, AGENTS, info.value_count, values, status, NULL, NULL, NULL, NULL, NULL};
    OK(huddle_frame_new, roster, &frame);
    OK(huddle_frame_fill, frame, &flat, 0);
    OK(huddle_frame_set_began, frame, ANN, &order);
    OK(huddle_frame_clone, frame, &copy);
    OK(huddle_frame_clear, frame);
    GIVES(HUDDLE_AGENT_ABSENT, huddle_frame_status, frame, ANN);
    GIVES(HUDDLE_AGENT_BUSY, huddle_frame_status, copy, ANN);
    OK(huddle_frame_value, copy, ANN, HEALTH, &health, 1);
    EXPECT(health == 42);
    OK(huddle_frame_value, copy, BOB, HEALTH, &health, 1);
    EXPECT(health == HUDDLE_UNSEEN);
    order.target = ANN;
    OK(huddle_frame_began, copy, ANN, &order);
    EXPECT(order.action == HIT && order.target == FANG);
    OK(huddle_frame_free, frame);
    OK(huddle_frame_free, copy);
}

static void test_editing(const HuddleRoster* roster) {
    HuddleStrategy *strategy = camp_hints(roster), *other;
    HuddleSap flee = {{HUDDLE_OWNER_AGENT, BOB}, {WALK, HUDDLE_AIM_POINT, {0}, {1, 2}}, HUDDLE_ORIGIN_PLAYER, 1, 0.25f};
    HuddleSap learned = camp_shoot();
    HuddleReading hurt = {my_health, {20}};
    HuddleStrategyInfo info;
    uint64_t hashes[2];
    uint32_t left[3];
    learned.origin = HUDDLE_ORIGIN_LEARNED;
    OK(huddle_strategy_insert, strategy, 0, &flee, &hurt, 1, "fuyez, h\xc3\xa9ros");
    OK(huddle_strategy_replace, strategy, 1, &learned, NULL, 0, NULL);
    OK(huddle_strategy_set_rule, strategy, HUDDLE_RULE_GUARDS);
    OK(huddle_strategy_info, strategy, &info);
    EXPECT(info.sap_count == 2 && info.rule == HUDDLE_RULE_GUARDS);
    memset(&flee, 0, sizeof flee);
    memset(&hurt, 0, sizeof hurt);
    OK(huddle_strategy_sap, strategy, 0, &flee);
    GIVES(1, huddle_strategy_situation, strategy, 0, &hurt, 1);
    EXPECT(flee.is_guard && flee.tolerance == 0.25f && flee.action.point[1] == 2 && hurt.value[0] == 20);
    SAYS("h\xc3\xa9ros", huddle_strategy_note, strategy, 0);

    const HuddleOrder order = {HIT, GREY, {0}};
    SAYS("my health", huddle_roster_describe_sap, roster, &flee, &hurt, 1);
    SAYS("20", huddle_roster_describe_situation, roster, &hurt, 1);
    SAYS("the nearest enemy", huddle_roster_describe_action, roster, &learned.action);
    SAYS("grey", huddle_roster_describe_order, roster, &order);
    SAYS("my health", huddle_roster_describe_measure, roster, &my_health);
    SAYS("bob", huddle_roster_describe_owner, roster, &flee.owner);

    GIVES(0, huddle_strategy_carry_over, strategy, roster, &other, left, 3);
    GIVES(1, huddle_strategy_equals, strategy, other);
    OK(huddle_strategy_free, other);
    OK(huddle_strategy_hints, strategy, &other);
    GIVES(0, huddle_strategy_equals, strategy, other);
    OK(huddle_strategy_remove, strategy, 1);
    OK(huddle_strategy_hash, strategy, &hashes[0]);
    OK(huddle_strategy_hash, other, &hashes[1]);
    EXPECT(hashes[0] == hashes[1]);
    OK(huddle_strategy_free, other);
    OK(huddle_strategy_free, strategy);
}

static void test_goal(const HuddleRoster* roster) {
    HuddleCondition hurt = {HUDDLE_CONDITION_BETWEEN, HUDDLE_WHO_AGENT, FANG, HEALTH, 0, 50, {0}, 0};
    HuddleGoal* goal;
    HuddleFrame* frame;
    Camp camp;
    OK(huddle_goal_new, &hurt, 1, &goal);
    hurt.greatest = 0;
    GIVES(1, huddle_goal_conditions, goal, &hurt, 1);
    EXPECT(hurt.greatest == 50);
    OK(huddle_frame_new, roster, &frame);
    camp_reset(&camp, 0);
    for (int is_hurt = 0; is_hurt < 2; is_hurt++) {
        camp.health[FANG] = is_hurt ? 50 : 51;
        camp_observe(&camp, frame);
        GIVES(is_hurt, huddle_goal_is_met, goal, frame);
    }
    OK(huddle_frame_free, frame);
    OK(huddle_goal_free, goal);
}

int main(void) {
    EXPECT(huddle_abi_version() == HUDDLE_ABI_VERSION && strchr(huddle_version(), '.'));
    HuddleRoster* roster = camp_roster();
    test_schema(roster);
    test_roster();
    test_frame(roster);
    test_editing(roster);
    test_goal(roster);
    OK(huddle_roster_free, roster);
    return EXIT_SUCCESS;
}
