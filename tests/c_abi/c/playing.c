// Pilots, recordings, views and models.

#include "camp.h"

static uint32_t target_of(HuddlePilot* pilot, const HuddleFrame* frame, uint32_t agent) {
    HuddleOrder orders[AGENTS];
    OK(huddle_pilot_decide, pilot, frame, orders, AGENTS);
    return orders[agent].action == HUDDLE_NONE ? HUDDLE_NONE : orders[agent].target;
}

static void test_legality(HuddlePilot* pilot, HuddleFrame* frame) {
    EXPECT(target_of(pilot, frame, ANN) == FANG);
    OK(huddle_frame_set_legal, frame, ANN, SHOOT, 0);
    EXPECT(target_of(pilot, frame, ANN) == HUDDLE_NONE);
    OK(huddle_frame_set_legal_mask, frame, ANN, 1 << SHOOT);
    EXPECT(target_of(pilot, frame, ANN) == FANG);
    OK(huddle_pilot_set_override, pilot, ANN, 1);
    EXPECT(target_of(pilot, frame, ANN) == HUDDLE_NONE);
    OK(huddle_pilot_set_override, pilot, ANN, 0);
    OK(huddle_frame_block, frame, ANN, FANG);
    EXPECT(target_of(pilot, frame, ANN) == GREY);
    OK(huddle_frame_block, frame, ANN, GREY);
    EXPECT(target_of(pilot, frame, ANN) == HUDDLE_NONE);
}

static void test_explaining(HuddlePilot* pilot, const HuddleStrategy* hints, const HuddleFrame* frame) {
    const HuddleReading wounded = {{.kind = HUDDLE_MEASURE_FEATURE, .feature = HEALTH}, {90}};
    const HuddleSap rest = {.owner = {HUDDLE_OWNER_AGENT, BOB}, .action = {.kind = HUDDLE_NONE}};
    HuddleStrategy* strategy;
    HuddleDecision* decision;
    HuddleMatch fired, second;
    HuddleShare shares[32];
    uint32_t count;
    OK(huddle_strategy_clone, hints, &strategy);
    OK(huddle_strategy_push, strategy, &rest, &wounded, 1, NULL);
    OK(huddle_pilot_set_strategy, pilot, strategy);
    OK(huddle_strategy_free, strategy);
    OK(huddle_pilot_strategy, pilot, &strategy);
    GIVES(0, huddle_strategy_equals, strategy, hints);
    OK(huddle_pilot_explain, pilot, frame, BOB, &decision);
    OK(huddle_decision_match, decision, HUDDLE_PLACE_FIRED, &fired);
    OK(huddle_decision_match, decision, HUDDLE_PLACE_RUNNER_UP, &second);
    EXPECT(fired.sap == 1 && second.sap == 0 && second.order.action == SHOOT && fired.distance < second.distance);
    GIVES(1, huddle_decision_shares, decision, HUDDLE_PLACE_FIRED, shares, 32);
    EXPECT(shares[0].measure.feature == HEALTH && shares[0].distance > 0);
    OK(huddle_decision_situation, decision, NULL, 0, &count);
    EXPECT(count > 1);
    OK(huddle_decision_free, decision);
    OK(huddle_strategy_free, strategy);
}

static void test_replay(const HuddleStrategy* hints, const HuddleTrace* trace, HuddleFrame* frame) {
    HuddlePilot *pilot, *copy;
    uint32_t fires;
    uint64_t bytes;
    OK(huddle_pilot_new, hints, &pilot);
    OK(huddle_pilot_replay, pilot, trace, 2, frame);
    OK(huddle_pilot_clone, pilot, &copy);
    OK(huddle_pilot_reset, pilot);
    GIVES(HUDDLE_NONE, huddle_pilot_target, pilot, ANN);
    GIVES(FANG, huddle_pilot_target, copy, ANN);
    GIVES(1, huddle_pilot_fires, copy, &fires, 1);
    EXPECT(fires == 2 * 3);
    OK(huddle_pilot_memory, pilot, &bytes);
    EXPECT(bytes > 0);
    OK(huddle_pilot_free, pilot);
    OK(huddle_pilot_free, copy);
}

static void test_deciding_many(const HuddleRoster* roster, const HuddleStrategy* hints) {
    HuddlePilot* pilots[2];
    HuddleRosterInfo info;
    HuddleOrder orders[2][AGENTS];
    const float values[2 * MOST_VALUES] = {0};
    const HuddleAgentStatus ready = HUDDLE_AGENT_READY, dead = HUDDLE_AGENT_DEAD;
    const HuddleAgentStatus status[] = {ready, ready, ready, dead, ready, ready, dead, ready};
    OK(huddle_roster_info, roster, &info);
    const HuddleFrames flat = {sizeof flat, 2, AGENTS, info.value_count, values, status, NULL, NULL, NULL, NULL, NULL};
    for (int fight = 0; fight < 2; fight++) OK(huddle_pilot_new, hints, &pilots[fight]);
    OK(huddle_pilot_decide_many, pilots, 2, &flat, orders[0], 2 * AGENTS);
    EXPECT(orders[0][BOB].target == FANG && orders[1][BOB].target == GREY);
    for (int fight = 0; fight < 2; fight++) OK(huddle_pilot_free, pilots[fight]);
}

static void test_recorder(const HuddleRoster* roster, const HuddleFrame* frame) {
    HuddleRecorder* recorder;
    HuddleRecordingInfo info;
    OK(huddle_recorder_new, roster, 1, &recorder);
    OK(huddle_recorder_record, recorder, frame);
    FAILS(LIMIT, "full", huddle_recorder_record, recorder, frame);
    OK(huddle_recorder_info, recorder, &info);
    EXPECT(info.frame_count == 1 && info.memory > 0);
    OK(huddle_recorder_free, recorder);
}

static HuddleView* test_view(const HuddleTrace* trace) {
    const HuddleFact grey = {HUDDLE_FACT_AGENT, GREY, 0}, wet = {HUDDLE_FACT_VALUE, 1, WEATHER};
    const HuddleSighting first = {0, 0, FANG};
    HuddleRoster* roster;
    HuddleView *view, *blank, *carried;
    HuddleViewInfo info;
    HuddleTrace* kept;
    OK(huddle_trace_roster, trace, &roster);
    OK(huddle_view_new, roster, 4, &view);
    OK(huddle_view_clone, view, &blank);
    OK(huddle_view_add, view, trace);
    OK(huddle_view_prefer, view, &first);
    GIVES(0, huddle_view_knows, blank, &grey);
    GIVES(1, huddle_view_knows, view, &grey);
    GIVES(0, huddle_view_knows, view, &wet);
    OK(huddle_view_reveal, view, &wet);
    GIVES(1, huddle_view_knows, view, &wet);
    OK(huddle_view_carry_over, view, roster, &carried);
    OK(huddle_view_info, carried, &info);
    EXPECT(info.trace_count == 1);
    OK(huddle_view_trace, carried, 0, &kept);
    GIVES(1, huddle_trace_equals, kept, trace);
    OK(huddle_roster_free, roster);
    OK(huddle_view_free, blank);
    OK(huddle_view_free, carried);
    OK(huddle_trace_free, kept);
    return view;
}

static void test_model(const HuddleView* view, const HuddleTrace* trace, HuddlePilot* pilot, HuddleFrame* frame) {
    HuddleModel* model;
    HuddleModelInfo info;
    HuddleRecordingInfo recording;
    HuddleComparison* comparison;
    HuddleOrder orders[AGENTS];
    uint64_t decisions;
    OK(huddle_model_new, view, 0, &model);
    OK(huddle_model_info, model, &info);
    OK(huddle_trace_info, trace, &recording);
    EXPECT(info.observed_saps > recording.frame_count / 2);
    GIVES(0, huddle_model_conflicts, model, NULL, 0);
    GIVES(0, huddle_model_conflicts_in, model, view, NULL, 0);
    OK(huddle_model_compare, model, trace, &comparison);
    OK(huddle_comparison_decisions, comparison, &decisions);
    EXPECT(decisions > 0);
    GIVES(0, huddle_comparison_surprises, comparison, NULL, 0);
    OK(huddle_pilot_set_model, pilot, model);
    OK(huddle_model_free, model);
    OK(huddle_trace_read, trace, 0, frame);
    OK(huddle_pilot_decide, pilot, frame, orders, AGENTS);
    EXPECT(orders[FANG].action == WALK);
    OK(huddle_comparison_free, comparison);
}

int main(void) {
    HuddleRoster* roster = camp_roster();
    HuddleStrategy* hints = camp_hints(roster);
    HuddleTrace* trace = camp_fight(hints, 1, NULL);
    HuddleView* view = test_view(trace);
    HuddleFrame* frame;
    HuddlePilot* pilot;
    OK(huddle_frame_new, roster, &frame);
    OK(huddle_pilot_new, hints, &pilot);
    OK(huddle_trace_read, trace, 0, frame);
    test_legality(pilot, frame);
    test_explaining(pilot, hints, frame);
    test_replay(hints, trace, frame);
    test_deciding_many(roster, hints);
    test_recorder(roster, frame);
    test_model(view, trace, pilot, frame);
    OK(huddle_roster_free, roster);
    OK(huddle_strategy_free, hints);
    OK(huddle_trace_free, trace);
    OK(huddle_view_free, view);
    OK(huddle_frame_free, frame);
    OK(huddle_pilot_free, pilot);
    return EXIT_SUCCESS;
}
