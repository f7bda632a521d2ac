// huddle.hpp, with or without exceptions, on the game of camp.c.

// As Unreal defines them.
#define check(condition) static_assert(false, "check")
#define verify(condition) static_assert(false, "verify")

#include <huddle.hpp>
#include <stdexcept>

extern "C" {
#include "camp.h"
}

namespace {

class Game : public huddle::Simulation {
public:
    huddle::Result<> reset(uint64_t seed, huddle::Span<const uint8_t> /*known*/) override {
        camp_reset(&camp_, seed);
        return {};
    }
    huddle::Result<> observe(huddle::FrameWriter& frame) override {
        frame.set(WEATHER, 0);
        for (uint32_t who = 0; who < AGENTS; who++) {
            frame.agent(who, camp_.health[who] > 0 ? HUDDLE_AGENT_READY : HUDDLE_AGENT_DEAD)
                .set(PLACE, {camp_.place[who][0], camp_.place[who][1]})
                .set(health_id, camp_.health[who])
                .began(camp_.began[who]);
        }
        return {};
    }
    huddle::Result<> step(huddle::Span<const huddle::Order> orders) override {
#if HUDDLE_EXCEPTIONS
        if (throws) throw std::out_of_range("the wolves left the map");
#endif
        if (fails) return huddle::Error("the camp is on fire");
        camp_step(&camp_, orders.data());
        return {};
    }

    uint32_t health_id = HEALTH;
    bool fails = false, throws = false;

private:
    Camp camp_{};
};

template <class T>
bool fails_with(const huddle::Result<T>& result, HuddleStatus status, const char* cause) {
    return !result && result.error().status() == status && strstr(result.error().what(), cause);
}

void test_failures(huddle::Huddle& coach) {
    Game game;
    game.fails = true;
    EXPECT(fails_with(coach.learn(game), HUDDLE_ERROR_HOST, "the camp is on fire"));
    game.health_id = 99;
    EXPECT(fails_with(coach.learn(game), HUDDLE_ERROR_HOST, "99"));
    EXPECT(fails_with(huddle::Pilot().reset(), HUDDLE_ERROR_NULL, "`pilot`"));
#if HUDDLE_EXCEPTIONS
    std::string caught;
    game = Game();
    game.throws = true;
    try {
        coach.learn(game).value();
    } catch (const std::out_of_range& thrown) {
        caught = thrown.what();
    }
    EXPECT(caught == "the wolves left the map");
    try {
        coach.strategy(7).value();
    } catch (const huddle::Error& thrown) {
        caught = thrown.what();
    }
    EXPECT(caught.find('7') != std::string::npos);
#endif
}

void test_editing(const huddle::Roster& roster) {
    using namespace huddle;
    auto strategy = *Strategy::create(roster);
    Sap flee = Sap(owner::agent(BOB), action::away(WALK, subject::target())).when(measure::my(HEALTH), 20).guard(0.1f);
    flee.note = "run";
    strategy.push(flee).value();
    const Sap kept = *strategy.sap(0);
    EXPECT(kept.note == "run" && kept.situation.size() == 1 && *roster.describe(kept) == *roster.describe(flee));
    EXPECT(*Strategy::from_json(roster, *strategy.to_json())->equals(strategy));
    EXPECT(strategy.carry_over(roster)->second.empty());
    EXPECT(fails_with(Strategy::from_bytes(roster, {1, 2, 3}), HUDDLE_ERROR_FORMAT, ""));
}

void test_json_hints(const huddle::Roster& roster) {
    using namespace huddle;
    const char* const flee =
        R"({ "agent": "ann", "do": "walk", "away": "fang", "only": 1, "if": { "me": { "health": 30 } } })";
    auto hints = *Strategy::create(roster);
    hints.push_json(R"({ "agent": "ann", "do": null, "when": { "any enemy": { "count": 2 } } })").value();
    hints.insert_json(0, flee).value();
    EXPECT(hints.describe_sap(0)->find("if my health is 30") != std::string::npos);
    EXPECT(fails_with(hints.replace_json(0, "{"), HUDDLE_ERROR_FORMAT, "malformed"));
    EXPECT(hints.check_hints()->empty());
    EXPECT(hints.check_hints(*View::create(roster, 1))->at(0).kind == HUDDLE_HINT_FAULT_NEVER_SEEN);

    auto copy = *Strategy::create(roster);
    copy.push(*hints.sap(1)).value();
    copy.insert(0, *hints.sap(0)).value();
    EXPECT(*copy.equals(hints));
    Sap edited = *hints.sap(0);
    EXPECT(edited.action.aim == HUDDLE_AIM_OTHER);
    edited.note = "run";
    copy.replace(1, edited).value();
    EXPECT(copy.sap(1)->note == "run" && *roster.describe(*copy.sap(1)) == *hints.describe_sap(0));
    copy.replace_json(1, hints.sap_json(1)->c_str()).value();
    EXPECT(*copy.equals(hints));

    Game game;
    auto frame = *Frame::create(roster);
    auto pilot = *Pilot::create(hints);
    Order orders[AGENTS];
    game.reset(1, {}).value();
    frame.observe(game).value();
    pilot.decide(frame, orders).value();
    const Decision decision = *pilot.explain(frame, ANN);
    EXPECT(*decision.reason() == HUDDLE_REASON_NEAREST);
    EXPECT(strstr(decision.passed_over()->at(0).why, "my health is 100"));
}

void test_declaring() {
    using namespace huddle;
    auto words = *SchemaBuilder::create();
    const uint32_t place = *words.add_feature("place", feature::position({0, 0, 0}, {9, 9, 9}));
    const uint32_t side = *words.add_side_feature("side");
    words.add_class("hero", {place, side}, {}).value();
    words.set_step_seconds(0.5f).value();
    words.set_up_axis(2).value();
    const HuddleSchemaSettings settings = *words.build()->settings();
    EXPECT(settings.step_seconds == 0.5f && settings.up_axis == 2 && settings.side_feature == side);
}

void test_renaming() {
    using namespace huddle;
    auto words = *SchemaBuilder::create();
    const uint32_t hero = *words.add_class("hero", {}, {});
    words.add_rename("knight", "hero").value();
    auto cast = *RosterBuilder::create(*words.build());
    cast.add_member("ann", hero).value();
    cast.add_rename("anne", "ann").value();
    const char* old_file = R"({"saps": [{"class": "knight", "do": null}, {"agent": "anne", "do": null}]})";
    const std::string json = *Strategy::from_json(*cast.build(), old_file)->to_json();
    EXPECT(strstr(json.c_str(), R"("hero")") && strstr(json.c_str(), R"("ann")"));
}

void test_description() {
    const auto game = huddle::GameDescription::from_json(
        R"({"classes": [{"name": "boxer"}], "agents": [{"name": "red", "class": "boxer", "side": "party"}]})");
    EXPECT(*game->roster.find("red") == 0 && game->goal.conditions()->size() == 2);
    EXPECT(!huddle::GameDescription::from_json("{}"));
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): terminating fails the test.
    EXPECT(huddle::abi_matches());
    const huddle::Roster roster(camp_roster());
    huddle::Huddle coach(camp_huddle(roster.raw()));
    test_failures(coach);
    test_editing(roster);
    test_json_hints(roster);
    test_declaring();
    test_renaming();
    test_description();
    Game game;
    EXPECT(huddle::check_host(roster, game, *huddle::check_options())->kind == HUDDLE_HOST_FAULT_NONE);
    const huddle::Report report = *coach.learn(game);
    EXPECT(report.forecast()->verdict != HUDDLE_VERDICT_UNLIKELY && report.advice()->find("This plan") == 0);
    printf("%016llx\n", static_cast<unsigned long long>(camp_hash(coach.raw(), report.raw())));
    return EXIT_SUCCESS;
}
