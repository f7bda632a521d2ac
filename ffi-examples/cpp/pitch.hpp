// The game: a free kick in football, three attackers against two defenders. It knows nothing of learning.

#ifndef PITCH_HPP
#define PITCH_HPP

#include <array>
#include <huddle.hpp>
#include <random>

// Ids count from 0 in the order that `describe_game` declares them.
enum Feature : uint32_t { Position, HasBall, Scored };
enum Action : uint32_t { Run, Pass, Shoot, Tackle };
enum Role : uint32_t { Attacker, Defender };
enum Player : uint32_t { Taker, Winger, Striker, Stopper, Sweeper, Players };

constexpr uint32_t max_steps = 40;

// In metres. The goal is in the middle of the right-hand edge.
struct Spot {
    float x, y;
};
constexpr Spot corner{40, 30};
constexpr Spot goal_mouth{40, 15};

using Orders = std::array<huddle::Order, Players>;

huddle::Roster describe_game();

class Pitch final : public huddle::Simulation {
public:
    huddle::Result<> reset(uint64_t seed, huddle::Span<const uint8_t> known) override;
    huddle::Result<> observe(huddle::FrameWriter& frame) override;
    huddle::Result<> step(huddle::Span<const huddle::Order> orders) override;

    // The real defenders. The learner never calls this: it plays against a model of what was recorded.
    void defend(Orders& orders) const;

    bool is_over() const { return over_; }
    bool has_scored() const { return scored_; }

private:
    float roll();
    bool is_covered(Spot from, Spot to) const;
    bool can_shoot() const;
    float chance_to_score() const;
    bool play_ball(const huddle::Order& order);
    void run(uint32_t player, Spot to);

    std::mt19937_64 dice_;
    std::array<Spot, Players> spots_{};
    Orders began_{};
    uint32_t carrier_ = Taker;
    float best_threat_ = 0;
    bool scored_ = false;
    bool over_ = false;
};

#endif  // PITCH_HPP
