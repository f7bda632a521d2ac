#include "pitch.hpp"

#include <algorithm>
#include <cmath>

namespace {

constexpr float step_seconds = 0.15f;

// In metres, and metres a step.
constexpr float pass_range = 25, shot_range = 14, tackle_range = 1.5f, interception_range = 1;
constexpr float sprint_speed = 1.2f, dribble_speed = 0.7f, defender_speed = 0.9f;
constexpr float tackle_chance = 0.7f;

float distance(Spot a, Spot b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

Spot between(Spot a, Spot b, float share) { return {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share}; }

float distance_to_path(Spot spot, Spot from, Spot to) {
    const float length = std::max(distance(from, to), 0.01f);
    const float along = ((spot.x - from.x) * (to.x - from.x) + (spot.y - from.y) * (to.y - from.y)) / (length * length);
    return distance(spot, between(from, to, std::clamp(along, 0.0f, 1.0f)));
}

}  // namespace

huddle::Roster describe_game() {
    using namespace huddle;
    auto words = *SchemaBuilder::create();
    words.set_step_seconds(step_seconds).value();
    words.add_feature("position", feature::position({0, 0}, {corner.x, corner.y})).value();
    words.add_feature("possession", feature::flag()).value();
    words.add_feature("scored", feature::of_world(feature::flag())).value();
    words.add_action("run", targeting::move(5)).value();
    words.add_action("pass", targeting::agent(HUDDLE_AMONG_ALLIES, pass_range)).value();
    words.add_action("shoot", targeting::none()).value();
    words.add_action("tackle", targeting::agent(HUDDLE_AMONG_ENEMIES, tackle_range)).value();
    words.add_class("attacker", {Position, HasBall}, {Run, Pass, Shoot}).value();
    words.add_class("defender", {Position}, {Run, Tackle}).value();

    auto cast = *RosterBuilder::create(*words.build());
    for (const char* name : {"taker", "winger", "striker"}) cast.add_member(name, Attacker).value();
    for (const char* name : {"stopper", "sweeper"}) cast.add_enemy(name, Defender).value();
    const HuddleTerm what_matters[] = {term(measure::my(HasBall), 2), term(measure::my(Position), 2),
                                       term(measure::distance_to(subject::nearest(HUDDLE_AMONG_ENEMIES)), 1, 10)};
    cast.set_similarity(owner::every(Attacker), *Similarity::create(what_matters, true)).value();
    return *cast.build();
}

huddle::Result<> Pitch::reset(uint64_t seed, huddle::Span<const uint8_t> /*known*/) {
    dice_.seed(seed);
    spots_ = {{{16, 15}, {17, 4}, {18, 25}, {26, 14}, {30, 17}}};
    for (const Player defender : {Stopper, Sweeper}) spots_[defender].y += 2 * roll() - 1;
    began_.fill(huddle::no_order);
    carrier_ = Taker;
    best_threat_ = 0;
    scored_ = over_ = false;
    return {};
}

huddle::Result<> Pitch::observe(huddle::FrameWriter& frame) {
    for (uint32_t player = 0; player < Players; player++) {
        frame.agent(player, HUDDLE_AGENT_READY)
            .set(Position, {spots_[player].x, spots_[player].y})
            .began(began_[player]);
        const bool has_ball = player == carrier_;
        if (player < Stopper) frame.set(HasBall, has_ball).legal(Pass, has_ball).legal(Shoot, has_ball && can_shoot());
        for (const Player mate : {Taker, Winger, Striker}) {
            if (has_ball && mate != player && is_covered(spots_[player], spots_[mate])) frame.block(mate);
        }
    }
    // A goal is rare at first, so the learner is also paid for getting the ball near.
    frame.world().set(Scored, scored_).fitness(best_threat_ + (scored_ ? 1.0f : 0.0f));
    if (over_) frame.over();
    return {};
}

huddle::Result<> Pitch::step(huddle::Span<const huddle::Order> orders) {
    began_.fill(huddle::no_order);
    const uint32_t had_ball = carrier_;
    if (play_ball(orders[had_ball])) began_[had_ball] = orders[had_ball];
    for (uint32_t player = 0; player < Players && !over_; player++) {
        const huddle::Order& order = orders[player];
        if (order.action == Run) run(player, {order.point[0], order.point[1]});
        if (order.action == Tackle && order.target == carrier_) over_ = roll() < tackle_chance;
        if (order.action == Run || order.action == Tackle) began_[player] = order;
    }
    best_threat_ = std::max(best_threat_, 1 - distance(spots_[carrier_], goal_mouth) / corner.x);
    return {};
}

void Pitch::defend(Orders& orders) const {
    const Spot ball = spots_[carrier_];
    for (const Player defender : {Stopper, Sweeper}) {
        const bool is_in_reach = distance(spots_[defender], ball) <= tackle_range;
        orders[defender] = {
            is_in_reach ? Tackle : Run, carrier_, {is_in_reach ? 0 : ball.x, is_in_reach ? 0 : ball.y, 0}};
    }
}

// The standard's distributions differ between compilers; its engines do not.
float Pitch::roll() { return static_cast<float>(dice_() >> 40) / (1 << 24); }

bool Pitch::is_covered(Spot from, Spot to) const {
    const auto covers = [&](Player defender) {
        return distance_to_path(spots_[defender], from, to) < interception_range;
    };
    return covers(Stopper) || covers(Sweeper);
}

bool Pitch::can_shoot() const {
    return distance(spots_[carrier_], goal_mouth) <= shot_range && !is_covered(spots_[carrier_], goal_mouth);
}

// Nearly certain within 8 m, and nothing at the edge of the range.
float Pitch::chance_to_score() const {
    return std::clamp((shot_range - distance(spots_[carrier_], goal_mouth)) / 6, 0.0f, 0.95f);
}

// Returns whether the carrier passed or shot.
bool Pitch::play_ball(const huddle::Order& order) {
    if (order.action == Pass) carrier_ = order.target;
    if (order.action == Shoot) {
        scored_ = roll() < chance_to_score();
        over_ = true;
    }
    return order.action == Pass || order.action == Shoot;
}

void Pitch::run(uint32_t player, Spot to) {
    const float speed = player >= Stopper ? defender_speed : player == carrier_ ? dribble_speed : sprint_speed;
    const float way = distance(spots_[player], to);
    spots_[player] = way <= speed ? to : between(spots_[player], to, speed / way);
}
