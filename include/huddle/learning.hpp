// Goals, the learner and its lanes, and the huddle that ties everything together.

#ifndef HUDDLE_LEARNING_HPP
#define HUDDLE_LEARNING_HPP

#include "strategy.hpp"

namespace huddle {

class Goal : public Handle<HuddleGoal, huddle_goal_free> {
public:
    using Handle::Handle;

    static Result<Goal> create(Span<const HuddleCondition> wanted) {
        return detail::get<Goal>(huddle_goal_new, wanted.data(), detail::count(wanted));
    }
    static Result<Goal> victory() { return detail::get<Goal>(huddle_goal_victory); }
    Result<std::vector<HuddleCondition>> conditions() const {
        return detail::list<HuddleCondition>(huddle_goal_conditions, raw());
    }
    Result<bool> is_met(const Frame& frame) const { return detail::get<bool>(huddle_goal_is_met, raw(), frame.raw()); }
};

inline Result<HuddleLearnerOptions> learner_options(HuddlePreset preset = HUDDLE_PRESET_DEFAULT,
                                                    uint32_t health = HUDDLE_NONE) {
    return detail::sized<HuddleLearnerOptions>(huddle_learner_options_init, preset, health);
}

class Report : public Handle<HuddleReport, huddle_report_free> {
public:
    using Handle::Handle;

    Result<HuddleReportInfo> info() const { return detail::get<HuddleReportInfo>(huddle_report_info, raw()); }
    Result<HuddleForecast> forecast() const { return detail::get<HuddleForecast>(huddle_report_forecast, raw()); }
    Result<std::string> advice() const { return detail::get<std::string>(huddle_report_advice, raw()); }
    Result<Strategy> strategy() const { return detail::get<Strategy>(huddle_report_strategy, raw()); }
    Result<std::vector<HuddleSapReport>> saps() const {
        return detail::list<HuddleSapReport>(huddle_report_saps, raw());
    }
    Result<Trace> preview() const { return detail::get<Trace>(huddle_report_preview, raw()); }
    Result<Model> model() const { return detail::get<Model>(huddle_report_model, raw()); }
    Result<HuddleShortfall> shortfall() const { return detail::get<HuddleShortfall>(huddle_report_shortfall, raw()); }
    Result<std::vector<HuddleUnmet>> unmet() const { return detail::list<HuddleUnmet>(huddle_report_unmet, raw()); }
    Result<std::vector<HuddleReading>> hint_situation() const {
        return detail::list<HuddleReading>(huddle_report_hint_situation, raw());
    }
};

class Learner : public Handle<HuddleLearner, huddle_learner_free> {
public:
    using Handle::Handle;

    // `earlier` and `mid_fight` may be empty.
    static Result<Learner> create(const Strategy& hints, const View& view, const Goal& goal,
                                  const HuddleLearnerOptions& options, const Strategy& earlier = Strategy(),
                                  const Pilot& mid_fight = Pilot()) {
        return detail::get<Learner>(huddle_learner_new, hints.raw(), view.raw(), goal.raw(), &options, earlier.raw(),
                                    mid_fight.raw());
    }
    Result<Report> run(Simulation& game) const {
        return detail::Bridge(game).lend(
            [&](const HuddleSimulation* table) { return detail::get<Report>(huddle_learner_run, raw(), table); });
    }
    Result<HuddleProgress> progress() const { return detail::get<HuddleProgress>(huddle_learner_progress, raw()); }
    Result<bool> knows(const HuddleFact& fact) const { return detail::get<bool>(huddle_learner_knows, raw(), &fact); }
    Result<Strategy> best() const { return detail::get<Strategy>(huddle_learner_best, raw()); }
    Result<> wrap_up() const { return detail::call(huddle_learner_wrap_up, raw()); }
    Result<Report> report() const { return detail::get<Report>(huddle_learner_report, raw()); }
    Result<bool> keep_searching() const { return detail::get<bool>(huddle_learner_keep_searching, raw()); }
    Result<uint64_t> memory() const { return detail::get<uint64_t>(huddle_learner_memory, raw()); }
    Result<Bytes> to_bytes() const { return detail::get<Bytes>(huddle_learner_to_bytes, raw()); }
    static Result<Learner> from_bytes(const Roster& roster, Span<const uint8_t> save) {
        return detail::get<Learner>(huddle_learner_from_bytes, roster.raw(), save.data(), save.size());
    }
};

// What a lane needs next. `seed` is that of a reset.
struct Request {
    HuddleRequest kind;
    uint64_t seed;
};

class Lane : public Handle<HuddleLane, huddle_lane_free> {
public:
    using Handle::Handle;

    static Result<Lane> create(const Learner& learner) { return detail::get<Lane>(huddle_lane_new, learner.raw()); }
    // Whether the learner has finished.
    Result<bool> run(Simulation& game, uint64_t budget) {
        return detail::Bridge(game).lend(
            [&](const HuddleSimulation* table) { return detail::get<bool>(huddle_lane_run, raw(), table, budget); });
    }
    Result<Request> request(Span<Order> orders) {
        return {std::in_place, [&](Request& next, HuddleError* error) {
                    return huddle_lane_request(raw(), &next.kind, &next.seed, orders.data(), detail::count(orders),
                                               error);
                }};
    }
    Result<> submit(Frame& frame) { return detail::call(huddle_lane_submit, raw(), frame.raw()); }
    Result<> abandon() { return detail::call(huddle_lane_abandon, raw()); }
    Result<uint64_t> memory() const { return detail::get<uint64_t>(huddle_lane_memory, raw()); }
};

class Batch : public Handle<HuddleBatch, huddle_batch_free> {
public:
    using Handle::Handle;

    static Result<Batch> create(const Learner& learner, uint32_t lane_count) {
        return detail::get<Batch>(huddle_batch_new, learner.raw(), lane_count);
    }
    Result<> request(uint64_t budget, Span<HuddleRequest> requests, Span<uint64_t> seeds, Span<Order> orders) {
        if (requests.size() != seeds.size())
            return Error("`requests` and `seeds` differ in length", HUDDLE_ERROR_INVALID);
        return detail::call(huddle_batch_request, raw(), budget, requests.data(), seeds.data(), detail::count(seeds),
                            orders.data(), detail::count(orders));
    }
    Result<> submit(const HuddleFrames& frames) { return detail::call(huddle_batch_submit, raw(), &frames); }
    Result<> abandon() { return detail::call(huddle_batch_abandon, raw()); }
    Result<uint64_t> memory() const { return detail::get<uint64_t>(huddle_batch_memory, raw()); }
};

class Huddle : public Handle<HuddleHuddle, huddle_huddle_free> {
public:
    using Handle::Handle;

    static Result<Huddle> create(const Roster& roster, const Goal& wanted) {
        return detail::get<Huddle>(huddle_huddle_new, roster.raw(), wanted.raw());
    }
    Result<Huddle> clone() const { return detail::get<Huddle>(huddle_huddle_clone, raw()); }
    Result<HuddleHuddleInfo> info() const { return detail::get<HuddleHuddleInfo>(huddle_huddle_info, raw()); }
    Result<> add_trace(const Trace& trace) { return detail::call(huddle_huddle_add_trace, raw(), trace.raw()); }
    Result<View> view() const { return detail::get<View>(huddle_huddle_view, raw()); }
    Result<> set_view(const View& seen) { return detail::call(huddle_huddle_set_view, raw(), seen.raw()); }
    Result<Strategy> hints() const { return detail::get<Strategy>(huddle_huddle_hints, raw()); }
    Result<> set_hints(const Strategy& drawn) { return detail::call(huddle_huddle_set_hints, raw(), drawn.raw()); }
    Result<Goal> goal() const { return detail::get<Goal>(huddle_huddle_goal, raw()); }
    Result<> set_goal(const Goal& wanted) { return detail::call(huddle_huddle_set_goal, raw(), wanted.raw()); }
    Result<HuddleLearnerOptions> options() const {
        return detail::sized<HuddleLearnerOptions>(huddle_huddle_options, raw());
    }
    Result<> set_options(const HuddleLearnerOptions& settings) {
        return detail::call(huddle_huddle_set_options, raw(), &settings);
    }
    Result<Report> learn(Simulation& game) {
        return detail::Bridge(game).lend(
            [&](const HuddleSimulation* table) { return detail::get<Report>(huddle_huddle_learn, raw(), table); });
    }
    Result<Learner> learner(const Pilot& mid_fight = Pilot()) const {
        return detail::get<Learner>(huddle_huddle_learner, raw(), mid_fight.raw());
    }
    Result<> keep(const Report& report) { return detail::call(huddle_huddle_keep, raw(), report.raw()); }
    Result<> adopt(const Strategy& edited) { return detail::call(huddle_huddle_adopt, raw(), edited.raw()); }
    Result<std::vector<HuddleAttempt>> history() const {
        return detail::list<HuddleAttempt>(huddle_huddle_history, raw());
    }
    Result<Strategy> strategy(uint32_t attempt) const {
        return detail::get<Strategy>(huddle_huddle_strategy, raw(), attempt);
    }
    Result<> start_from(uint32_t attempt) { return detail::call(huddle_huddle_start_from, raw(), attempt); }
    Result<Strategy> backtrack(uint32_t attempt) {
        return detail::get<Strategy>(huddle_huddle_backtrack, raw(), attempt);
    }
    Result<Bytes> to_bytes() const { return detail::get<Bytes>(huddle_huddle_to_bytes, raw()); }
    static Result<Huddle> from_bytes(const Roster& cast, Span<const uint8_t> save, std::string* dropped = nullptr) {
        return detail::load<Huddle>(huddle_huddle_from_bytes, cast.raw(), save, dropped);
    }
};

}  // namespace huddle

#endif  // HUDDLE_LEARNING_HPP
