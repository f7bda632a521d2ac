// Each kind of save comes back whole, and a damaged one is refused.

#include "camp.h"

// Saves a handle, loads it, and saves that again.
#define ROUND_TRIP(Type, handle, to_bytes, from_bytes, free_handle)                                          \
    do {                                                                                                     \
        HuddleBuffer save, again;                                                                            \
        Type* loaded = NULL;                                                                                 \
        OK(to_bytes, handle, &save);                                                                         \
        const uint8_t* bytes = (const uint8_t*)save.data;                                                    \
        FAILS(FORMAT, "", from_bytes, roster, bytes, save.length - 1, HUDDLE_MISSING_REFUSE, &loaded, NULL); \
        EXPECT(loaded == NULL);                                                                              \
        OK(from_bytes, roster, bytes, save.length, HUDDLE_MISSING_REFUSE, &loaded, NULL);                    \
        OK(to_bytes, loaded, &again);                                                                        \
        EXPECT(again.length == save.length && memcmp(again.data, save.data, save.length) == 0);              \
        OK(free_handle, loaded);                                                                             \
        OK(huddle_buffer_free, &save);                                                                       \
        OK(huddle_buffer_free, &again);                                                                      \
    } while (0)

static void test_labels(HuddleStrategy* strategy) {
    HuddleBuffer save;
    OK(huddle_strategy_set_label, strategy, "the camp");
    SAYS("the camp", huddle_strategy_label, strategy);
    OK(huddle_strategy_to_bytes, strategy, &save);
    SAYS("the camp", huddle_strategy_read_label, (const uint8_t*)save.data, save.length);
    OK(huddle_buffer_free, &save);
}

static void test_json_after_a_patch(const HuddleRoster* roster, const HuddleStrategy* strategy) {
    HuddleBuffer json;
    HuddleStrategy* loaded;
    OK(huddle_strategy_to_json, strategy, &json);
    OK(huddle_strategy_from_json, roster, json.data, json.length, HUDDLE_MISSING_REFUSE, &loaded, NULL);
    GIVES(1, huddle_strategy_equals, loaded, strategy);
    OK(huddle_strategy_free, loaded);
    strstr(json.data, "shoot")[2] = 'u';
    FAILS(MISSING, "shuot", huddle_strategy_from_json, roster, json.data, json.length, HUDDLE_MISSING_REFUSE, &loaded,
          NULL);
    SAYS("shuot", huddle_strategy_from_json, roster, json.data, json.length, HUDDLE_MISSING_DROP, &loaded);
    GIVES(0, huddle_strategy_equals, loaded, strategy);
    OK(huddle_strategy_free, loaded);
    OK(huddle_buffer_free, &json);
}

static void test_renames(void) {
    const char* old_file =
        "{ \"saps\": [{ \"class\": \"knight\", \"do\": null }, { \"agent\": \"anne\", \"do\": null }] }";
    HuddleSchemaBuilder* words;
    HuddleSchema* schema;
    HuddleRosterBuilder* cast;
    HuddleRoster* roster;
    HuddleStrategy* loaded;
    uint32_t hero, ann;
    OK(huddle_schema_builder_new, &words);
    OK(huddle_schema_builder_add_class, words, "hero", NULL, 0, NULL, 0, &hero);
    OK(huddle_schema_builder_add_rename, words, "knight", "hero");
    OK(huddle_schema_new, words, &schema);
    OK(huddle_roster_builder_new, schema, &cast);
    OK(huddle_roster_builder_add_agent, cast, "ann", hero, HUDDLE_SIDE_PARTY, HUDDLE_CONTROLLER_STRATEGY, &ann);
    OK(huddle_roster_builder_add_rename, cast, "anne", "ann");
    OK(huddle_roster_new, cast, &roster);
    OK(huddle_strategy_from_json, roster, old_file, strlen(old_file), HUDDLE_MISSING_REFUSE, &loaded, NULL);
    SAYS("\"hero\"", huddle_strategy_sap_json, loaded, 0);
    SAYS("\"ann\"", huddle_strategy_sap_json, loaded, 1);
    OK(huddle_strategy_free, loaded);
    OK(huddle_roster_free, roster);
    OK(huddle_roster_builder_add_rename, cast, "bob", "rob");
    FAILS(INVALID, "no agent has that name", huddle_roster_new, cast, &roster);
    OK(huddle_roster_builder_free, cast);
    OK(huddle_schema_free, schema);
    OK(huddle_schema_builder_free, words);
}

int main(void) {
    test_renames();
    HuddleRoster* roster = camp_roster();
    HuddleHuddle* huddle = camp_huddle(roster);
    HuddleStrategy* strategy = camp_hints(roster);
    HuddleTrace* trace = camp_fight(strategy, 1, NULL);
    HuddleView* view;
    HuddlePilot* pilot;
    OK(huddle_huddle_view, huddle, &view);
    OK(huddle_pilot_new, strategy, &pilot);
    test_labels(strategy);
    test_json_after_a_patch(roster, strategy);
    ROUND_TRIP(HuddleStrategy, strategy, huddle_strategy_to_bytes, huddle_strategy_from_bytes, huddle_strategy_free);
    ROUND_TRIP(HuddleTrace, trace, huddle_trace_to_bytes, huddle_trace_from_bytes, huddle_trace_free);
    ROUND_TRIP(HuddleView, view, huddle_view_to_bytes, huddle_view_from_bytes, huddle_view_free);
    ROUND_TRIP(HuddlePilot, pilot, huddle_pilot_to_bytes, huddle_pilot_from_bytes, huddle_pilot_free);
    ROUND_TRIP(HuddleHuddle, huddle, huddle_huddle_to_bytes, huddle_huddle_from_bytes, huddle_huddle_free);
    OK(huddle_roster_free, roster);
    OK(huddle_huddle_free, huddle);
    OK(huddle_strategy_free, strategy);
    OK(huddle_trace_free, trace);
    OK(huddle_view_free, view);
    OK(huddle_pilot_free, pilot);
    return EXIT_SUCCESS;
}
