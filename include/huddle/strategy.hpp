// Strategies, and the pilots that play them.

#ifndef HUDDLE_STRATEGY_HPP
#define HUDDLE_STRATEGY_HPP

#include <string_view>

#include "observation.hpp"

namespace huddle {

class Strategy : public Handle<HuddleStrategy, huddle_strategy_free> {
public:
    using Handle::Handle;

    static Result<Strategy> create(const Roster& cast) {
        return detail::get<Strategy>(huddle_strategy_new, cast.raw());
    }
    Result<Strategy> clone() const { return detail::get<Strategy>(huddle_strategy_clone, raw()); }
    Result<HuddleStrategyInfo> info() const { return detail::get<HuddleStrategyInfo>(huddle_strategy_info, raw()); }
    Result<Roster> roster() const { return detail::get<Roster>(huddle_strategy_roster, raw()); }
    Result<> set_rule(HuddleRule rule) { return detail::call(huddle_strategy_set_rule, raw(), rule); }
    Result<> push(const Sap& added) {
        return added.json.empty() ? detail::put_sap(huddle_strategy_push, raw(), added)
                                  : put_whole(huddle_strategy_insert_json, HUDDLE_NONE, added);
    }
    Result<> insert(uint32_t index, const Sap& added) {
        return added.json.empty() ? detail::put_sap(huddle_strategy_insert, raw(), added, index)
                                  : put_whole(huddle_strategy_insert_json, index, added);
    }
    Result<> replace(uint32_t index, const Sap& added) {
        return added.json.empty() ? detail::put_sap(huddle_strategy_replace, raw(), added, index)
                                  : put_whole(huddle_strategy_replace_json, index, added);
    }
    Result<> push_json(const char* json) { return insert_json(HUDDLE_NONE, json); }
    Result<> insert_json(uint32_t index, const char* json) {
        return detail::call(huddle_strategy_insert_json, raw(), index, json);
    }
    Result<> replace_json(uint32_t index, const char* json) {
        return detail::call(huddle_strategy_replace_json, raw(), index, json);
    }
    Result<> remove(uint32_t index) { return detail::call(huddle_strategy_remove, raw(), index); }

    // The SAP at `index`, with its situation and note.
    Result<Sap> sap(uint32_t index) const {
        auto pair = detail::get<HuddleSap>(huddle_strategy_sap, raw(), index);
        auto situation = detail::list<HuddleReading>(huddle_strategy_situation, raw(), index);
        auto note = detail::get<std::string>(huddle_strategy_note, raw(), index);
        if (!pair) return pair.error();
        if (!situation) return situation.error();
        if (!note) return note.error();
        Sap whole;
        static_cast<HuddleSap&>(whole) = *pair;
        whole.situation = std::move(*situation);
        whole.note = std::move(*note);
        if (whole.action.aim == HUDDLE_AIM_OTHER) {
            auto json = sap_json(index);
            if (!json) return json.error();
            whole.json = std::move(*json);
        }
        return whole;
    }
    Result<std::string> sap_json(uint32_t index) const {
        return detail::get<std::string>(huddle_strategy_sap_json, raw(), index);
    }
    Result<std::string> describe_sap(uint32_t index) const {
        return detail::get<std::string>(huddle_strategy_describe_sap, raw(), index);
    }
    Result<std::vector<HuddleHintFault>> check_hints(const View& seen = View()) const {
        return detail::list<HuddleHintFault>(huddle_strategy_check_hints, raw(), seen.raw());
    }

    Result<Strategy> hints() const { return detail::get<Strategy>(huddle_strategy_hints, raw()); }

    // The strategy for another encounter, and the indexes of the SAPs that were left behind.
    Result<std::pair<Strategy, std::vector<uint32_t>>> carry_over(const Roster& cast) const {
        const Result<HuddleStrategyInfo> size = info();
        if (!size) return size.error();
        return {std::in_place, [&](auto& result, HuddleError* error) {
                    auto& left = result.second;
                    left.resize(size->sap_count);
                    HuddleStrategy* carried = nullptr;
                    uint32_t count = 0;
                    const HuddleStatus status = huddle_strategy_carry_over(raw(), cast.raw(), &carried, left.data(),
                                                                           size->sap_count, &count, error);
                    result.first = Strategy(carried);
                    left.resize(count);
                    return status;
                }};
    }

    Result<uint64_t> hash() const { return detail::get<uint64_t>(huddle_strategy_hash, raw()); }
    Result<bool> equals(const Strategy& other) const {
        return detail::get<bool>(huddle_strategy_equals, raw(), other.raw());
    }
    Result<std::string> label() const { return detail::get<std::string>(huddle_strategy_label, raw()); }
    Result<> set_label(const char* text) { return detail::call(huddle_strategy_set_label, raw(), text); }
    static Result<std::string> read_label(Span<const uint8_t> save) {
        return detail::get<std::string>(huddle_strategy_read_label, save.data(), save.size());
    }
    Result<std::string> to_json() const { return detail::get<std::string>(huddle_strategy_to_json, raw()); }
    static Result<Strategy> from_json(const Roster& cast, std::string_view json, std::string* dropped = nullptr) {
        return detail::load<Strategy>(huddle_strategy_from_json, cast.raw(), Span<const char>(json), dropped);
    }
    Result<Bytes> to_bytes() const { return detail::get<Bytes>(huddle_strategy_to_bytes, raw()); }
    static Result<Strategy> from_bytes(const Roster& cast, Span<const uint8_t> save, std::string* dropped = nullptr) {
        return detail::load<Strategy>(huddle_strategy_from_bytes, cast.raw(), save, dropped);
    }

private:
    template <class Function>
    Result<> put_whole(Function function, uint32_t index, const Sap& added) {
        const Result<Roster> cast = roster();
        if (!cast) return cast.error();
        const Result<std::string> json = detail::whole_sap(huddle_strategy_sap_json, cast->raw(), added);
        if (!json) return json.error();
        return detail::call(function, raw(), index, json->c_str());
    }
};

class Decision : public Handle<HuddleDecision, huddle_decision_free> {
public:
    using Handle::Handle;

    Result<HuddleMatch> match(HuddlePlace place = HUDDLE_PLACE_FIRED) const {
        return detail::get<HuddleMatch>(huddle_decision_match, raw(), place);
    }
    Result<std::vector<HuddleShare>> shares(HuddlePlace place = HUDDLE_PLACE_FIRED) const {
        return detail::list<HuddleShare>(huddle_decision_shares, raw(), place);
    }
    Result<HuddleReason> reason(HuddlePlace place = HUDDLE_PLACE_FIRED) const {
        return detail::get<HuddleReason>(huddle_decision_reason, raw(), place);
    }
    Result<std::vector<HuddlePassedOver>> passed_over() const {
        return detail::list<HuddlePassedOver>(huddle_decision_passed_over, raw());
    }
    Result<std::vector<HuddleReading>> situation() const {
        return detail::list<HuddleReading>(huddle_decision_situation, raw());
    }
};

class Pilot : public Handle<HuddlePilot, huddle_pilot_free> {
public:
    using Handle::Handle;

    static Result<Pilot> create(const Strategy& played) { return detail::get<Pilot>(huddle_pilot_new, played.raw()); }
    Result<Pilot> clone() const { return detail::get<Pilot>(huddle_pilot_clone, raw()); }
    Result<> decide(const Frame& frame, Span<Order> orders) {
        return detail::call(huddle_pilot_decide, raw(), frame.raw(), orders.data(), detail::count(orders));
    }
    // `pilots` holds each one's `raw()`.
    static Result<> decide_many(Span<HuddlePilot* const> pilots, const HuddleFrames& frames, Span<Order> orders) {
        return detail::call(huddle_pilot_decide_many, pilots.data(), detail::count(pilots), &frames, orders.data(),
                            detail::count(orders));
    }
    Result<> reset() { return detail::call(huddle_pilot_reset, raw()); }
    Result<> replay(const Trace& trace, uint32_t step, Frame& frame) {
        return detail::call(huddle_pilot_replay, raw(), trace.raw(), step, frame.raw());
    }
    Result<> set_strategy(const Strategy& played) {
        return detail::call(huddle_pilot_set_strategy, raw(), played.raw());
    }
    // An empty `Model()` stops the orders to enemies.
    Result<> set_model(const Model& model) { return detail::call(huddle_pilot_set_model, raw(), model.raw()); }
    Result<> set_override(uint32_t agent, bool overridden) {
        return detail::call(huddle_pilot_set_override, raw(), agent, overridden);
    }
    Result<Strategy> strategy() const { return detail::get<Strategy>(huddle_pilot_strategy, raw()); }
    Result<std::vector<uint32_t>> fires() const { return detail::list<uint32_t>(huddle_pilot_fires, raw()); }
    Result<uint32_t> target(uint32_t agent) const { return detail::get<uint32_t>(huddle_pilot_target, raw(), agent); }
    Result<uint64_t> memory() const { return detail::get<uint64_t>(huddle_pilot_memory, raw()); }
    Result<Decision> explain(const Frame& frame, uint32_t agent) const {
        return detail::get<Decision>(huddle_pilot_explain, raw(), frame.raw(), agent);
    }
    Result<Bytes> to_bytes() const { return detail::get<Bytes>(huddle_pilot_to_bytes, raw()); }
    static Result<Pilot> from_bytes(const Roster& cast, Span<const uint8_t> save, std::string* dropped = nullptr) {
        return detail::load<Pilot>(huddle_pilot_from_bytes, cast.raw(), save, dropped);
    }
};

}  // namespace huddle

#endif  // HUDDLE_STRATEGY_HPP
