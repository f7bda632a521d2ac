// Describing the game: its schema, similarities and rosters.

#ifndef HUDDLE_GAME_HPP
#define HUDDLE_GAME_HPP

#include "values.hpp"

namespace huddle {

class Schema : public Handle<HuddleSchema, huddle_schema_free> {
public:
    using Handle::Handle;

    Result<HuddleSchemaInfo> info() const { return detail::get<HuddleSchemaInfo>(huddle_schema_info, raw()); }
    Result<HuddleSchemaSettings> settings() const {
        return detail::get<HuddleSchemaSettings>(huddle_schema_settings, raw());
    }
    Result<uint32_t> find(HuddleItem kind, const char* item_name) const {
        return detail::get<uint32_t>(huddle_schema_find, raw(), kind, item_name);
    }
    Result<std::string> name(HuddleItem kind, uint32_t id) const {
        return detail::get<std::string>(huddle_schema_name, raw(), kind, id);
    }
    Result<std::string> value_name(uint32_t feature_id, uint32_t value) const {
        return detail::get<std::string>(huddle_schema_value_name, raw(), feature_id, value);
    }
    Result<HuddleFeature> feature(uint32_t id) const {
        return detail::get<HuddleFeature>(huddle_schema_feature, raw(), id);
    }
    Result<HuddleTargeting> action(uint32_t id) const {
        return detail::get<HuddleTargeting>(huddle_schema_action, raw(), id);
    }
    Result<std::vector<uint32_t>> class_features(uint32_t class_id) const {
        return detail::list<uint32_t>(huddle_schema_class_features, raw(), class_id);
    }
    Result<std::vector<uint32_t>> class_actions(uint32_t class_id) const {
        return detail::list<uint32_t>(huddle_schema_class_actions, raw(), class_id);
    }
};

class SchemaBuilder : public Handle<HuddleSchemaBuilder, huddle_schema_builder_free> {
public:
    using Handle::Handle;

    static Result<SchemaBuilder> create() { return detail::get<SchemaBuilder>(huddle_schema_builder_new); }
    Result<uint32_t> add_feature(const char* name, const HuddleFeature& declared, Span<const char* const> values = {}) {
        return detail::get<uint32_t>(huddle_schema_builder_add_feature, raw(), name, &declared, values.data(),
                                     detail::count(values));
    }
    Result<> set_health(uint32_t feature_id) {
        return detail::call(huddle_schema_builder_set_health, raw(), feature_id);
    }
    Result<uint32_t> add_side_feature(const char* name) {
        return detail::get<uint32_t>(huddle_schema_builder_add_side_feature, raw(), name);
    }
    Result<> set_step_seconds(float seconds) {
        return detail::call(huddle_schema_builder_set_step_seconds, raw(), seconds);
    }
    Result<> set_up_axis(uint32_t axis) { return detail::call(huddle_schema_builder_set_up_axis, raw(), axis); }
    Result<uint32_t> add_action(const char* name, const HuddleTargeting& kind) {
        return detail::get<uint32_t>(huddle_schema_builder_add_action, raw(), name, &kind);
    }
    Result<uint32_t> add_class(const char* name, Span<const uint32_t> features, Span<const uint32_t> actions) {
        return detail::get<uint32_t>(huddle_schema_builder_add_class, raw(), name, features.data(),
                                     detail::count(features), actions.data(), detail::count(actions));
    }
    Result<> add_rename(const char* old_name, const char* new_name) {
        return detail::call(huddle_schema_builder_add_rename, raw(), old_name, new_name);
    }
    Result<Schema> build() const { return detail::get<Schema>(huddle_schema_new, raw()); }
};

class Similarity : public Handle<HuddleSimilarity, huddle_similarity_free> {
public:
    using Handle::Handle;

    static Result<Similarity> create(Span<const HuddleTerm> summands, bool euclidean = false) {
        return detail::get<Similarity>(huddle_similarity_new, summands.data(), detail::count(summands), euclidean);
    }
    Result<std::vector<HuddleTerm>> terms() const { return detail::list<HuddleTerm>(huddle_similarity_terms, raw()); }
};

namespace detail {

// Calls a function that takes a SAP as its struct, situation and note.
template <class Function, class... Index>
Result<> put_sap(Function function, HuddleStrategy* strategy, const Sap& sap, Index... index) {
    return call(function, strategy, index..., &sap, sap.situation.data(), static_cast<uint32_t>(sap.situation.size()),
                sap.note.c_str());
}

// What `text_of` makes of a SAP's `json` with its other fields laid over it.
template <class Function>
Result<std::string> whole_sap(Function text_of, const HuddleRoster* roster, const Sap& sap) {
    auto draft = get<Handle<HuddleStrategy, huddle_strategy_free>>(huddle_strategy_new, roster);
    if (!draft) return draft.error();
    Result<> outcome = call(huddle_strategy_insert_json, draft->raw(), 0u, sap.json.c_str());
    if (outcome) outcome = put_sap(huddle_strategy_replace, draft->raw(), sap, 0u);
    if (!outcome) return outcome.error();
    return get<std::string>(text_of, draft->raw(), 0u);
}

}  // namespace detail

class Roster : public Handle<HuddleRoster, huddle_roster_free> {
public:
    using Handle::Handle;

    Result<HuddleRosterInfo> info() const { return detail::get<HuddleRosterInfo>(huddle_roster_info, raw()); }
    Result<Schema> schema() const { return detail::get<Schema>(huddle_roster_schema, raw()); }
    Result<uint32_t> find(const char* agent_name) const {
        return detail::get<uint32_t>(huddle_roster_find, raw(), agent_name);
    }
    Result<std::string> name(uint32_t agent) const {
        return detail::get<std::string>(huddle_roster_name, raw(), agent);
    }
    Result<HuddleSlot> slot(uint32_t agent) const { return detail::get<HuddleSlot>(huddle_roster_slot, raw(), agent); }
    Result<Similarity> similarity(uint32_t agent) const {
        return detail::get<Similarity>(huddle_roster_similarity, raw(), agent);
    }
    Result<bool> is_coach_only(uint32_t action_id) const {
        return detail::get<bool>(huddle_roster_is_coach_only, raw(), action_id);
    }
    Result<uint32_t> value_index(uint32_t agent, uint32_t feature_id) const {
        return detail::get<uint32_t>(huddle_roster_value_index, raw(), agent, feature_id);
    }

    Result<std::string> describe(const Sap& sap) const {
        if (!sap.json.empty()) return detail::whole_sap(huddle_strategy_describe_sap, raw(), sap);
        return detail::get<std::string>(huddle_roster_describe_sap, raw(), &sap, sap.situation.data(),
                                        static_cast<uint32_t>(sap.situation.size()));
    }
    Result<std::string> describe(Span<const HuddleReading> situation) const {
        return detail::get<std::string>(huddle_roster_describe_situation, raw(), situation.data(),
                                        detail::count(situation));
    }
    Result<std::string> describe(const HuddleAction& what) const {
        return detail::get<std::string>(huddle_roster_describe_action, raw(), &what);
    }
    Result<std::string> describe(const HuddleOrder& order) const {
        return detail::get<std::string>(huddle_roster_describe_order, raw(), &order);
    }
    Result<std::string> describe(const HuddleMeasure& read) const {
        return detail::get<std::string>(huddle_roster_describe_measure, raw(), &read);
    }
    Result<std::string> describe(const HuddleOwner& whose) const {
        return detail::get<std::string>(huddle_roster_describe_owner, raw(), &whose);
    }
};

class RosterBuilder : public Handle<HuddleRosterBuilder, huddle_roster_builder_free> {
public:
    using Handle::Handle;

    static Result<RosterBuilder> create(const Schema& schema) {
        return detail::get<RosterBuilder>(huddle_roster_builder_new, schema.raw());
    }
    Result<uint32_t> add_agent(const char* name, uint32_t class_id, HuddleSide side, HuddleController controller) {
        return detail::get<uint32_t>(huddle_roster_builder_add_agent, raw(), name, class_id, side, controller);
    }
    // A party member that follows the strategy.
    Result<uint32_t> add_member(const char* name, uint32_t class_id) {
        return add_agent(name, class_id, HUDDLE_SIDE_PARTY, HUDDLE_CONTROLLER_STRATEGY);
    }
    // An enemy that the opponent model plays.
    Result<uint32_t> add_enemy(const char* name, uint32_t class_id) {
        return add_agent(name, class_id, HUDDLE_SIDE_ENEMY, HUDDLE_CONTROLLER_MODEL);
    }
    Result<> set_similarity(const Similarity& everyones) {
        return detail::call(huddle_roster_builder_set_similarity, raw(), nullptr, everyones.raw());
    }
    Result<> set_similarity(const HuddleOwner& whose, const Similarity& similarity) {
        return detail::call(huddle_roster_builder_set_similarity, raw(), &whose, similarity.raw());
    }
    Result<> set_model_similarity(const Similarity& everyones) {
        return detail::call(huddle_roster_builder_set_model_similarity, raw(), nullptr, everyones.raw());
    }
    Result<> set_model_similarity(const HuddleOwner& whose, const Similarity& similarity) {
        return detail::call(huddle_roster_builder_set_model_similarity, raw(), &whose, similarity.raw());
    }
    Result<> share(uint32_t class_id) { return detail::call(huddle_roster_builder_share, raw(), class_id); }
    Result<> set_coach_only(uint32_t action_id) {
        return detail::call(huddle_roster_builder_set_coach_only, raw(), action_id);
    }
    Result<> add_rename(const char* old_name, const char* new_name) {
        return detail::call(huddle_roster_builder_add_rename, raw(), old_name, new_name);
    }
    Result<Roster> build() const { return detail::get<Roster>(huddle_roster_new, raw()); }
};

}  // namespace huddle

#endif  // HUDDLE_GAME_HPP
