// A game described in JSON.

#ifndef HUDDLE_DESCRIPTION_HPP
#define HUDDLE_DESCRIPTION_HPP

#include "learning.hpp"

namespace huddle {

struct GameDescription {
    Roster roster;
    Goal goal;

    // As `huddle_game_description_from_json`.
    static Result<GameDescription> from_json(std::string_view json) {
        return {std::in_place, [&](GameDescription& game, HuddleError* error) {
                    detail::Output<Roster> cast;
                    detail::Output<Goal> wanted;
                    const HuddleStatus status =
                        huddle_game_description_from_json(json.data(), json.size(), &cast.raw, &wanted.raw, error);
                    game.roster = cast.take();
                    game.goal = wanted.take();
                    return status;
                }};
    }
};

}  // namespace huddle

#endif  // HUDDLE_DESCRIPTION_HPP
