// What the player has seen: traces, views and opponent models. Given `dropped`, a load leaves out what the game no
// longer has and says so there; without it, such a save is refused.

#ifndef HUDDLE_OBSERVATION_HPP
#define HUDDLE_OBSERVATION_HPP

#include "simulation.hpp"

namespace huddle {

class Trace : public Handle<HuddleTrace, huddle_trace_free> {
public:
    using Handle::Handle;

    Result<HuddleRecordingInfo> info() const { return detail::get<HuddleRecordingInfo>(huddle_trace_info, raw()); }
    Result<Roster> roster() const { return detail::get<Roster>(huddle_trace_roster, raw()); }
    Result<> read(uint32_t step, Frame& frame) const {
        return detail::call(huddle_trace_read, raw(), step, frame.raw());
    }
    Result<bool> equals(const Trace& other) const { return detail::get<bool>(huddle_trace_equals, raw(), other.raw()); }
    Result<Bytes> to_bytes() const { return detail::get<Bytes>(huddle_trace_to_bytes, raw()); }
    static Result<Trace> from_bytes(const Roster& cast, Span<const uint8_t> save, std::string* dropped = nullptr) {
        return detail::load<Trace>(huddle_trace_from_bytes, cast.raw(), save, dropped);
    }
};

class Recorder : public Handle<HuddleRecorder, huddle_recorder_free> {
public:
    using Handle::Handle;

    static Result<Recorder> create(const Roster& roster, uint32_t frame_count) {
        return detail::get<Recorder>(huddle_recorder_new, roster.raw(), frame_count);
    }
    Result<> record(const Frame& frame) { return detail::call(huddle_recorder_record, raw(), frame.raw()); }
    Result<HuddleRecordingInfo> info() const { return detail::get<HuddleRecordingInfo>(huddle_recorder_info, raw()); }
    Result<Trace> finish() { return detail::get<Trace>(huddle_recorder_finish, raw()); }
};

class View : public Handle<HuddleView, huddle_view_free> {
public:
    using Handle::Handle;

    static Result<View> create(const Roster& roster, uint32_t trace_count) {
        return detail::get<View>(huddle_view_new, roster.raw(), trace_count);
    }
    Result<View> clone() const { return detail::get<View>(huddle_view_clone, raw()); }
    Result<HuddleViewInfo> info() const { return detail::get<HuddleViewInfo>(huddle_view_info, raw()); }
    Result<> add(const Trace& recorded) { return detail::call(huddle_view_add, raw(), recorded.raw()); }
    Result<Trace> trace(uint32_t index) const { return detail::get<Trace>(huddle_view_trace, raw(), index); }
    Result<> reveal(const HuddleFact& fact) { return detail::call(huddle_view_reveal, raw(), &fact); }
    Result<bool> knows(const HuddleFact& fact) const { return detail::get<bool>(huddle_view_knows, raw(), &fact); }
    Result<> prefer(const HuddleSighting& sighting) { return detail::call(huddle_view_prefer, raw(), &sighting); }
    Result<View> carry_over(const Roster& roster) const {
        return detail::get<View>(huddle_view_carry_over, raw(), roster.raw());
    }
    Result<Bytes> to_bytes() const { return detail::get<Bytes>(huddle_view_to_bytes, raw()); }
    static Result<View> from_bytes(const Roster& cast, Span<const uint8_t> save, std::string* dropped = nullptr) {
        return detail::load<View>(huddle_view_from_bytes, cast.raw(), save, dropped);
    }
};

class Comparison : public Handle<HuddleComparison, huddle_comparison_free> {
public:
    using Handle::Handle;

    Result<uint64_t> decisions() const { return detail::get<uint64_t>(huddle_comparison_decisions, raw()); }
    Result<std::vector<HuddleSurprise>> surprises() const {
        return detail::list<HuddleSurprise>(huddle_comparison_surprises, raw());
    }
};

class Model : public Handle<HuddleModel, huddle_model_free> {
public:
    using Handle::Handle;

    static Result<Model> create(const View& view, HuddleModelOptions parts) {
        return detail::get<Model>(huddle_model_new, view.raw(), parts);
    }
    Result<HuddleModelInfo> info() const { return detail::get<HuddleModelInfo>(huddle_model_info, raw()); }
    Result<std::vector<HuddleConflict>> conflicts() const {
        return detail::list<HuddleConflict>(huddle_model_conflicts, raw());
    }
    Result<std::vector<HuddleConflict>> conflicts_in(const View& view) const {
        return detail::list<HuddleConflict>(huddle_model_conflicts_in, raw(), view.raw());
    }
    Result<Comparison> compare(const Trace& trace) const {
        return detail::get<Comparison>(huddle_model_compare, raw(), trace.raw());
    }
};

}  // namespace huddle

#endif  // HUDDLE_OBSERVATION_HPP
