"""Many SMAX fights at once, stepped by the library's orders and read as its frames."""

import io
import sys
from typing import Any, NamedTuple
from unittest import mock

import jax
import jax.numpy as jnp
import numpy as np

from .abi import NONE, get, lib, struct
from .roster import COOLDOWN, HEALTH, LONGEST_COOLDOWN, MOVE, POSITION, STRIDE, WON, Roster

# JaxMARL greets on standard output, which is kept for results, and midway goes back to `sys.__stdout__`.
with mock.patch.multiple(sys, stdout=io.StringIO(), __stdout__=io.StringIO()):
    from jaxmarl.environments.smax import SMAX, HeuristicEnemySMAX, map_name_to_scenario
    from jaxmarl.environments.smax.smax_env import MAP_NAME_TO_SCENARIO

MAPS = list(MAP_NAME_TO_SCENARIO)

# SMAX's actions: four headings, stop, and then one for each foe.
HEADINGS = jnp.array([[0.0, 1.0], [1.0, 0.0], [0.0, -1.0], [-1.0, 0.0]])
STOP, FIRST_ATTACK = 4, 5

# A `HuddleOrder` as words: action, target, and the bits of its point.
ORDER_WORDS = 5


def mechanics(map_name: str) -> Any:
    return SMAX(scenario=map_name_to_scenario(map_name))


class Fight(NamedTuple):
    game: Any
    key: jax.Array
    reward: jax.Array


class Arena:
    """SMAX's mechanics alone: both sides take their orders from the library."""

    def __init__(self, roster: Roster, size: int) -> None:
        self.roster, self.size, self.game = roster, size, roster.game
        self.orders = np.full((size, roster.slots, ORDER_WORDS), NONE, np.uint32)
        self._places = [roster.value_indexes(feature) for feature in (POSITION, HEALTH, COOLDOWN)]
        self._won_place = get("roster_value_index", roster.handle, NONE, WON)
        self._reset = jax.jit(jax.vmap(self._reset_one))
        self._step = jax.jit(jax.vmap(self._step_one))
        self.fights = jax.jit(jax.vmap(self._new_fight))(np.zeros((size, 2), np.uint32))
        self._seen: dict[str, np.ndarray] = {}

    def reset(self, which: np.ndarray, seeds: np.ndarray) -> None:
        self.fights, self._seen = self._reset(self.fights, which, seeds.view(np.uint32).reshape(-1, 2))

    def step(self) -> None:
        """Steps every fight that is not over, by `orders`."""
        self.fights, self._seen = self._step(self.fights, self.orders)

    def frames(self) -> Any:
        """A `HuddleFrames`, valid until the next step or reset."""
        self._seen = {name: np.asarray(array) for name, array in self._seen.items()}
        shape = {"frame_count": self.size, "agent_count": self.roster.slots, "value_count": self.roster.value_count}
        return struct("Frames", **shape, **self._seen)

    def over(self) -> np.ndarray:
        return np.asarray(self._seen["over"])

    def won(self) -> np.ndarray:
        return np.asarray(self._seen["values"])[:, self._won_place] == 1

    def units(self, game: Any) -> Any:
        """SMAX's state of the units."""
        return game

    def _begin(self, key: jax.Array) -> Any:
        return self.game.reset(key)[1]

    def _advance(self, key: jax.Array, game: Any, actions: dict[str, jax.Array]) -> tuple[Any, jax.Array]:
        _, game, rewards, _, _ = self.game.step_env(key, game, actions)
        return game, rewards["ally_0"]

    def _new_fight(self, seed: jax.Array) -> Fight:
        key, first = jax.random.split(seed)
        return Fight(self._begin(first), key, jnp.float32(0))

    def _reset_one(self, fight: Fight, wanted: jax.Array, seed: jax.Array) -> tuple[Fight, dict[str, jax.Array]]:
        fight = jax.tree.map(lambda new, old: jnp.where(wanted, new, old), self._new_fight(seed), fight)
        return fight, self._observe(fight)

    def _step_one(self, fight: Fight, orders: jax.Array) -> tuple[Fight, dict[str, jax.Array]]:
        key, now = jax.random.split(fight.key)
        units = self.units(fight.game)
        actions = dict(zip(self.game.agents, self._actions(units, orders), strict=True))
        game, reward = self._advance(now, fight.game, actions)
        stepped = Fight(game, key, fight.reward + reward)
        fight = jax.tree.map(lambda old, new: jnp.where(self.game.is_terminal(units), old, new), fight, stepped)
        return fight, self._observe(fight)

    def _slots(self, units: Any) -> jax.Array:
        return jnp.asarray(self.roster.slot_of)[jnp.arange(self.game.num_agents), units.unit_types]

    def _foe_number(self, number: jax.Array) -> jax.Array:
        """By unit: its target's unit from its place among the foes, or the reverse. Enemies count backwards."""
        allies = self.game.num_allies
        return jnp.where(jnp.arange(self.game.num_agents) < allies, number, allies - 1 - number)

    def _actions(self, units: Any, orders: jax.Array) -> jax.Array:
        game, orders = self.game, orders[self._slots(units)]
        way = jax.lax.bitcast_convert_type(orders[:, 2:4], jnp.float32) - units.unit_positions
        # SMAX kills a unit that touches a wall, so a move snaps to the best heading that stays inside.
        reach = game.unit_type_velocities[units.unit_types] * game.time_per_step * game.world_steps_per_env_step
        ends = units.unit_positions[:, None] + HEADINGS * (reach[:, None, None] + 0.5)
        leaves = ((ends <= 0) | (ends >= jnp.array([game.map_width, game.map_height]))) & (HEADINGS != 0)
        heading = jnp.argmax(jnp.where(leaves.any(axis=-1), -jnp.inf, (way[:, None] * HEADINGS).sum(axis=-1)), axis=-1)
        target = jnp.asarray(self.roster.unit_of)[jnp.minimum(orders[:, 1], self.roster.slots - 1)]
        attack = FIRST_ATTACK + self._foe_number(jnp.where(target < game.num_allies, target, target - game.num_allies))
        return jnp.where(orders[:, 0] == jnp.uint32(NONE), STOP, jnp.where(orders[:, 0] == MOVE, heading, attack))

    def _began(self, units: Any) -> jax.Array:
        """By unit: the order that it was seen to carry out. A move shows its heading, and not whom it follows."""
        is_ally = jnp.arange(self.game.num_agents) < self.game.num_allies
        foe = self._foe_number(units.prev_attack_actions - FIRST_ATTACK) + is_ally * self.game.num_allies
        attacks, moves = units.prev_attack_actions >= FIRST_ATTACK, (units.prev_movement_actions != 0).any(axis=-1)
        action = jnp.where(attacks, MOVE + 1 + units.unit_types.astype(jnp.int32), jnp.where(moves, MOVE, -1))
        target = jnp.where(attacks, self._slots(units)[foe], -1)
        point = jnp.pad(units.unit_positions + STRIDE * units.prev_movement_actions, ((0, 0), (0, 1)))
        return jnp.column_stack([action, target, jax.lax.bitcast_convert_type(point, jnp.int32)])

    def _observe(self, fight: Fight) -> dict[str, jax.Array]:
        units, unit_of, allies = self.units(fight.game), self.roster.unit_of, self.game.num_allies
        alive, (position, health, cooldown) = units.unit_alive, self._places
        won = alive[:allies].any() & ~alive[allies:].any()
        columns = [*units.unit_positions.T, units.unit_health, units.unit_weapon_cooldowns.clip(0, LONGEST_COOLDOWN)]
        numbers = jnp.concatenate([*(column[unit_of] for column in columns), won[None]])
        source = np.zeros(self.roster.value_count, int)
        source[np.concatenate([position, position + 1, health, cooldown, [self._won_place]])] = np.arange(len(numbers))
        status = jnp.where(alive, lib.HUDDLE_AGENT_READY, lib.HUDDLE_AGENT_DEAD)[unit_of]
        is_filled = units.unit_types[unit_of] == self.roster.type_of
        health_left = (units.unit_health / self.game.unit_type_health[units.unit_types])[:allies].mean()
        return {
            "values": numbers[source],
            "status": jnp.where(is_filled, status, lib.HUDDLE_AGENT_ABSENT),
            "began": jnp.where(is_filled[:, None], self._began(units)[unit_of], jnp.array([-1, -1, 0, 0, 0])),
            # SMAX's own reward, and for a win the health to spare.
            "fitness": fight.reward + won * health_left,
            "over": self.game.is_terminal(units),
        }


class RealArena(Arena):
    """The real game: JaxMARL's own scripted enemy, which ignores the library's orders."""

    def __init__(self, map_name: str, roster: Roster, size: int) -> None:
        self._real = HeuristicEnemySMAX(scenario=map_name_to_scenario(map_name))
        super().__init__(roster, size)

    def units(self, game: Any) -> Any:
        return game.state

    def _begin(self, key: jax.Array) -> Any:
        return self._real.reset(key)[1]

    def _advance(self, key: jax.Array, game: Any, actions: dict[str, jax.Array]) -> tuple[Any, jax.Array]:
        _, game, rewards, _, _ = self._real.step_env(key, game, {name: actions[name] for name in self._real.agents})
        return game, rewards["ally_0"]
