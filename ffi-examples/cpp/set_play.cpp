// Coaches a free kick: records a failure, huddles within a frame budget, saves, reloads and scores for real.
// Usage: set_play [SAVE_FILE [SEED]]

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "pitch.hpp"

namespace {

using Clock = std::chrono::steady_clock;

constexpr auto frame_budget = std::chrono::milliseconds(2);
constexpr uint64_t steps_between_glances = 4;  // At the clock.
constexpr int max_rounds = 6, kicks_a_round = 10, final_kicks = 100;

// What the coach draws: the winger runs in behind, and anyone shoots from close in. The pass is left to the learner.
huddle::Strategy draw_hints(const huddle::Roster& roster) {
    using namespace huddle;
    auto hints = *Strategy::create(roster);
    hints.push(Sap(owner::agent(Winger), action::at(Run, {36, 11}))).value();
    hints.push(Sap(owner::every(Attacker), action::plain(Shoot)).when(measure::my(Position), {37, 15}).guard(0.12f))
        .value();
    return hints;
}

// The real game, with its real defenders.
class Match {
public:
    Match(const huddle::Roster& roster, uint64_t seed)
        : frame_(*huddle::Frame::create(roster)),
          recorder_(*huddle::Recorder::create(roster, max_steps + 1)),
          seed_(seed) {}

    // Takes free kicks, each on a fresh seed, and returns the goals. `watcher` is shown their recordings.
    int take_kicks(const huddle::Strategy& strategy, int kicks, huddle::Huddle* watcher) {
        auto pilot = *huddle::Pilot::create(strategy);
        int goals = 0;
        for (int kick = 0; kick < kicks; kick++) {
            goals += take_kick(pilot);
            const huddle::Trace trace = *recorder_.finish();
            if (watcher) watcher->add_trace(trace).value();
        }
        return goals;
    }

private:
    bool take_kick(huddle::Pilot& pilot) {
        pilot.reset().value();
        pitch_.reset(seed_++, {}).value();
        for (uint32_t steps = 0;; steps++) {
            frame_.observe(pitch_).value();
            recorder_.record(frame_).value();
            if (pitch_.is_over() || steps == max_steps) return pitch_.has_scored();
            Orders orders;
            pilot.decide(frame_, orders).value();
            pitch_.defend(orders);
            pitch_.step(orders).value();
        }
    }

    Pitch pitch_;
    huddle::Frame frame_;
    huddle::Recorder recorder_;
    uint64_t seed_;
};

// Learns a little in each frame, as a game that goes on drawing would. How it is sliced never changes the result.
huddle::Strategy learn_over_frames(huddle::Huddle& coach) {
    const auto learner = *coach.learner();
    auto lane = *huddle::Lane::create(learner);
    Pitch rehearsal;
    int frames = 0;
    for (bool done = false; !done; frames++) {
        const auto deadline = Clock::now() + frame_budget;
        while (!done && Clock::now() < deadline) done = *lane.run(rehearsal, steps_between_glances);
        // A game would draw here, with `learner.progress()` for its progress bar.
    }
    const auto report = *learner.report();
    coach.keep(report).value();
    const HuddleReportInfo info = *report.info();
    std::printf("Huddled for %d frames. In simulation: %u goals from %u kicks.\n", frames, info.wins, info.games);
    const HuddleForecast forecast = *report.forecast();
    std::printf("Forecast for real: %.0f%%, likely from %.0f%% to %.0f%%. %s\n", 100 * forecast.win_rate,
                100 * forecast.low, 100 * forecast.high, report.advice()->c_str());
    return *report.strategy();
}

huddle::Strategy coach_team(const huddle::Roster& roster, Match& match, uint64_t seed) {
    const auto goal = *huddle::Goal::create({huddle::condition::near_to(huddle::who::world(), Scored, true)});
    auto coach = *huddle::Huddle::create(roster, goal);
    HuddleLearnerOptions options = *huddle::learner_options();
    options.seed = seed;
    options.max_steps = max_steps;
    options.fitness = HUDDLE_FITNESS_HOST;
    coach.set_options(options).value();

    huddle::Strategy strategy = draw_hints(roster);
    coach.set_hints(strategy).value();
    for (int round = 0;; round++) {
        const int goals = match.take_kicks(strategy, kicks_a_round, &coach);
        std::printf("For real: %d goals from %d kicks.\n", goals, kicks_a_round);
        if (goals >= kicks_a_round * 4 / 5 || round == max_rounds) return strategy;
        strategy = learn_over_frames(coach);
    }
}

bool write_file(const char* path, const huddle::Bytes& bytes) {
    std::ofstream file(path, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    return static_cast<bool>(file.flush());
}

huddle::Bytes read_file(const char* path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

void explain(const huddle::Roster& roster, const huddle::Strategy& strategy) {
    for (uint32_t index = 0; index < strategy.info()->sap_count; index++) {
        const huddle::Sap sap = *strategy.sap(index);
        std::printf("  %-8s %s: %s\n", sap.origin == HUDDLE_ORIGIN_PLAYER ? "drawn" : "learned",
                    roster.describe(sap.owner)->c_str(), strategy.describe_sap(index)->c_str());
    }
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): terminating prints the error.
    const char* path = argc > 1 ? argv[1] : "set_play.huddle";
    char* rest = nullptr;
    const uint64_t seed = std::strtoull(argc > 2 ? argv[2] : "0", &rest, 10);
    if (argc > 3 || path[0] == '-' || *rest != '\0') {
        std::fputs("usage: set_play [SAVE_FILE [SEED]]\n", stderr);
        return 2;
    }

    const huddle::Roster roster = describe_game();
    Match match(roster, seed << 32);
    if (!write_file(path, *coach_team(roster, match, seed).to_bytes())) {
        std::fprintf(stderr, "error: cannot write %s\n", path);
        return 2;
    }

    const huddle::Result<huddle::Strategy> loaded = huddle::Strategy::from_bytes(roster, read_file(path));
    if (!loaded) {
        std::fprintf(stderr, "error: %s: %s\n", path, loaded.error().what());
        return 2;
    }
    explain(roster, *loaded);
    const int goals = match.take_kicks(*loaded, final_kicks, nullptr);
    std::printf("Reloaded from %s, for real: %d goals from %d kicks.\n", path, goals, final_kicks);
    return goals > final_kicks / 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
