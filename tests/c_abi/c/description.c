// A game that is described in JSON.

#include "expect.h"

int main(void) {
    const char* duel =
        "{\"classes\": [{\"name\": \"boxer\"}], \"goal\": [{\"agent\": \"blue\", \"is\": \"dead\"}], \"agents\": ["
        "{\"name\": \"red\", \"class\": \"boxer\", \"side\": \"party\"},\n"
        "{\"name\": \"blue\", \"class\": \"boxer\", \"side\": \"enemy\"}]}";
    HuddleRoster* roster = NULL;
    HuddleGoal* goal = NULL;
    FAILS(FORMAT, "line 2", huddle_game_description_from_json, duel, strlen(duel) - 1, &roster, &goal);
    FAILS(NULL, "goal", huddle_game_description_from_json, duel, strlen(duel), &roster, NULL);
    EXPECT(roster == NULL && goal == NULL);

    OK(huddle_game_description_from_json, duel, strlen(duel), &roster, &goal);
    GIVES(1, huddle_roster_find, roster, "blue");
    HuddleCondition condition;
    GIVES(1, huddle_goal_conditions, goal, &condition, 1);
    EXPECT(condition.kind == HUDDLE_CONDITION_DEAD && condition.who == HUDDLE_WHO_AGENT && condition.id == 1);
    OK(huddle_goal_free, goal);
    OK(huddle_roster_free, roster);
    return EXIT_SUCCESS;
}
