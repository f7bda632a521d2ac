#include "camp.h"

#include <math.h>

HuddleError error;

HuddleSchema* camp_schema(void) {
    const HuddleFeature place = {.kind = HUDDLE_FEATURE_POSITION2, .greatest = {20, 10}};
    const HuddleFeature health = {.kind = HUDDLE_FEATURE_SCALAR, .greatest = {100}};
    const HuddleFeature weather = {.kind = HUDDLE_FEATURE_CATEGORY, .of_world = 1};
    const char* const weathers[] = {"dry", "wet"};
    const HuddleTargeting walk = {HUDDLE_TARGETING_MOVE, 0, 2};
    const HuddleTargeting hit = {HUDDLE_TARGETING_AGENT, HUDDLE_AMONG_ENEMIES, 3};
    const HuddleTargeting shoot = {HUDDLE_TARGETING_AGENT, HUDDLE_AMONG_ENEMIES, INFINITY};
    const uint32_t features[] = {PLACE, HEALTH}, actions[] = {WALK, HIT, SHOOT};
    HuddleSchemaBuilder* builder;
    HuddleSchema* schema;
    OK(huddle_schema_builder_new, &builder);
    GIVES(PLACE, huddle_schema_builder_add_feature, builder, "place", &place, NULL, 0);
    GIVES(HEALTH, huddle_schema_builder_add_feature, builder, "health", &health, NULL, 0);
    GIVES(WEATHER, huddle_schema_builder_add_feature, builder, "weather", &weather, weathers, 2);
    OK(huddle_schema_builder_set_health, builder, HEALTH);
    GIVES(WALK, huddle_schema_builder_add_action, builder, "walk", &walk);
    GIVES(HIT, huddle_schema_builder_add_action, builder, "hit", &hit);
    GIVES(SHOOT, huddle_schema_builder_add_action, builder, "shoot", &shoot);
    GIVES(SCOUT, huddle_schema_builder_add_class, builder, "scout", features, 2, actions, 3);
    GIVES(WOLF, huddle_schema_builder_add_class, builder, "wolf", features, 2, actions, 2);
    OK(huddle_schema_new, builder, &schema);
    OK(huddle_schema_builder_free, builder);
    return schema;
}

HuddleRosterBuilder* camp_cast(const HuddleSchema* schema) {
    HuddleRosterBuilder* cast;
    OK(huddle_roster_builder_new, schema, &cast);
    GIVES(ANN, huddle_roster_builder_add_agent, cast, "ann", SCOUT, HUDDLE_SIDE_PARTY, HUDDLE_CONTROLLER_STRATEGY);
    GIVES(BOB, huddle_roster_builder_add_agent, cast, "bob", SCOUT, HUDDLE_SIDE_PARTY, HUDDLE_CONTROLLER_STRATEGY);
    GIVES(FANG, huddle_roster_builder_add_agent, cast, "fang", WOLF, HUDDLE_SIDE_ENEMY, HUDDLE_CONTROLLER_MODEL);
    GIVES(GREY, huddle_roster_builder_add_agent, cast, "grey", WOLF, HUDDLE_SIDE_ENEMY, HUDDLE_CONTROLLER_MODEL);
    return cast;
}

HuddleRoster* camp_roster(void) {
    HuddleSchema* schema = camp_schema();
    HuddleRosterBuilder* cast = camp_cast(schema);
    HuddleRoster* roster;
    OK(huddle_schema_free, schema);
    OK(huddle_roster_new, cast, &roster);
    OK(huddle_roster_builder_free, cast);
    return roster;
}

static float roll(Camp* camp) {
    camp->dice = camp->dice * 6364136223846793005u + 1442695040888963407u;
    return (float)(camp->dice >> 54) / 1024;
}

static float gap(const Camp* camp, int who, const float* point) {
    const float x = point[0] - camp->place[who][0], y = point[1] - camp->place[who][1];
    return sqrtf(x * x + y * y);
}

void camp_reset(Camp* camp, uint64_t seed) {
    *camp = (Camp){{{2, 3}, {2, 7}, {14, 1}, {16, 6}}, {100, 100, 100, 100}, {{0}}, seed};
    for (int who = 0; who < AGENTS; who++) {
        camp->place[who][1] += 2 * roll(camp);
        camp->began[who].action = HUDDLE_NONE;
    }
}

void camp_step(Camp* camp, const HuddleOrder* orders) {
    for (int who = 0; who < AGENTS; who++) {
        const HuddleOrder order = camp->began[who] = orders[who];
        if (order.action == WALK) {
            const float way = gap(camp, who, order.point), share = way > 2 ? 2 / way : 1;
            for (int axis = 0; axis < 2; axis++) {
                camp->place[who][axis] += (order.point[axis] - camp->place[who][axis]) * share;
            }
        } else if (order.action != HUDDLE_NONE) {
            const float harm = (order.action == SHOOT ? 4.0f : who < FANG ? 16.0f : 12.0f) + 2 * roll(camp);
            camp->health[order.target] = fmaxf(camp->health[order.target] - harm, 0);
        }
    }
}

void camp_observe(const Camp* camp, HuddleFrame* frame) {
    const float dry = 0;
    OK(huddle_frame_set_value, frame, HUDDLE_NONE, WEATHER, &dry, 1);
    for (uint32_t who = 0; who < AGENTS; who++) {
        OK(huddle_frame_set_status, frame, who, camp->health[who] > 0 ? HUDDLE_AGENT_READY : HUDDLE_AGENT_DEAD);
        OK(huddle_frame_set_value, frame, who, PLACE, camp->place[who], 2);
        OK(huddle_frame_set_value, frame, who, HEALTH, &camp->health[who], 1);
        OK(huddle_frame_set_began, frame, who, &camp->began[who]);
    }
}

static HuddleStatus reset(void* camp, uint64_t seed, const uint8_t* known, uint32_t agents, HuddleError* why) {
    EXPECT(why && agents == AGENTS && known[ANN] && known[GREY]);
    camp_reset(camp, seed);
    return HUDDLE_OK;
}

static HuddleStatus observe(void* camp, HuddleFrame* frame, HuddleError* why) {
    EXPECT(why);
    camp_observe(camp, frame);
    return HUDDLE_OK;
}

static HuddleStatus step(void* camp, const HuddleOrder* orders, uint32_t agents, HuddleError* why) {
    EXPECT(why && agents == AGENTS);
    camp_step(camp, orders);
    return HUDDLE_OK;
}

HuddleSimulation camp_simulation(Camp* camp) {
    return (HuddleSimulation){sizeof(HuddleSimulation), camp, reset, observe, step, NULL};
}

HuddleSap camp_shoot(void) {
    const HuddleSubject nearest = {.kind = HUDDLE_SUBJECT_NEAREST, .among = HUDDLE_AMONG_ENEMIES};
    return (HuddleSap){.owner = {HUDDLE_OWNER_CLASS, SCOUT}, .action = {SHOOT, HUDDLE_AIM_ON, nearest, {0}}};
}

HuddleStrategy* camp_hints(const HuddleRoster* roster) {
    const HuddleSap shoot = camp_shoot();
    HuddleStrategy* hints;
    OK(huddle_strategy_new, roster, &hints);
    OK(huddle_strategy_push, hints, &shoot, NULL, 0, NULL);
    return hints;
}

static HuddleOrder real_wolf(const Camp* camp, int wolf) {
    const int is_bob_nearer = gap(camp, wolf, camp->place[BOB]) < gap(camp, wolf, camp->place[ANN]);
    const uint32_t prey = camp->health[ANN] <= 0 || (camp->health[BOB] > 0 && is_bob_nearer) ? BOB : ANN;
    const float* there = camp->place[prey];
    if (camp->health[wolf] <= 0) return (HuddleOrder){HUDDLE_NONE, HUDDLE_NONE, {0}};
    if (gap(camp, wolf, there) <= 3) return (HuddleOrder){HIT, prey, {0}};
    return (HuddleOrder){WALK, HUDDLE_NONE, {there[0], there[1]}};
}

HuddleTrace* camp_fight(const HuddleStrategy* strategy, uint64_t seed, uint32_t* won) {
    HuddleRoster* roster;
    HuddleFrame* frame;
    HuddlePilot* pilot;
    HuddleRecorder* recorder;
    HuddleTrace* trace;
    Camp camp;
    OK(huddle_strategy_roster, strategy, &roster);
    OK(huddle_frame_new, roster, &frame);
    OK(huddle_pilot_new, strategy, &pilot);
    OK(huddle_recorder_new, roster, STEPS + 1, &recorder);
    OK(huddle_roster_free, roster);
    camp_reset(&camp, seed);
    for (int steps = 0;; steps++) {
        HuddleOrder orders[AGENTS];
        const float* health = camp.health;
        OK(huddle_frame_clear, frame);
        camp_observe(&camp, frame);
        OK(huddle_recorder_record, recorder, frame);
        if (won) *won = health[FANG] + health[GREY] <= 0 && health[ANN] > 0 && health[BOB] > 0;
        if (steps == STEPS || health[ANN] + health[BOB] <= 0 || health[FANG] + health[GREY] <= 0) break;
        OK(huddle_pilot_decide, pilot, frame, orders, AGENTS);
        for (int wolf = FANG; wolf < AGENTS; wolf++) orders[wolf] = real_wolf(&camp, wolf);
        camp_step(&camp, orders);
    }
    OK(huddle_recorder_finish, recorder, &trace);
    OK(huddle_recorder_free, recorder);
    OK(huddle_pilot_free, pilot);
    OK(huddle_frame_free, frame);
    return trace;
}

HuddleHuddle* camp_huddle(const HuddleRoster* roster) {
    HuddleStrategy* hints = camp_hints(roster);
    HuddleLearnerOptions options = {.size = sizeof options};
    HuddleGoal* goal;
    HuddleHuddle* huddle;
    OK(huddle_goal_victory, &goal);
    OK(huddle_huddle_new, roster, goal, &huddle);
    OK(huddle_huddle_set_hints, huddle, hints);
    for (uint64_t seed = 1; seed <= 3; seed++) {
        uint32_t won;
        HuddleTrace* trace = camp_fight(hints, seed, &won);
        EXPECT(!won);
        OK(huddle_huddle_add_trace, huddle, trace);
        OK(huddle_trace_free, trace);
    }
    OK(huddle_learner_options_init, HUDDLE_PRESET_DEFAULT, HEALTH, &options);
    options.max_steps = STEPS;
    options.max_rollouts = 800;
    options.improve_rollouts = 200;
    OK(huddle_huddle_set_options, huddle, &options);
    OK(huddle_goal_free, goal);
    OK(huddle_strategy_free, hints);
    return huddle;
}

static uint64_t absorb(uint64_t hash, HuddleBuffer bytes) {
    for (uint64_t at = 0; at < bytes.length; at++) hash = (hash ^ (uint8_t)bytes.data[at]) * 1099511628211u;
    OK(huddle_buffer_free, &bytes);
    return hash;
}

uint64_t camp_hash(const HuddleHuddle* huddle, const HuddleReport* report) {
    HuddleBuffer save, frames;
    HuddleReportInfo info;
    HuddleTrace* preview;
    OK(huddle_report_info, report, &info);
    OK(huddle_report_preview, report, &preview);
    OK(huddle_trace_to_bytes, preview, &frames);
    OK(huddle_trace_free, preview);
    OK(huddle_huddle_to_bytes, huddle, &save);
    return absorb(absorb(info.steps, save), frames);
}
