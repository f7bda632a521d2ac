// Each call that takes memory in proportion to its input, for the programs that keep memory from it.

#ifndef RESERVING_H
#define RESERVING_H

#include "camp.h"

// What the calls are given.
static HuddleSchemaBuilder* schema_builder;
static HuddleRosterBuilder* cast;
static HuddleRoster* roster;
static HuddleCondition* conditions;
static HuddleTerm* terms;
static HuddleGoal *victory, *long_goal;
static HuddleFrame* frame;
static HuddleLearnerOptions options;
static HuddleRecorder* recorder;
static HuddleTrace* trace;
static HuddleView* view;
static HuddleStrategy* strategy;
static HuddlePilot* pilot;
static HuddleHuddle *huddle, *demanding;
static HuddleModel* model;
static HuddleLearner *unstarted, *finished;
static HuddleReport* report;
static HuddleBuffer json, strategy_save, trace_save, view_save, pilot_save, huddle_save, learner_save;
static Camp camp;
static HuddleSimulation simulation;
static HuddleSap sap;
static uint32_t frame_count, count;

// Defines a call whose last output is a handle, which must be written on success alone.
#define MAKES(name, Type, free, function, ...)                            \
    static HuddleStatus name(void) {                                      \
        Type* made = NULL;                                                \
        const HuddleStatus status = function(__VA_ARGS__, &made, &error); \
        EXPECT((made != NULL) == (status == HUDDLE_OK));                  \
        OK(free, made);                                                   \
        return status;                                                    \
    }

#define SAVES(name, function, handle)                                \
    static HuddleStatus name(void) {                                 \
        HuddleBuffer made = {0};                                     \
        const HuddleStatus status = function(handle, &made, &error); \
        EXPECT((made.data != NULL) == (status == HUDDLE_OK));        \
        OK(huddle_buffer_free, &made);                               \
        return status;                                               \
    }

#define LOADS(name, Type, free, function, save)                                                                  \
    static HuddleStatus name(void) {                                                                             \
        Type* made = NULL;                                                                                       \
        HuddleBuffer dropped = {0};                                                                              \
        const HuddleStatus status =                                                                              \
            function(roster, (const void*)save.data, save.length, HUDDLE_MISSING_DROP, &made, &dropped, &error); \
        EXPECT((made != NULL) == (status == HUDDLE_OK) && (dropped.data != NULL) == (status == HUDDLE_OK));      \
        OK(free, made);                                                                                          \
        OK(huddle_buffer_free, &dropped);                                                                        \
        return status;                                                                                           \
    }

#define CHANGES(name, function, ...) \
    static HuddleStatus name(void) { return function(__VA_ARGS__, &error); }

#define CARRY_OVER(from, to, made, why) huddle_strategy_carry_over(from, to, made, NULL, 0, &count, why)

static const char DUEL[] =
    "{\"classes\": [{\"name\": \"boxer\"}], \"goal\": [{\"agent\": \"blue\", \"is\": \"dead\"}], \"agents\": ["
    "{\"name\": \"red\", \"class\": \"boxer\", \"side\": \"party\"},"
    "{\"name\": \"blue\", \"class\": \"boxer\", \"side\": \"enemy\"}]}";
static const char HINT[] = "{\"class\": \"scout\", \"do\": \"shoot\", \"on\": \"nearest enemy\"}";

static HuddleStatus load_duel(const char* text, HuddleRoster** made, HuddleError* why) {
    HuddleGoal* goal = NULL;
    const HuddleStatus status = huddle_game_description_from_json(text, strlen(text), made, &goal, why);
    EXPECT((goal != NULL) == (status == HUDDLE_OK));
    OK(huddle_goal_free, goal);
    return status;
}

static HuddleStatus check_camp(uint32_t steps, HuddleBuffer* words, HuddleError* why) {
    HuddleCheckOptions check = {.size = sizeof check};
    HuddleHostFault fault;
    OK(huddle_check_options_init, &check);
    check.fights = 1;
    check.max_steps = steps;
    return huddle_check_host(roster, &simulation, &check, &fault, words, why);
}

// clang-format off
#define EACH_CALL(MAKES, SAVES, LOADS, CHANGES) \
    MAKES(new_schema, HuddleSchema, huddle_schema_free, huddle_schema_new, schema_builder) \
    MAKES(new_similarity, HuddleSimilarity, huddle_similarity_free, huddle_similarity_new, terms, frame_count, 0) \
    MAKES(new_roster, HuddleRoster, huddle_roster_free, huddle_roster_new, cast) \
    MAKES(load_game, HuddleRoster, huddle_roster_free, load_duel, DUEL) \
    MAKES(new_goal, HuddleGoal, huddle_goal_free, huddle_goal_new, conditions, frame_count) \
    MAKES(new_huddle, HuddleHuddle, huddle_huddle_free, huddle_huddle_new, roster, long_goal) \
    MAKES(goal_of_huddle, HuddleGoal, huddle_goal_free, huddle_huddle_goal, demanding) \
    MAKES(new_recorder, HuddleRecorder, huddle_recorder_free, huddle_recorder_new, roster, frame_count) \
    MAKES(finish_recorder, HuddleTrace, huddle_trace_free, huddle_recorder_finish, recorder) \
    MAKES(clone_strategy, HuddleStrategy, huddle_strategy_free, huddle_strategy_clone, strategy) \
    MAKES(take_hints, HuddleStrategy, huddle_strategy_free, huddle_strategy_hints, strategy) \
    MAKES(carry_over, HuddleStrategy, huddle_strategy_free, CARRY_OVER, strategy, roster) \
    MAKES(new_pilot, HuddlePilot, huddle_pilot_free, huddle_pilot_new, strategy) \
    MAKES(clone_pilot, HuddlePilot, huddle_pilot_free, huddle_pilot_clone, pilot) \
    MAKES(strategy_of_pilot, HuddleStrategy, huddle_strategy_free, huddle_pilot_strategy, pilot) \
    MAKES(explain, HuddleDecision, huddle_decision_free, huddle_pilot_explain, pilot, frame, ANN) \
    MAKES(carry_view_over, HuddleView, huddle_view_free, huddle_view_carry_over, view, roster) \
    MAKES(clone_view, HuddleView, huddle_view_free, huddle_view_clone, view) \
    MAKES(clone_huddle, HuddleHuddle, huddle_huddle_free, huddle_huddle_clone, huddle) \
    MAKES(hints_of_huddle, HuddleStrategy, huddle_strategy_free, huddle_huddle_hints, huddle) \
    MAKES(earlier_strategy, HuddleStrategy, huddle_strategy_free, huddle_huddle_strategy, huddle, 0) \
    MAKES(new_paper_model, HuddleModel, huddle_model_free, huddle_model_new, view, 0) \
    MAKES(compare, HuddleComparison, huddle_comparison_free, huddle_model_compare, model, trace) \
    MAKES(new_learner, HuddleLearner, huddle_learner_free, huddle_huddle_learner, huddle, NULL) \
    MAKES(learner_of_parts, HuddleLearner, huddle_learner_free, huddle_learner_new, strategy, view, victory, \
          &options, strategy, pilot) \
    MAKES(new_lane, HuddleLane, huddle_lane_free, huddle_lane_new, unstarted) \
    MAKES(new_batch, HuddleBatch, huddle_batch_free, huddle_batch_new, unstarted, 3) \
    MAKES(run_learner, HuddleReport, huddle_report_free, huddle_learner_run, unstarted, &simulation) \
    MAKES(best_so_far, HuddleStrategy, huddle_strategy_free, huddle_learner_best, finished) \
    MAKES(make_report, HuddleReport, huddle_report_free, huddle_learner_report, finished) \
    MAKES(result, HuddleStrategy, huddle_strategy_free, huddle_report_strategy, report) \
    SAVES(check_host, check_camp, frame_count) \
    SAVES(save_json, huddle_strategy_to_json, strategy) \
    SAVES(save_strategy, huddle_strategy_to_bytes, strategy) \
    SAVES(save_trace, huddle_trace_to_bytes, trace) \
    SAVES(save_view, huddle_view_to_bytes, view) \
    SAVES(save_pilot, huddle_pilot_to_bytes, pilot) \
    SAVES(save_huddle, huddle_huddle_to_bytes, huddle) \
    SAVES(save_learner, huddle_learner_to_bytes, finished) \
    LOADS(load_json, HuddleStrategy, huddle_strategy_free, huddle_strategy_from_json, json) \
    LOADS(load_strategy, HuddleStrategy, huddle_strategy_free, huddle_strategy_from_bytes, strategy_save) \
    LOADS(load_trace, HuddleTrace, huddle_trace_free, huddle_trace_from_bytes, trace_save) \
    LOADS(load_view, HuddleView, huddle_view_free, huddle_view_from_bytes, view_save) \
    LOADS(load_pilot, HuddlePilot, huddle_pilot_free, huddle_pilot_from_bytes, pilot_save) \
    LOADS(load_huddle, HuddleHuddle, huddle_huddle_free, huddle_huddle_from_bytes, huddle_save) \
    MAKES(load_learner, HuddleLearner, huddle_learner_free, huddle_learner_from_bytes, roster, \
          (const uint8_t*)learner_save.data, learner_save.length) \
    MAKES(learn, HuddleReport, huddle_report_free, huddle_huddle_learn, huddle, &simulation) \
    MAKES(backtrack, HuddleStrategy, huddle_strategy_free, huddle_huddle_backtrack, huddle, 0) \
    CHANGES(push_sap, huddle_strategy_push, strategy, &sap, NULL, 0, "a note") \
    CHANGES(insert_json, huddle_strategy_insert_json, strategy, 0, HINT) \
    CHANGES(replace_json, huddle_strategy_replace_json, strategy, 1, HINT) \
    CHANGES(check_hints, huddle_strategy_check_hints, strategy, view, NULL, 0, &count) \
    CHANGES(set_goal, huddle_huddle_set_goal, demanding, long_goal) \
    CHANGES(set_strategy, huddle_pilot_set_strategy, pilot, strategy) \
    CHANGES(set_model, huddle_pilot_set_model, pilot, model) \
    CHANGES(set_hints, huddle_huddle_set_hints, huddle, strategy) \
    CHANGES(set_view, huddle_huddle_set_view, huddle, view) \
    CHANGES(adopt, huddle_huddle_adopt, huddle, strategy) \
    CHANGES(keep, huddle_huddle_keep, huddle, report)
// clang-format on

EACH_CALL(MAKES, SAVES, LOADS, CHANGES)

typedef struct Call {
    const char* name;
    HuddleStatus (*make)(void);
} Call;

#define LIST(name, ...) {#name, name},
static const Call CALLS[] = {EACH_CALL(LIST, LIST, LIST, LIST)};
enum { CALL_COUNT = sizeof CALLS / sizeof CALLS[0] };

// Fills the recorder with a fight in which the wolves bite at every step, each time in a new situation.
static void record(void) {
    const HuddleOrder none = {HUDDLE_NONE, HUDDLE_NONE, {0}};
    const HuddleOrder orders[AGENTS] = {none, none, {HIT, ANN, {0}}, {HIT, BOB, {0}}};
    for (uint32_t step = 0; step < frame_count; step++) {
        camp_reset(&camp, step);
        camp_step(&camp, orders);
        camp_observe(&camp, frame);
        OK(huddle_recorder_record, recorder, frame);
    }
}

// The lists have an item for each frame.
static void set_up_descriptions(void) {
    HuddleSchema* schema = camp_schema();
    cast = camp_cast(schema);
    OK(huddle_schema_free, schema);
    OK(huddle_schema_builder_new, &schema_builder);
    OK(huddle_schema_builder_add_class, schema_builder, "ghost", NULL, 0, NULL, 0, &count);
    conditions = calloc(frame_count, sizeof *conditions);
    terms = calloc(frame_count, sizeof *terms);
    EXPECT(conditions && terms);
    OK(huddle_goal_victory, &victory);
    OK(huddle_goal_new, conditions, frame_count, &long_goal);
    OK(huddle_huddle_new, roster, long_goal, &demanding);
}

static void set_up(uint32_t frames, uint32_t hints) {
    frame_count = frames;
    simulation = camp_simulation(&camp);
    sap = camp_shoot();
    roster = camp_roster();
    set_up_descriptions();
    OK(huddle_frame_new, roster, &frame);
    OK(huddle_recorder_new, roster, frames, &recorder);
    record();
    OK(huddle_recorder_finish, recorder, &trace);
    record();
    OK(huddle_strategy_new, roster, &strategy);
    for (uint32_t hint = 0; hint < hints; hint++) OK(huddle_strategy_push, strategy, &sap, NULL, 0, "shoot");
    OK(huddle_pilot_new, strategy, &pilot);
    // Each hint is then passed over, with a sentence.
    OK(huddle_frame_set_legal, frame, ANN, SHOOT, 0);

    options.size = sizeof options;
    OK(huddle_learner_options_init, HUDDLE_PRESET_DEFAULT, HEALTH, &options);
    options.max_steps = options.population = options.children = options.estimate_seeds = 2;
    options.max_rollouts = 8;
    OK(huddle_huddle_new, roster, victory, &huddle);
    OK(huddle_huddle_set_options, huddle, &options);
    OK(huddle_huddle_set_hints, huddle, strategy);
    OK(huddle_huddle_add_trace, huddle, trace);
    OK(huddle_huddle_adopt, huddle, strategy);
    OK(huddle_huddle_view, huddle, &view);
    for (HuddleSighting seen = {0, 0, FANG}; seen.step < frames; seen.step++) OK(huddle_view_prefer, view, &seen);
    OK(huddle_huddle_learner, huddle, NULL, &unstarted);
    OK(huddle_huddle_learner, huddle, NULL, &finished);
    OK(huddle_learner_run, finished, &simulation, &report);
    OK(huddle_report_model, report, &model);

    OK(huddle_strategy_to_json, strategy, &json);
    OK(huddle_strategy_to_bytes, strategy, &strategy_save);
    OK(huddle_trace_to_bytes, trace, &trace_save);
    OK(huddle_view_to_bytes, view, &view_save);
    OK(huddle_pilot_to_bytes, pilot, &pilot_save);
    OK(huddle_huddle_to_bytes, huddle, &huddle_save);
    OK(huddle_learner_to_bytes, finished, &learner_save);
}

static uint64_t add_save(uint64_t hash, HuddleBuffer save) {
    // A binary save has its checksum here.
    uint32_t checksum;
    memcpy(&checksum, save.data + 20, sizeof checksum);
    OK(huddle_buffer_free, &save);
    return hash * 1099511628211u + checksum;
}

// A hash of all that the calls can change, but for a learner's progress.
static uint64_t state(void) {
    HuddleRecordingInfo recording;
    HuddleBuffer saves[3];
    uint64_t hash;
    OK(huddle_recorder_info, recorder, &recording);
    OK(huddle_pilot_memory, pilot, &hash);
    OK(huddle_strategy_to_bytes, strategy, &saves[0]);
    OK(huddle_pilot_to_bytes, pilot, &saves[1]);
    OK(huddle_huddle_to_bytes, huddle, &saves[2]);
    return add_save(add_save(add_save(hash ^ recording.frame_count, saves[0]), saves[1]), saves[2]);
}

// The learner that was kept short of memory must have ended just as the one that was not.
static void tear_down(void) {
    HuddleBuffer saves[2];
    OK(huddle_learner_to_bytes, unstarted, &saves[0]);
    OK(huddle_learner_to_bytes, finished, &saves[1]);
    EXPECT(add_save(0, saves[0]) == add_save(0, saves[1]));

    HuddleBuffer* buffers[] = {&json,       &strategy_save, &trace_save,  &view_save,
                               &pilot_save, &huddle_save,   &learner_save};
    for (size_t at = 0; at < sizeof buffers / sizeof buffers[0]; at++) OK(huddle_buffer_free, buffers[at]);
    free(conditions);
    free(terms);
    OK(huddle_schema_builder_free, schema_builder);
    OK(huddle_roster_builder_free, cast);
    OK(huddle_goal_free, victory);
    OK(huddle_goal_free, long_goal);
    OK(huddle_huddle_free, demanding);
    OK(huddle_frame_free, frame);
    OK(huddle_roster_free, roster);
    OK(huddle_recorder_free, recorder);
    OK(huddle_trace_free, trace);
    OK(huddle_view_free, view);
    OK(huddle_strategy_free, strategy);
    OK(huddle_pilot_free, pilot);
    OK(huddle_huddle_free, huddle);
    OK(huddle_model_free, model);
    OK(huddle_learner_free, unstarted);
    OK(huddle_learner_free, finished);
    OK(huddle_report_free, report);
}

static int is_shortage(HuddleStatus status) {
    return status == HUDDLE_ERROR_LIMIT && strstr(error.message, "not enough memory");
}

#endif
