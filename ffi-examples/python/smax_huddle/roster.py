"""A SMAX map in the library's terms."""

import json
from typing import Any

import numpy as np

from .abi import call, ffi, get, lib, owned, struct

POSITION, HEALTH, COOLDOWN, WON = range(4)
MOVE = 0  # Each unit type's attack follows, since each has its own range.
STRIDE = 2.0  # About what a unit covers in a step.
LONGEST_COOLDOWN = 2.0


class Roster:
    """One slot for each type that each unit can have, since a slot's class is fixed."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self.names: list[str] = game.unit_type_names
        if game.smacv2_unit_type_generation:
            pairs = [(unit, kind) for unit in range(game.num_agents) for kind in range(len(self.names))]
        else:
            pairs = list(enumerate(np.asarray(game.scenario).tolist()))
        self.unit_of, self.type_of = np.array(pairs).T
        self.party_types = sorted({kind for unit, kind in pairs if unit < game.num_allies})
        self.slot_of = np.zeros((game.num_agents, len(self.names)), np.int32)
        self.slot_of[self.unit_of, self.type_of] = np.arange(len(pairs))

        cast = get("roster_builder_new", self._schema())
        for unit, kind in pairs:
            ours = (lib.HUDDLE_SIDE_PARTY, lib.HUDDLE_CONTROLLER_STRATEGY)
            theirs = (lib.HUDDLE_SIDE_ENEMY, lib.HUDDLE_CONTROLLER_MODEL)
            name = f"{game.agents[unit]}_{self.names[kind]}"
            get("roster_builder_add_agent", cast, name, kind, *(ours if unit < game.num_allies else theirs))
        for kind in self.party_types:
            call("roster_builder_share", cast, kind)
        call("roster_builder_set_similarity", cast, None, _similarity())
        self.handle = get("roster_new", cast)
        self.slots = len(pairs)
        self.value_count: int = get("roster_info", self.handle).value_count

    def value_indexes(self, feature: int) -> np.ndarray:
        """Where each slot's value of a feature lies in a frame."""
        return np.array([get("roster_value_index", self.handle, slot, feature) for slot in range(self.slots)])

    def strategy(self, saps: list[dict[str, Any]]) -> Any:
        """Gives the same SAPs to every type of the party, each with its own attack and reach."""
        drawn = []
        for kind in self.party_types:
            text = json.dumps(saps).replace("REACH", str(self.game.unit_type_attack_ranges[kind]))
            drawn += [{"class": self.names[kind]} | sap for sap in json.loads(text.replace("TYPE", self.names[kind]))]
        text = json.dumps({"saps": drawn})
        strategy: Any = ffi.new("HuddleStrategy **")
        call("strategy_from_json", self.handle, text, len(text), lib.HUDDLE_MISSING_REFUSE, strategy, None)
        return owned(strategy[0])

    def _schema(self) -> Any:
        game, words = self.game, get("schema_builder_new")
        features = {
            "position": struct(
                "Feature", kind=lib.HUDDLE_FEATURE_POSITION2, greatest=[game.map_width, game.map_height]
            ),
            "health": struct("Feature", greatest=[float(game.unit_type_health.max())]),
            "cooldown": struct("Feature", greatest=[LONGEST_COOLDOWN]),
            "won": struct("Feature", kind=lib.HUDDLE_FEATURE_FLAG, of_world=1),
        }
        for name, feature in features.items():
            get("schema_builder_add_feature", words, name, feature, None, 0)
        call("schema_builder_set_health", words, HEALTH)
        call("schema_builder_set_step_seconds", words, game.time_per_step * game.world_steps_per_env_step)
        move = struct("Targeting", kind=lib.HUDDLE_TARGETING_MOVE, range=STRIDE)
        get("schema_builder_add_action", words, "move", move)
        for name, reach in zip(self.names, game.unit_type_attack_ranges.tolist(), strict=True):
            kind = struct("Targeting", kind=lib.HUDDLE_TARGETING_AGENT, range=reach)
            attack = get("schema_builder_add_action", words, f"{name}-attack", kind)
            get("schema_builder_add_class", words, name, [POSITION, HEALTH, COOLDOWN], 3, [MOVE, attack], 2)
        return get("schema_new", words)


def _similarity() -> Any:
    """What a unit goes by: its health, its weapon, and how near and how hurt the nearest enemy is."""
    nearest = {"kind": lib.HUDDLE_SUBJECT_NEAREST, "among": lib.HUDDLE_AMONG_ENEMIES}
    terms = [
        {"measure": {"feature": HEALTH}, "weight": 1},
        {"measure": {"feature": COOLDOWN}, "weight": 1},
        {"measure": {"kind": lib.HUDDLE_MEASURE_DISTANCE, "subject": nearest}, "weight": 1, "span": 10},
        {"measure": {"feature": HEALTH, "subject": nearest}, "weight": 1},
    ]
    return get("similarity_new", terms, len(terms), 0)
