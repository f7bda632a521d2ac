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

int main(void) {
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
