// The smallest whole loop: lose a fight, huddle, and win it.
// An ogre raises its club, then smashes. The player's only hint is "strike"; the learner finds when to block.

#include <huddle.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Ids count from 0 in the order of declaration.
enum { HEALTH, CLUB_RAISED };
enum { STRIKE, BLOCK, RAISE, SMASH };
enum { KNIGHT, OGRE, AGENTS };
enum { MAX_STEPS = 30 };

static HuddleError error;

static void must(HuddleStatus status) {
    if (status != HUDDLE_OK) {
        fprintf(stderr, "error: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static HuddleRoster* describe_game(void) {
    const HuddleFeature health = {.kind = HUDDLE_FEATURE_SCALAR, .greatest = {100}};
    const HuddleFeature club_raised = {.kind = HUDDLE_FEATURE_FLAG, .of_world = 1};
    const HuddleTargeting blow = {HUDDLE_TARGETING_AGENT, HUDDLE_AMONG_ENEMIES, INFINITY};
    const HuddleTargeting stance = {.kind = HUDDLE_TARGETING_NONE};
    const uint32_t features[] = {HEALTH}, knightly[] = {STRIKE, BLOCK}, ogreish[] = {RAISE, SMASH};
    uint32_t id, knight, ogre;

    HuddleSchemaBuilder* words;
    HuddleSchema* schema;
    must(huddle_schema_builder_new(&words, &error));
    must(huddle_schema_builder_set_step_seconds(words, 1, &error));
    must(huddle_schema_builder_add_feature(words, "health", &health, NULL, 0, &id, &error));
    must(huddle_schema_builder_add_feature(words, "club raised", &club_raised, NULL, 0, &id, &error));
    must(huddle_schema_builder_set_health(words, HEALTH, &error));
    must(huddle_schema_builder_add_action(words, "strike", &blow, &id, &error));
    must(huddle_schema_builder_add_action(words, "block", &stance, &id, &error));
    must(huddle_schema_builder_add_action(words, "raise", &stance, &id, &error));
    must(huddle_schema_builder_add_action(words, "smash", &blow, &id, &error));
    must(huddle_schema_builder_add_class(words, "knight", features, 1, knightly, 2, &knight, &error));
    must(huddle_schema_builder_add_class(words, "ogre", features, 1, ogreish, 2, &ogre, &error));
    must(huddle_schema_new(words, &schema, &error));

    HuddleRosterBuilder* cast;
    HuddleRoster* roster;
    must(huddle_roster_builder_new(schema, &cast, &error));
    must(huddle_roster_builder_add_agent(cast, "knight", knight, HUDDLE_SIDE_PARTY, HUDDLE_CONTROLLER_STRATEGY, &id,
                                         &error));
    must(huddle_roster_builder_add_agent(cast, "ogre", ogre, HUDDLE_SIDE_ENEMY, HUDDLE_CONTROLLER_MODEL, &id, &error));
    must(huddle_roster_new(cast, &roster, &error));

    must(huddle_schema_builder_free(words, &error));
    must(huddle_schema_free(schema, &error));
    must(huddle_roster_builder_free(cast, &error));
    return roster;
}

typedef struct Duel {
    float health[AGENTS];
    float club_raised;
    HuddleOrder began[AGENTS];
} Duel;

static HuddleStatus reset(void* user, uint64_t seed, const uint8_t* known, uint32_t agents, HuddleError* why) {
    (void)seed, (void)known, (void)agents, (void)why;  // Nothing here is random or hidden.
    *(Duel*)user = (Duel){{100, 100}, 0, {{.action = HUDDLE_NONE}, {.action = HUDDLE_NONE}}};
    return HUDDLE_OK;
}

static HuddleStatus observe(void* user, HuddleFrame* frame, HuddleError* why) {
    const Duel* duel = user;
    HuddleStatus status = huddle_frame_set_value(frame, HUDDLE_NONE, CLUB_RAISED, &duel->club_raised, 1, why);
    for (uint32_t agent = 0; agent < AGENTS; agent++) {
        const HuddleAgentStatus state = duel->health[agent] > 0 ? HUDDLE_AGENT_READY : HUDDLE_AGENT_DEAD;
        if (!status) status = huddle_frame_set_status(frame, agent, state, why);
        if (!status) status = huddle_frame_set_value(frame, agent, HEALTH, &duel->health[agent], 1, why);
        if (!status) status = huddle_frame_set_began(frame, agent, &duel->began[agent], why);
    }
    return status ? status : huddle_frame_set_legal(frame, OGRE, SMASH, duel->club_raised > 0, why);
}

static HuddleStatus step(void* user, const HuddleOrder* orders, uint32_t count, HuddleError* why) {
    (void)count, (void)why;
    Duel* duel = user;
    if (orders[KNIGHT].action == STRIKE) duel->health[OGRE] -= 10;
    if (orders[OGRE].action == SMASH) duel->health[KNIGHT] -= orders[KNIGHT].action == BLOCK ? 0.0f : 50.0f;
    duel->club_raised = orders[OGRE].action == RAISE ? 1.0f : 0.0f;
    duel->began[KNIGHT] = orders[KNIGHT];
    duel->began[OGRE] = orders[OGRE];
    return HUDDLE_OK;
}

// The real enemy. The learner never calls this: it only sees what was recorded.
static HuddleOrder ogre_decides(const Duel* duel) {
    return duel->club_raised > 0 ? (HuddleOrder){SMASH, KNIGHT, {0}} : (HuddleOrder){RAISE, HUDDLE_NONE, {0}};
}

// Plays one real fight, shows its recording to the huddle, and says whether the knight won.
static int fight(const HuddleRoster* roster, const HuddleStrategy* strategy, HuddleHuddle* huddle) {
    HuddlePilot* pilot;
    HuddleFrame* frame;
    HuddleRecorder* recorder;
    must(huddle_pilot_new(strategy, &pilot, &error));
    must(huddle_frame_new(roster, &frame, &error));
    must(huddle_recorder_new(roster, MAX_STEPS + 1, &recorder, &error));

    Duel duel;
    must(reset(&duel, 0, NULL, 0, &error));
    for (int steps = 0;; steps++) {
        must(huddle_frame_clear(frame, &error));
        must(observe(&duel, frame, &error));
        must(huddle_recorder_record(recorder, frame, &error));
        if (duel.health[KNIGHT] <= 0 || duel.health[OGRE] <= 0 || steps == MAX_STEPS) break;
        HuddleOrder orders[AGENTS];
        must(huddle_pilot_decide(pilot, frame, orders, AGENTS, &error));
        orders[OGRE] = ogre_decides(&duel);
        must(step(&duel, orders, AGENTS, &error));
    }

    HuddleTrace* trace;
    must(huddle_recorder_finish(recorder, &trace, &error));
    must(huddle_huddle_add_trace(huddle, trace, &error));
    must(huddle_trace_free(trace, &error));
    must(huddle_recorder_free(recorder, &error));
    must(huddle_frame_free(frame, &error));
    must(huddle_pilot_free(pilot, &error));

    const int won = duel.health[OGRE] <= 0 && duel.health[KNIGHT] > 0;
    printf("Real fight: %s. Knight %g, ogre %g.\n", won ? "won" : "lost", duel.health[KNIGHT], duel.health[OGRE]);
    return won;
}

static HuddleStrategy* learn(HuddleHuddle* huddle) {
    HuddleLearnerOptions options = {.size = sizeof options};
    must(huddle_learner_options_init(HUDDLE_PRESET_DEFAULT, HEALTH, &options, &error));
    options.max_steps = MAX_STEPS;
    must(huddle_huddle_set_options(huddle, &options, &error));

    Duel rehearsal;
    const HuddleSimulation simulation = {sizeof simulation, &rehearsal, reset, observe, step, NULL};
    HuddleReport* report;
    HuddleReportInfo info;
    HuddleForecast forecast;
    HuddleBuffer advice;
    HuddleStrategy* strategy;
    must(huddle_huddle_learn(huddle, &simulation, &report, &error));
    must(huddle_report_info(report, &info, &error));
    must(huddle_report_forecast(report, &forecast, &error));
    must(huddle_report_advice(report, &advice, &error));
    must(huddle_report_strategy(report, &strategy, &error));
    must(huddle_report_free(report, &error));

    HuddleBuffer json;
    must(huddle_strategy_to_json(strategy, &json, &error));
    printf("Won %u of %u simulated fights with:\n%s", info.wins, info.games, json.data);
    printf("Forecast for real: %.0f%%. %s\n", 100 * forecast.win_rate, advice.data);
    must(huddle_buffer_free(&json, &error));
    must(huddle_buffer_free(&advice, &error));
    return strategy;
}

int main(void) {
    if (huddle_abi_version() != HUDDLE_ABI_VERSION) {
        fputs("error: the library's ABI is not the header's\n", stderr);
        return EXIT_FAILURE;
    }
    HuddleRoster* roster = describe_game();
    HuddleGoal* goal;
    HuddleHuddle* huddle;
    must(huddle_goal_victory(&goal, &error));
    must(huddle_huddle_new(roster, goal, &huddle, &error));

    const HuddleSap strike = {.owner = {HUDDLE_OWNER_AGENT, KNIGHT},
                              .action = {STRIKE, HUDDLE_AIM_ON, {.kind = HUDDLE_SUBJECT_AGENT, .id = OGRE}, {0}}};
    HuddleStrategy* strategy;
    must(huddle_strategy_new(roster, &strategy, &error));
    must(huddle_strategy_push(strategy, &strike, NULL, 0, NULL, &error));
    must(huddle_huddle_set_hints(huddle, strategy, &error));

    int won = fight(roster, strategy, huddle);
    for (int round = 0; !won && round < 3; round++) {
        must(huddle_strategy_free(strategy, &error));
        strategy = learn(huddle);
        won = fight(roster, strategy, huddle);
    }

    must(huddle_strategy_free(strategy, &error));
    must(huddle_huddle_free(huddle, &error));
    must(huddle_goal_free(goal, &error));
    must(huddle_roster_free(roster, &error));
    return won ? EXIT_SUCCESS : EXIT_FAILURE;
}
