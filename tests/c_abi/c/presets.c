// Prints the hash of a whole huddle under the preset that its argument names. It is built against the first
// release's header as well as the present one, so it and camp.c use only what the first release had.

#include <inttypes.h>

#include "camp.h"

static HuddlePreset preset_named(const char* name) {
    if (strcmp(name, "paper") == 0) return HUDDLE_PRESET_PAPER;
    EXPECT(strcmp(name, "default") == 0);
    return HUDDLE_PRESET_DEFAULT;
}

int main(int argc, char** argv) {
    EXPECT(argc == 2);
    HuddleRoster* roster = camp_roster();
    HuddleHuddle* huddle = camp_huddle(roster);

    HuddleLearnerOptions preset = {.size = sizeof preset};
    OK(huddle_learner_options_init, preset_named(argv[1]), HEALTH, &preset);
    OK(huddle_huddle_set_options, huddle, &preset);

    // The preset must also survive being read back and changed.
    HuddleLearnerOptions changed = {.size = sizeof changed};
    OK(huddle_huddle_options, huddle, &changed);
    changed.max_steps = STEPS;
    changed.max_rollouts = 800;
    OK(huddle_huddle_set_options, huddle, &changed);

    Camp camp;
    const HuddleSimulation simulation = camp_simulation(&camp);
    HuddleReport* report;
    OK(huddle_huddle_learn, huddle, &simulation, &report);
    printf("%016" PRIx64 "\n", camp_hash(huddle, report));
    OK(huddle_report_free, report);
    OK(huddle_huddle_free, huddle);
    OK(huddle_roster_free, roster);
    return EXIT_SUCCESS;
}
