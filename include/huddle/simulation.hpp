// The host's side: filling in frames, and the game that the learner plays.

#ifndef HUDDLE_SIMULATION_HPP
#define HUDDLE_SIMULATION_HPP

#include "game.hpp"

namespace huddle {

// Fills in a cleared frame. It keeps its first error and then ignores the rest, so its calls can be chained.
class FrameWriter {
public:
    explicit FrameWriter(HuddleFrame* frame) noexcept : frame_(frame) {}

    // Sets an agent's status. `set`, `legal`, `legal_mask`, `block` and `began` then speak of that agent.
    FrameWriter& agent(uint32_t id, HuddleAgentStatus status) noexcept {
        agent_ = id;
        return write(huddle_frame_set_status, id, status);
    }
    // `set` then speaks of the world, as it does at first.
    FrameWriter& world() noexcept { return agent_ = HUDDLE_NONE, *this; }

    FrameWriter& set(uint32_t feature_id, Value value) noexcept {
        const float numbers[] = {value.x, value.y, value.z};
        return write(huddle_frame_set_value, agent_, feature_id, numbers, value.width);
    }
    FrameWriter& legal(uint32_t action_id, bool is_legal) noexcept {
        return write(huddle_frame_set_legal, agent_, action_id, is_legal);
    }
    FrameWriter& legal_mask(uint64_t mask) noexcept { return write(huddle_frame_set_legal_mask, agent_, mask); }
    FrameWriter& block(uint32_t target) noexcept { return write(huddle_frame_block, agent_, target); }
    FrameWriter& began(const Order& order) noexcept { return write(huddle_frame_set_began, agent_, &order); }
    FrameWriter& fitness(float so_far) noexcept { return write(huddle_frame_set_fitness, so_far); }
    FrameWriter& over() noexcept { return write(huddle_frame_set_over); }
    // Replaces everything with one row of flat arrays.
    FrameWriter& fill(const HuddleFrames& frames, uint32_t row = 0) noexcept {
        return write(huddle_frame_fill, &frames, row);
    }

    Result<> result() const noexcept { return error_.status_ == HUDDLE_OK ? Result<>() : Result<>(error_); }

private:
    template <class Function, class... Inputs>
    FrameWriter& write(Function function, Inputs... inputs) noexcept {
        if (error_.status_ == HUDDLE_OK) error_.status_ = function(frame_, inputs..., &error_.raw_);
        return *this;
    }

    HuddleFrame* frame_;
    uint32_t agent_ = HUDDLE_NONE;
    Error error_;
};

// A copy of the game that the library can play. To fail, return an `Error`, or throw: the exception is caught
// before it reaches the library, and thrown again from the call that was playing.
class Simulation {
public:
    virtual ~Simulation() = default;

    // Goes back to the save point, with all randomness from `seed`. A modelled agent not `known` stays out.
    virtual Result<> reset(uint64_t seed, Span<const uint8_t> known) = 0;
    // Writes what the party sees now. The writer's own errors are reported without being returned.
    virtual Result<> observe(FrameWriter& frame) = 0;
    // Advances to the next decision tick, given one order a slot. The game may refuse an order.
    virtual Result<> step(Span<const Order> orders) = 0;
};

class Frame : public Handle<HuddleFrame, huddle_frame_free> {
public:
    using Handle::Handle;

    static Result<Frame> create(const Roster& roster) { return detail::get<Frame>(huddle_frame_new, roster.raw()); }
    Result<Frame> clone() const { return detail::get<Frame>(huddle_frame_clone, raw()); }
    Result<> clear() { return detail::call(huddle_frame_clear, raw()); }
    // Clears the frame, and has `fill(FrameWriter&)` fill it in.
    template <class Fill>
    Result<> write(Fill&& fill) {
        if (Result<> cleared = clear(); !cleared) return cleared;
        FrameWriter writer(raw());
        std::forward<Fill>(fill)(writer);
        return writer.result();
    }
    // Replaces the frame with what a game shows now.
    Result<> observe(Simulation& game) {
        Result<> observed;
        const Result<> written = write([&](FrameWriter& writer) { observed = game.observe(writer); });
        return observed ? written : observed;
    }

    Result<HuddleAgentStatus> status(uint32_t agent) const {
        return detail::get<HuddleAgentStatus>(huddle_frame_status, raw(), agent);
    }
    Result<> value(uint32_t agent, uint32_t feature_id, Span<float> numbers) const {
        return detail::call(huddle_frame_value, raw(), agent, feature_id, numbers.data(), detail::count(numbers));
    }
    Result<Order> began(uint32_t agent) const { return detail::get<Order>(huddle_frame_began, raw(), agent); }
};

namespace detail {

// A `Simulation` as a table of callbacks, for the length of one call.
class Bridge {
public:
    explicit Bridge(Simulation& game) noexcept : game_(game) {}
    Bridge(const Bridge&) = delete;
    Bridge& operator=(const Bridge&) = delete;

    // Gives the table to `use`, and then throws whatever a callback threw.
    template <class Use>
    auto lend(Use use) {
        const HuddleSimulation table{sizeof table, this, reset, observe, step, nullptr};
        auto result = use(&table);
#if HUDDLE_EXCEPTIONS
        if (thrown_) std::rethrow_exception(thrown_);
#endif
        return result;
    }

private:
    template <class Callback>
    static HuddleStatus guarded(void* user, HuddleError* error, Callback callback) noexcept {
        Bridge& bridge = *static_cast<Bridge*>(user);
#if HUDDLE_EXCEPTIONS
        try {
            return report(callback(bridge.game_), error);
        } catch (...) {
            bridge.thrown_ = std::current_exception();
            return HUDDLE_ERROR_HOST;
        }
#else
        return report(callback(bridge.game_), error);
#endif
    }

    static HuddleStatus report(const Result<>& result, HuddleError* error) noexcept {
        if (!result) std::snprintf(error->message, sizeof error->message, "%s", result.error().what());
        return result.error().status();
    }

    static HuddleStatus reset(void* user, uint64_t seed, const uint8_t* known, uint32_t agents, HuddleError* error) {
        return guarded(user, error, [&](Simulation& game) { return game.reset(seed, {known, agents}); });
    }

    static HuddleStatus observe(void* user, HuddleFrame* frame, HuddleError* error) {
        FrameWriter writer(frame);
        const HuddleStatus status = guarded(user, error, [&](Simulation& game) { return game.observe(writer); });
        return status != HUDDLE_OK ? status : report(writer.result(), error);
    }

    static HuddleStatus step(void* user, const HuddleOrder* orders, uint32_t agents, HuddleError* error) {
        return guarded(user, error, [&](Simulation& game) { return game.step({orders, agents}); });
    }

    Simulation& game_;
    std::exception_ptr thrown_;
};

}  // namespace detail

// What `check_host` found. Its `kind` is `HUDDLE_HOST_FAULT_NONE` for a sound simulation.
struct HostFault : HuddleHostFault {
    std::string words;
};

inline Result<HuddleCheckOptions> check_options() {
    return detail::sized<HuddleCheckOptions>(huddle_check_options_init);
}

inline Result<HostFault> check_host(const Roster& roster, Simulation& game, const HuddleCheckOptions& options) {
    return detail::Bridge(game).lend([&](const HuddleSimulation* table) {
        return Result<HostFault>(std::in_place, [&](HostFault& fault, HuddleError* error) {
            detail::Output<std::string> words;
            const HuddleStatus status = huddle_check_host(roster.raw(), table, &options, &fault, &words.raw, error);
            fault.words = words.take();
            return status;
        });
    });
}

}  // namespace huddle

#endif  // HUDDLE_SIMULATION_HPP
