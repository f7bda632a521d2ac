"""The loop: play for real, huddle, play again. Deciding, modelling and learning happen in the library."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .abi import NONE, call, get, lib, struct
from .arena import Arena, RealArena, mechanics
from .roster import HEALTH, WON, Roster

LANES = 32
SCORED_GAMES = 128

# Each round's real games to record, and its share of the steps.
ROUNDS = [(5, 0.25), (5, 0.75)]

ATTACK: dict[str, Any] = {"do": "TYPE-attack", "on": "lowest health enemy within REACH"}
ADVANCE: dict[str, Any] = {"do": "move", "toward": "nearest enemy"}
SCRIPT = [ATTACK, ADVANCE]
HINTS = [ATTACK | {"when": {"me": {"cooldown": 0}}}, ADVANCE]

VERDICTS = {
    lib.HUDDLE_VERDICT_TRUST: "trust",
    lib.HUDDLE_VERDICT_DOUBT: "doubt",
    lib.HUDDLE_VERDICT_UNLIKELY: "unlikely",
}


@dataclass
class Forecast:
    """How the library expects a strategy to do for real, before any real game is played with it."""

    win_rate: float
    low: float
    high: float
    verdict: str
    advice: str

    def __str__(self) -> str:
        return f"Forecast for real: {self.win_rate:.0%}, likely from {self.low:.0%} to {self.high:.0%}. {self.advice}"


@dataclass
class Result:
    strategy: Any
    steps: int = 0
    simulated_win_rate: float | None = None
    forecast: Forecast | None = None
    is_hints_alone: bool = False


class Coach:
    def __init__(self, map_name: str) -> None:
        self.roster = Roster(mechanics(map_name))
        self.real = RealArena(map_name, self.roster, SCORED_GAMES)
        self.rehearsal = Arena(self.roster, LANES)

    def play(self, strategy: Any, dice: np.random.Generator, watch: Callable[[Any], None] = lambda _: None) -> float:
        """The share of fresh real games that a strategy wins. `watch` is shown the frames of each step."""
        arena, pilots = self.real, [get("pilot_new", strategy) for _ in range(SCORED_GAMES)]
        arena.reset(np.ones(SCORED_GAMES, bool), dice.integers(2**64, size=SCORED_GAMES, dtype=np.uint64))
        while True:
            frames = arena.frames()
            watch(frames)
            if arena.over().all():
                return float(arena.won().mean())
            call("pilot_decide_many", pilots, len(pilots), frames, arena.orders, len(pilots) * self.roster.slots)
            arena.step()

    def huddle(
        self, preset: str, steps: int, seed: int, dice: np.random.Generator, say: Callable[[str], None]
    ) -> Result:
        enemies_dead = {"who": lib.HUDDLE_WHO_SIDE, "id": lib.HUDDLE_SIDE_ENEMY}
        won = {"kind": lib.HUDDLE_CONDITION_NEAR, "feature": WON, "value": [1]}
        huddle = get("huddle_new", self.roster.handle, get("goal_new", [enemies_dead, won], 2))
        result = Result(self.roster.strategy(HINTS))
        call("huddle_set_hints", huddle, result.strategy)
        self._reveal_every_slot(huddle)
        for number, (games, share) in enumerate(ROUNDS):
            self._record(huddle, result.strategy, games, dice)
            call("huddle_set_options", huddle, self._options(preset, int(steps * share), seed))
            call("huddle_start_from", huddle, number - 1 if number else NONE)
            report = self._learn(get("huddle_learner", huddle, None))
            call("huddle_keep", huddle, report)
            info = get("report_info", report)
            forecast = get("report_forecast", report)
            result = Result(
                strategy=get("report_strategy", report),
                steps=result.steps + info.steps,
                simulated_win_rate=info.wins / info.games,
                forecast=Forecast(
                    win_rate=forecast.win_rate,
                    low=forecast.low,
                    high=forecast.high,
                    verdict=VERDICTS[forecast.verdict],
                    advice=get("report_advice", report),
                ),
                is_hints_alone=bool(forecast.is_hints_alone),
            )
            say(f"Huddle {number + 1}: {info.steps} steps. In simulation it won {info.wins} of {info.games}.")
            say(str(result.forecast))
        return result

    def _reveal_every_slot(self, huddle: Any) -> None:
        """Any unit may turn up as any of its types. What a type does must still be seen."""
        view = get("huddle_view", huddle)
        for slot in range(self.roster.slots):
            call("view_reveal", view, struct("Fact", kind=lib.HUDDLE_FACT_AGENT, id=slot))
        call("huddle_set_view", huddle, view)

    def _record(self, huddle: Any, strategy: Any, games: int, dice: np.random.Generator) -> None:
        """Records the first few of a batch of real games. Nothing else of the batch is used."""
        frame = get("frame_new", self.roster.handle)
        recorders = {game: get("recorder_new", self.roster.handle, self._max_steps() + 1) for game in range(games)}

        def record(frames: Any) -> None:
            for game, recorder in list(recorders.items()):
                call("frame_fill", frame, frames, game)
                call("recorder_record", recorder, frame)
                if frames.over[game]:
                    call("huddle_add_trace", huddle, get("recorder_finish", recorders.pop(game)))

        self.play(strategy, dice, record)

    def _max_steps(self) -> int:
        return self.roster.game.max_steps

    def _options(self, preset: str, steps: int, seed: int) -> Any:
        options = struct("LearnerOptions")
        call("learner_options_init", getattr(lib, f"HUDDLE_PRESET_{preset.upper()}"), HEALTH, options)
        options.seed, options.max_steps, options.max_total_steps = seed, self._max_steps(), steps
        options.max_rollouts = options.max_generations = NONE
        options.estimate_seeds = 64
        if preset == "default":
            options.fitness, options.improve_rollouts = lib.HUDDLE_FITNESS_HOST, NONE
        return options

    def _learn(self, learner: Any) -> Any:
        arena, batch = self.rehearsal, get("batch_new", learner, LANES)
        requests, seeds = np.zeros(LANES, np.uint32), np.zeros(LANES, np.uint64)
        while True:
            call("batch_request", batch, 2**64 - 1, requests, seeds, LANES, arena.orders, LANES * self.roster.slots)
            if requests[0] == lib.HUDDLE_REQUEST_DONE:
                return get("learner_report", learner)
            if (requests == lib.HUDDLE_REQUEST_STEP).any():
                arena.step()
            if (resets := requests == lib.HUDDLE_REQUEST_RESET).any():
                arena.reset(resets, seeds)
            call("batch_submit", batch, arena.frames())
