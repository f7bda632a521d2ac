// Ways to write the plain structs of huddle.h, since C++17 has no designated initialisers.

#ifndef HUDDLE_VALUES_HPP
#define HUDDLE_VALUES_HPP

#include <limits>

#include "core.hpp"

namespace huddle {

using Order = HuddleOrder;

inline constexpr Order no_order{HUDDLE_NONE, HUDDLE_NONE, {0, 0, 0}};
inline constexpr float any_range = std::numeric_limits<float>::infinity();

// A feature's value: one number, or a position's two or three.
struct Value {
    template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
    constexpr Value(Number number) noexcept : x(static_cast<float>(number)) {}
    constexpr Value(float first, float second) noexcept : x(first), y(second), width(2) {}
    constexpr Value(float first, float second, float third) noexcept : x(first), y(second), z(third), width(3) {}

    float x = 0, y = 0, z = 0;
    uint32_t width = 1;
};

namespace feature {
constexpr HuddleFeature scalar(float least, float greatest) {
    return {HUDDLE_FEATURE_SCALAR, 0, {least, 0, 0}, {greatest, 0, 0}};
}
// On a plane or in space, as its corners are.
constexpr HuddleFeature position(Value least, Value greatest) {
    const HuddleFeatureKind kind = greatest.width == 3 ? HUDDLE_FEATURE_POSITION3 : HUDDLE_FEATURE_POSITION2;
    return {kind, 0, {least.x, least.y, least.z}, {greatest.x, greatest.y, greatest.z}};
}
constexpr HuddleFeature flag() { return {HUDDLE_FEATURE_FLAG, 0, {}, {}}; }
// Its values are named where it is added.
constexpr HuddleFeature category() { return {HUDDLE_FEATURE_CATEGORY, 0, {}, {}}; }
constexpr HuddleFeature of_world(HuddleFeature declared) { return declared.of_world = 1, declared; }
}  // namespace feature

namespace targeting {
constexpr HuddleTargeting none() { return {HUDDLE_TARGETING_NONE, 0, 0}; }
constexpr HuddleTargeting agent(HuddleAmong among, float range = any_range) {
    return {HUDDLE_TARGETING_AGENT, among, range};
}
constexpr HuddleTargeting point(float range = any_range) { return {HUDDLE_TARGETING_POINT, 0, range}; }
constexpr HuddleTargeting move(float stride) { return {HUDDLE_TARGETING_MOVE, 0, stride}; }
}  // namespace targeting

namespace owner {
constexpr HuddleOwner agent(uint32_t id) { return {HUDDLE_OWNER_AGENT, id}; }
constexpr HuddleOwner every(uint32_t class_id) { return {HUDDLE_OWNER_CLASS, class_id}; }
}  // namespace owner

namespace subject {
constexpr HuddleSubject me() { return {}; }
constexpr HuddleSubject target() { return {HUDDLE_SUBJECT_TARGET, 0, 0, 0, 0, 0}; }
constexpr HuddleSubject agent(uint32_t id) { return {HUDDLE_SUBJECT_AGENT, id, 0, 0, 0, 0}; }
constexpr HuddleSubject nearest(HuddleAmong among) { return {HUDDLE_SUBJECT_NEAREST, 0, among, 0, 0, 0}; }
constexpr HuddleSubject farthest(HuddleAmong among) { return {HUDDLE_SUBJECT_FARTHEST, 0, among, 0, 0, 0}; }
constexpr HuddleSubject lowest(uint32_t feature_id, HuddleAmong among) {
    return {HUDDLE_SUBJECT_LOWEST, feature_id, among, 0, 0, 0};
}
constexpr HuddleSubject highest(uint32_t feature_id, HuddleAmong among) {
    return {HUDDLE_SUBJECT_HIGHEST, feature_id, among, 0, 0, 0};
}
constexpr HuddleSubject of_class(HuddleSubject selector, uint32_t class_id) {
    selector.filters |= HUDDLE_FILTER_CLASS;
    selector.class_id = class_id;
    return selector;
}
constexpr HuddleSubject within(HuddleSubject selector, float distance) {
    selector.filters |= HUDDLE_FILTER_WITHIN;
    selector.within = distance;
    return selector;
}
}  // namespace subject

namespace measure {
constexpr HuddleMeasure of(HuddleSubject whom, uint32_t feature_id) {
    return {HUDDLE_MEASURE_FEATURE, feature_id, whom, {}};
}
constexpr HuddleMeasure my(uint32_t feature_id) { return of(subject::me(), feature_id); }
constexpr HuddleMeasure world(uint32_t feature_id) { return {HUDDLE_MEASURE_WORLD, feature_id, {}, {}}; }
constexpr HuddleMeasure offset(HuddleSubject whom) { return {HUDDLE_MEASURE_OFFSET, 0, whom, {}}; }
constexpr HuddleMeasure distance_to(HuddleSubject to, HuddleSubject from = subject::me()) {
    return {HUDDLE_MEASURE_DISTANCE, 0, to, from};
}
}  // namespace measure

constexpr HuddleTerm term(HuddleMeasure compared, float weight = 1, float span = 0) { return {compared, weight, span}; }

namespace action {
constexpr HuddleAction plain(uint32_t kind) { return {kind, HUDDLE_AIM_NONE, {}, {}}; }
constexpr HuddleAction wait() { return plain(HUDDLE_NONE); }
constexpr HuddleAction on(uint32_t kind, HuddleSubject whom) { return {kind, HUDDLE_AIM_ON, whom, {}}; }
constexpr HuddleAction at(uint32_t kind, Value point) {
    return {kind, HUDDLE_AIM_POINT, {}, {point.x, point.y, point.z}};
}
constexpr HuddleAction toward(uint32_t kind, HuddleSubject whom) { return {kind, HUDDLE_AIM_TOWARD, whom, {}}; }
constexpr HuddleAction away(uint32_t kind, HuddleSubject whom) { return {kind, HUDDLE_AIM_AWAY, whom, {}}; }
}  // namespace action

// Whom a condition is about.
struct Who {
    HuddleWho kind;
    uint32_t id;
};

namespace who {
constexpr Who world() { return {HUDDLE_WHO_WORLD, 0}; }
constexpr Who agent(uint32_t id) { return {HUDDLE_WHO_AGENT, id}; }
constexpr Who every(uint32_t class_id) { return {HUDDLE_WHO_CLASS, class_id}; }
constexpr Who side(HuddleSide which) { return {HUDDLE_WHO_SIDE, which}; }
}  // namespace who

namespace condition {
constexpr HuddleCondition dead(Who whom) { return {HUDDLE_CONDITION_DEAD, whom.kind, whom.id, 0, 0, 0, {}, 0}; }
constexpr HuddleCondition alive(Who whom) { return {HUDDLE_CONDITION_ALIVE, whom.kind, whom.id, 0, 0, 0, {}, 0}; }
constexpr HuddleCondition between(Who whom, uint32_t feature_id, float least, float greatest) {
    return {HUDDLE_CONDITION_BETWEEN, whom.kind, whom.id, feature_id, least, greatest, {}, 0};
}
// `HUDDLE_CONDITION_NEAR`; Windows has a macro named `near`.
constexpr HuddleCondition near_to(Who whom, uint32_t feature_id, Value value, float tolerance = 0) {
    return {HUDDLE_CONDITION_NEAR, whom.kind, whom.id, feature_id, 0, 0, {value.x, value.y, value.z}, tolerance};
}
}  // namespace condition

// A whole situation-action pair: `Sap(owner, action).when(measure, value)`.
struct Sap : HuddleSap {
    Sap() : HuddleSap{} {}
    Sap(HuddleOwner whose, HuddleAction what) : HuddleSap{whose, what, HUDDLE_ORIGIN_PLAYER, 0, 0} {}

    Sap& when(HuddleMeasure read, Value value) {
        situation.push_back({read, {value.x, value.y, value.z}});
        return *this;
    }
    Sap& guard(float share) {
        is_guard = 1;
        tolerance = share;
        return *this;
    }

    std::vector<HuddleReading> situation;
    std::string note;
    // Set by `Strategy::sap` where the aim is `HUDDLE_AIM_OTHER`, so that a copy loses nothing. The other fields win.
    std::string json;
};

}  // namespace huddle

#endif  // HUDDLE_VALUES_HPP
