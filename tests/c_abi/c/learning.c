// Every way to drive the learner gives one strategy.

#include <pthread.h>

#include "camp.h"

enum { LANES = 3 };

static HuddleRoster* roster;
static HuddleHuddle* huddle;

// Frees the learner.
static uint64_t result_of(HuddleLearner* learner) {
    HuddleStrategy* best;
    HuddleProgress progress;
    uint64_t hash;
    OK(huddle_learner_progress, learner, &progress);
    EXPECT(progress.stage == HUDDLE_STAGE_DONE && progress.fraction == 1);
    OK(huddle_learner_best, learner, &best);
    OK(huddle_learner_free, learner);
    OK(huddle_strategy_hash, best, &hash);
    OK(huddle_strategy_free, best);
    return hash ^ progress.steps;
}

static HuddleLearner* new_learner(void) {
    HuddleLearner* learner;
    OK(huddle_huddle_learner, huddle, NULL, &learner);
    return learner;
}

static HuddleLearner* learner_from_parts(const HuddleLearnerOptions* options) {
    HuddleStrategy* hints;
    HuddleView* view;
    HuddleGoal* goal;
    HuddleLearner* learner;
    OK(huddle_huddle_hints, huddle, &hints);
    OK(huddle_huddle_view, huddle, &view);
    OK(huddle_huddle_goal, huddle, &goal);
    OK(huddle_learner_new, hints, view, goal, options, NULL, NULL, &learner);
    OK(huddle_huddle_set_view, huddle, view);
    OK(huddle_huddle_set_goal, huddle, goal);
    OK(huddle_strategy_free, hints);
    OK(huddle_view_free, view);
    OK(huddle_goal_free, goal);
    return learner;
}

static uint64_t by_callbacks(void) {
    Camp camp;
    const HuddleSimulation simulation = camp_simulation(&camp);
    const HuddleFact fang = {HUDDLE_FACT_AGENT, FANG, 0};
    HuddleReport* report;
    uint64_t bytes;
    HuddleLearner* learner = new_learner();
    GIVES(1, huddle_learner_knows, learner, &fang);
    GIVES(0, huddle_learner_keep_searching, learner);
    OK(huddle_learner_memory, learner, &bytes);
    EXPECT(bytes > 0);
    OK(huddle_learner_run, learner, &simulation, &report);
    OK(huddle_report_free, report);
    return result_of(learner);
}

static void carry_out(Camp* camp, HuddleRequest request, uint64_t seed, const HuddleOrder* orders) {
    if (request == HUDDLE_REQUEST_RESET) camp_reset(camp, seed);
    if (request == HUDDLE_REQUEST_STEP) camp_step(camp, orders);
}

static uint64_t by_requests(void) {
    HuddleLearner* learner = new_learner();
    HuddleLane* lane;
    HuddleFrame* frame;
    HuddleOrder orders[AGENTS];
    Camp camp;
    uint64_t seed, bytes;
    OK(huddle_lane_new, learner, &lane);
    OK(huddle_frame_new, roster, &frame);
    for (HuddleRequest request, answers = 0;;) {
        OK(huddle_lane_request, lane, &request, &seed, orders, AGENTS);
        if (request == HUDDLE_REQUEST_DONE) break;
        if (request == HUDDLE_REQUEST_WAIT) continue;
        carry_out(&camp, request, seed, orders);
        OK(huddle_frame_clear, frame);
        camp_observe(&camp, frame);
        OK(huddle_lane_submit, lane, frame);
        if (++answers % 1000 == 0) OK(huddle_lane_abandon, lane);
    }
    OK(huddle_lane_memory, lane, &bytes);
    EXPECT(bytes > 0);
    const uint64_t result = result_of(learner);
    OK(huddle_lane_free, lane);
    OK(huddle_frame_free, frame);
    return result;
}

static void write_row(const Camp* camp, float* values, HuddleAgentStatus* status, HuddleOrder* began) {
    for (uint32_t who = 0, index; who < AGENTS; who++) {
        OK(huddle_roster_value_index, roster, who, PLACE, &index);
        memcpy(&values[index], camp->place[who], sizeof camp->place[who]);
        OK(huddle_roster_value_index, roster, who, HEALTH, &index);
        values[index] = camp->health[who];
        status[who] = camp->health[who] > 0 ? HUDDLE_AGENT_READY : HUDDLE_AGENT_DEAD;
        began[who] = camp->began[who];
    }
}

static uint64_t by_batch(void) {
    HuddleLearner* learner = new_learner();
    HuddleBatch* batch;
    HuddleRosterInfo info;
    Camp camps[LANES];
    HuddleRequest requests[LANES];
    uint64_t seeds[LANES], bytes;
    HuddleOrder orders[LANES][AGENTS], began[LANES][AGENTS];
    HuddleAgentStatus status[LANES][AGENTS];
    float values[LANES * MOST_VALUES] = {0};
    OK(huddle_roster_info, roster, &info);
    OK(huddle_batch_new, learner, LANES, &batch);
    const HuddleFrames flat = {sizeof flat, LANES, AGENTS, info.value_count, values, status[0], NULL, began[0],
                               0,           0,     0};
    for (int round = 1;; round++) {
        OK(huddle_batch_request, batch, UINT64_MAX, requests, seeds, LANES, orders[0], LANES * AGENTS);
        if (requests[0] == HUDDLE_REQUEST_DONE) break;
        for (uint32_t lane = 0; lane < LANES; lane++) {
            if (requests[lane] != HUDDLE_REQUEST_RESET && requests[lane] != HUDDLE_REQUEST_STEP) continue;
            carry_out(&camps[lane], requests[lane], seeds[lane], orders[lane]);
            write_row(&camps[lane], &values[(size_t)lane * info.value_count], status[lane], began[lane]);
        }
        OK(huddle_batch_submit, batch, &flat);
        if (round % 1000 == 0) OK(huddle_batch_abandon, batch);
    }
    OK(huddle_batch_memory, batch, &bytes);
    EXPECT(bytes > 0);
    OK(huddle_batch_free, batch);
    return result_of(learner);
}

static void* serve(void* learner) {
    Camp camp;
    const HuddleSimulation simulation = camp_simulation(&camp);
    HuddleLane* lane;
    OK(huddle_lane_new, learner, &lane);
    for (uint32_t done = 0; !done; sched_yield()) OK(huddle_lane_run, lane, &simulation, 100, &done);
    OK(huddle_lane_free, lane);
    return NULL;
}

static uint64_t by_threads(void) {
    HuddleLearner* learner = new_learner();
    pthread_t threads[LANES];
    for (int lane = 0; lane < LANES; lane++) EXPECT(pthread_create(&threads[lane], NULL, serve, learner) == 0);
    for (int lane = 0; lane < LANES; lane++) EXPECT(pthread_join(threads[lane], NULL) == 0);
    return result_of(learner);
}

static uint64_t with_a_save_between(void) {
    Camp camp;
    const HuddleSimulation simulation = camp_simulation(&camp);
    HuddleLearner* learner = new_learner();
    HuddleLane* lane;
    HuddleBuffer save;
    OK(huddle_lane_new, learner, &lane);
    GIVES(0, huddle_lane_run, lane, &simulation, 5000);
    OK(huddle_learner_to_bytes, learner, &save);
    OK(huddle_learner_free, learner);
    OK(huddle_lane_free, lane);
    OK(huddle_learner_from_bytes, roster, (const uint8_t*)save.data, save.length, &learner);
    OK(huddle_buffer_free, &save);
    serve(learner);
    return result_of(learner);
}

static HuddleStatus observe_an_end(void* camp, HuddleFrame* frame, HuddleError* why) {
    camp_observe(camp, frame);
    OK(huddle_frame_set_fitness, frame, 3);
    return huddle_frame_set_over(frame, why);
}

static HuddleStatus double_fitness(void* camp, float* fitness, HuddleError* why) {
    (void)camp, (void)why;
    *fitness *= 2;
    return HUDDLE_OK;
}

static void test_host_fitness(void) {
    Camp camp;
    HuddleSimulation simulation = camp_simulation(&camp);
    HuddleLearnerOptions options = {.size = sizeof options};
    HuddleReport* report;
    HuddleShortfall shortfall;
    HuddleProgress progress;
    simulation.observe = observe_an_end;
    simulation.fitness = double_fitness;
    OK(huddle_huddle_options, huddle, &options);
    options.fitness = HUDDLE_FITNESS_HOST;
    HuddleLearner* learner = learner_from_parts(&options);
    OK(huddle_learner_run, learner, &simulation, &report);
    OK(huddle_learner_progress, learner, &progress);
    OK(huddle_report_shortfall, report, &shortfall);
    EXPECT(progress.best_fitness == 6 && progress.steps == 0 && shortfall.ending == HUDDLE_ENDING_OVER);
    OK(huddle_report_free, report);
    OK(huddle_learner_free, learner);
}

static int scouts_dead_at_the_end(const HuddleReport* report) {
    HuddleTrace* preview;
    HuddleRecordingInfo info;
    HuddleFrame* last;
    HuddleAgentStatus ann, bob;
    OK(huddle_report_preview, report, &preview);
    OK(huddle_trace_info, preview, &info);
    OK(huddle_frame_new, roster, &last);
    OK(huddle_trace_read, preview, info.frame_count - 1, last);
    OK(huddle_frame_status, last, ANN, &ann);
    OK(huddle_frame_status, last, BOB, &bob);
    OK(huddle_frame_free, last);
    OK(huddle_trace_free, preview);
    return (ann == HUDDLE_AGENT_DEAD) + (bob == HUDDLE_AGENT_DEAD);
}

static void test_a_failure_is_explained(void) {
    HuddleLearner* learner = new_learner();
    HuddleReport* report;
    HuddleShortfall shortfall;
    HuddleUnmet unmet[AGENTS];
    uint32_t count;
    OK(huddle_learner_wrap_up, learner);
    serve(learner);
    OK(huddle_learner_report, learner, &report);
    OK(huddle_learner_free, learner);
    OK(huddle_report_shortfall, report, &shortfall);
    const int dead = scouts_dead_at_the_end(report);
    EXPECT(dead > 0 && shortfall.ending == (dead == 2 ? HUDDLE_ENDING_PARTY_LOST : HUDDLE_ENDING_FALLEN));
    EXPECT(shortfall.agent == shortfall.broken.agent);
    OK(huddle_report_unmet, report, unmet, AGENTS, &count);
    EXPECT(unmet[count - 1].condition == 1);
    OK(huddle_report_hint_situation, report, NULL, 0, &count);
    EXPECT(count > 0);
    HuddleForecast forecast;
    OK(huddle_report_forecast, report, &forecast);
    EXPECT(forecast.verdict == HUDDLE_VERDICT_UNLIKELY && forecast.win_rate <= forecast.high && forecast.high < 0.5f);
    SAYS("Add a hint", huddle_report_advice, report);
    OK(huddle_huddle_keep, huddle, report);
    OK(huddle_report_free, report);
}

static void test_history(void) {
    Camp camp;
    const HuddleSimulation simulation = camp_simulation(&camp);
    HuddleReport* report;
    HuddleStrategy *learned, *kept;
    HuddleModel* model;
    HuddleSapReport saps[32];
    HuddleStrategyInfo size;
    HuddleAttempt attempts[3];
    HuddleHuddleInfo info;
    HuddleHuddle* copy;
    uint32_t won;
    OK(huddle_huddle_learn, huddle, &simulation, &report);
    OK(huddle_report_strategy, report, &learned);
    OK(huddle_report_model, report, &model);
    OK(huddle_strategy_info, learned, &size);
    GIVES(size.sap_count, huddle_report_saps, report, saps, 32);
    EXPECT(saps[size.sap_count - 1].fires > 0);
    OK(huddle_trace_free, camp_fight(learned, 9, &won));
    EXPECT(won);
    HuddleForecast forecast;
    OK(huddle_report_forecast, report, &forecast);
    EXPECT(forecast.verdict != HUDDLE_VERDICT_UNLIKELY && !forecast.is_hints_alone);
    EXPECT(forecast.low < forecast.win_rate && forecast.win_rate <= forecast.high);

    OK(huddle_huddle_adopt, huddle, learned);
    OK(huddle_huddle_start_from, huddle, 1);
    OK(huddle_huddle_clone, huddle, &copy);
    OK(huddle_huddle_info, copy, &info);
    EXPECT(info.attempt_count == 3 && info.starts_from == 1);
    GIVES(3, huddle_huddle_history, copy, attempts, 3);
    EXPECT(!attempts[0].solved && attempts[1].solved);
    OK(huddle_huddle_strategy, copy, 1, &kept);
    GIVES(1, huddle_strategy_equals, kept, learned);
    OK(huddle_strategy_free, kept);
    OK(huddle_huddle_backtrack, copy, 0, &kept);
    OK(huddle_huddle_info, copy, &info);
    EXPECT(info.starts_from == 0);
    OK(huddle_strategy_free, kept);
    OK(huddle_huddle_free, copy);
    OK(huddle_report_free, report);
    OK(huddle_model_free, model);
    OK(huddle_strategy_free, learned);
}

int main(void) {
    roster = camp_roster();
    huddle = camp_huddle(roster);
    const uint64_t result = by_callbacks();
    EXPECT(by_requests() == result);
    EXPECT(by_batch() == result);
    EXPECT(by_threads() == result);
    EXPECT(with_a_save_between() == result);
    test_host_fitness();
    test_a_failure_is_explained();
    test_history();
    OK(huddle_roster_free, roster);
    OK(huddle_huddle_free, huddle);
    return EXIT_SUCCESS;
}
