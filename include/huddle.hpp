// Huddle for C++17: header-only, with or without exceptions and RTTI. docs/c-and-cpp.md is the guide.
//
// A method is the C function of the same name, and huddle.h says what it does, whether it is thread-safe and
// whether it allocates: `Pilot::decide` is `huddle_pilot_decide`, and `Pilot::create` is `huddle_pilot_new`.
// Classes own their handles and can be moved but not copied. A call that can fail returns a `Result`.

#ifndef HUDDLE_HPP
#define HUDDLE_HPP

#include "huddle/core.hpp"
#include "huddle/description.hpp"
#include "huddle/game.hpp"
#include "huddle/learning.hpp"
#include "huddle/observation.hpp"
#include "huddle/simulation.hpp"
#include "huddle/strategy.hpp"
#include "huddle/values.hpp"

#endif  // HUDDLE_HPP
