// Results, spans and owned handles: what every class of huddle.hpp is made of.

#ifndef HUDDLE_CORE_HPP
#define HUDDLE_CORE_HPP

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "../huddle.h"

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define HUDDLE_EXCEPTIONS 1
#else
#define HUDDLE_EXCEPTIONS 0
#endif

// What taking the value of a failed `Result` does. An engine may define its own, which must not return.
#ifndef HUDDLE_ON_FAILURE
#if HUDDLE_EXCEPTIONS
#define HUDDLE_ON_FAILURE(error) throw ::huddle::Error(error)
#else
#define HUDDLE_ON_FAILURE(error) (std::fprintf(stderr, "huddle: %s\n", (error).what()), std::abort())
#endif
#endif

namespace huddle {

using Bytes = std::vector<uint8_t>;

template <class T = void>
class Result;

// A status and its cause. It never allocates.
class Error : public std::exception {
public:
    // A failure of the host's own, to return from a `Simulation`.
    explicit Error(const char* message, HuddleStatus status = HUDDLE_ERROR_HOST) noexcept : status_(status) {
        std::snprintf(raw_.message, sizeof raw_.message, "%s", message);
    }

    HuddleStatus status() const noexcept { return status_; }
    const char* what() const noexcept override { return raw_.message; }

private:
    template <class>
    friend class Result;
    friend class FrameWriter;

    // Success, which does not pay for clearing the message.
    Error() noexcept { raw_.message[0] = '\0'; }

    HuddleStatus status_ = HUDDLE_OK;
    HuddleError raw_;
};

// Success, or an error.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() noexcept {}
    Result(const Error& error) noexcept : error_(error) {}
    // The outcome of `call(HuddleError*)`.
    template <class Call>
    Result(std::in_place_t, Call call) {
        error_.status_ = call(&error_.raw_);
    }

    bool ok() const noexcept { return error_.status_ == HUDDLE_OK; }
    explicit operator bool() const noexcept { return ok(); }
    const Error& error() const noexcept { return error_; }

    // On failure it throws the error, or without exceptions prints it and aborts.
    void value() const {
        if (!*this) HUDDLE_ON_FAILURE(error_);
    }

private:
    Error error_;
};

// A value, or an error. Unlike `std::expected`, `*` and `->` are checked as `value` is.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(const Error& error) : outcome_(error) {}
    // The outcome of `call(T&, HuddleError*)`.
    template <class Call>
    Result(std::in_place_t, Call call) : outcome_(std::in_place, [&](HuddleError* why) { return call(value_, why); }) {}

    bool ok() const noexcept { return outcome_.ok(); }
    explicit operator bool() const noexcept {
        static_assert(!std::is_same_v<T, bool>, "say which you mean: `*result` is the answer, `result.ok()` success");
        return ok();
    }
    const Error& error() const noexcept { return outcome_.error(); }

    T& value() & { return outcome_.value(), value_; }
    const T& value() const& { return outcome_.value(), value_; }
    T value() && { return std::move(value()); }
    T& operator*() & { return value(); }
    const T& operator*() const& { return value(); }
    T operator*() && { return std::move(value()); }
    T* operator->() { return &value(); }
    const T* operator->() const { return &value(); }

private:
    T value_{};
    Result<> outcome_;
};

// Borrowed items: a pointer and a count, an array, any contiguous container, or a braced list in a call.
template <class T>
class Span {
public:
    constexpr Span() noexcept = default;
    // A template, so that `{0, 1}` is a list of two numbers and never a null pointer.
    template <class Item>
    constexpr Span(Item* items, std::size_t count) noexcept : items_(items), count_(count) {}
    constexpr Span(const std::initializer_list<std::remove_const_t<T>>& items) noexcept
        : Span(items.begin(), items.size()) {}
    template <class Items,
              class = std::enable_if_t<std::is_convertible_v<decltype(std::data(std::declval<Items&>())), T*>>>
    constexpr Span(Items&& items) noexcept  // NOLINT(bugprone-forwarding-reference-overload): it copies alike.
        : Span(std::data(items), std::size(items)) {}

    constexpr T* data() const noexcept { return items_; }
    constexpr std::size_t size() const noexcept { return count_; }
    constexpr T* begin() const noexcept { return items_; }
    constexpr T* end() const noexcept { return items_ + count_; }
    constexpr T& operator[](std::size_t index) const noexcept { return items_[index]; }

private:
    T* items_ = nullptr;
    std::size_t count_ = 0;
};

// Owns a handle. One that is empty or was moved from makes every call fail with `HUDDLE_ERROR_NULL`.
template <class RawHandle, HuddleStatus (*Free)(RawHandle*, HuddleError*)>
class Handle {
public:
    using Raw = RawHandle;

    Handle() noexcept = default;
    // Takes over a handle that a C function made.
    explicit Handle(Raw* handle) noexcept : handle_(handle) {}

    Raw* raw() noexcept { return handle_.get(); }
    const Raw* raw() const noexcept { return handle_.get(); }
    // Gives the handle up, for the caller to free.
    Raw* release() noexcept { return handle_.release(); }

private:
    struct Deleter {
        void operator()(Raw* handle) const noexcept { Free(handle, nullptr); }
    };
    std::unique_ptr<Raw, Deleter> handle_;
};

namespace detail {

template <class T>
uint32_t count(Span<T> items) noexcept {
    return static_cast<uint32_t>(items.size());
}

// The place that a C function writes a `T` to.
template <class T, class = void>
struct Output {
    T raw{};
    T take() { return raw; }
};

template <>
struct Output<bool> {
    uint32_t raw = 0;
    bool take() const { return raw != 0; }
};

template <class T>
struct Output<T, std::void_t<typename T::Raw>> {
    typename T::Raw* raw = nullptr;
    T take() { return T(raw); }
};

template <class T>
struct Output<T, std::enable_if_t<std::is_same_v<T, std::string> || std::is_same_v<T, Bytes>>> {
    HuddleBuffer raw{};
    ~Output() { huddle_buffer_free(&raw, nullptr); }
    T take() { return T(raw.data, raw.data + raw.length); }
};

// Calls a function that has no output.
template <class Function, class... Inputs>
Result<> call(Function function, Inputs... inputs) {
    return {std::in_place, [&](HuddleError* error) { return function(inputs..., error); }};
}

// Calls a function that has one output.
template <class T, class Function, class... Inputs>
Result<T> get(Function function, Inputs... inputs) {
    return {std::in_place, [&](T& value, HuddleError* error) {
                Output<T> output;
                const HuddleStatus status = function(inputs..., &output.raw, error);
                value = output.take();
                return status;
            }};
}

// Calls a function that lists: once for the count, and once for the items.
template <class T, class Function, class... Inputs>
Result<std::vector<T>> list(Function function, Inputs... inputs) {
    return {std::in_place, [&](std::vector<T>& items, HuddleError* error) {
                uint32_t length = 0;
                const HuddleStatus status = function(inputs..., nullptr, 0, &length, error);
                items.resize(length);
                return status != HUDDLE_OK ? status : function(inputs..., items.data(), length, &length, error);
            }};
}

// Calls a function that fills in a struct which carries its size.
template <class T, class Function, class... Inputs>
Result<T> sized(Function function, Inputs... inputs) {
    return {std::in_place, [&](T& value, HuddleError* error) {
                value.size = sizeof value;
                return function(inputs..., &value, error);
            }};
}

// Calls a function that loads a save. Only with somewhere to say so may it drop what the game no longer has.
template <class T, class Function, class Byte>
Result<T> load(Function function, const HuddleRoster* roster, Span<Byte> save, std::string* dropped) {
    return {std::in_place, [&](T& value, HuddleError* error) {
                Output<T> loaded;
                Output<std::string> losses;
                const HuddleOnMissing missing = dropped ? HUDDLE_MISSING_DROP : HUDDLE_MISSING_REFUSE;
                const HuddleStatus status =
                    function(roster, save.data(), save.size(), missing, &loaded.raw, &losses.raw, error);
                value = loaded.take();
                if (dropped && status == HUDDLE_OK) *dropped = losses.take();
                return status;
            }};
}

}  // namespace detail

// Whether the library that was loaded has this header's ABI.
inline bool abi_matches() noexcept { return huddle_abi_version() == HUDDLE_ABI_VERSION; }

inline const char* version() noexcept { return huddle_version(); }

// As `huddle_allocator_set`. The strings and vectors that these headers return come from `operator new`.
inline Result<> set_allocator(HuddleAllocator allocator) {
    allocator.size = sizeof allocator;
    return detail::call(huddle_allocator_set, &allocator);
}

}  // namespace huddle

#endif  // HUDDLE_CORE_HPP
