"""Coaches a squad on one SMAX map, and scores it against the real enemy."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

from . import animation
from .abi import HuddleError, get
from .arena import MAPS
from .coach import HINTS, SCORED_GAMES, SCRIPT, Coach, Result


def whole_number(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**32):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 0 to {2**32 - 1}")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="ffi-examples/python/run", description=__doc__)
    parser.add_argument("map", choices=MAPS, metavar="MAP", help=", ".join(MAPS))
    parser.add_argument("--seed", type=whole_number, default=1, help="the first run's seed (1)")
    parser.add_argument("--runs", type=whole_number, default=1, help="independent runs to average (1)")
    parser.add_argument("--steps", type=whole_number, default=1_000_000, help="simulated steps a run (1000000)")
    presets = ["default", "paper", "hints", "script"]
    parser.add_argument("--preset", choices=presets, default="default", help="the last two play without learning")
    parser.add_argument("--animation", type=Path, metavar="FILE", help="where a won fight goes (smax-MAP.gif)")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    arguments = parser.parse_args()
    arguments.animation = arguments.animation or Path(f"smax-{arguments.map}.gif")
    if arguments.runs == 0:
        parser.error("--runs must be at least 1")
    if not arguments.animation.parent.is_dir():
        parser.error(f"there is no folder '{arguments.animation.parent}' for the animation")
    return arguments


def say(text: str) -> None:
    print(text, file=sys.stderr)


def run(coach: Coach, arguments: argparse.Namespace, seed: int) -> dict[str, Any]:
    recorded, scored = np.random.default_rng(seed).spawn(2)
    if arguments.preset in ("hints", "script"):
        result = Result(coach.roster.strategy(HINTS if arguments.preset == "hints" else SCRIPT))
    else:
        result = coach.huddle(arguments.preset, arguments.steps, seed, recorded, say)
    moments = []
    win_rate = coach.play(result.strategy, scored, lambda _: moments.append(coach.real.units(coach.real.fights.game)))
    say(f"Seed {seed}, for real: {round(win_rate * SCORED_GAMES)} wins of {SCORED_GAMES}.")
    if win_rate > 0:
        animation.write(arguments.animation, coach.roster.game, moments, int(coach.real.won().argmax()))
    return {
        "seed": seed,
        "simulated_win_rate": result.simulated_win_rate,
        "real_win_rate": win_rate,
        "forecast": asdict(result.forecast) if result.forecast else None,
        "is_hints_alone": result.is_hints_alone,
        "steps": result.steps,
        "strategy": json.loads(get("strategy_to_json", result.strategy)),
    }


def main() -> None:
    arguments = parse_arguments()
    coach = Coach(arguments.map)
    runs = [run(coach, arguments, arguments.seed + number) for number in range(arguments.runs)]
    simulated = mean(one["simulated_win_rate"] for one in runs) if runs[0]["steps"] else None
    real, steps = mean(one["real_win_rate"] for one in runs), max(one["steps"] for one in runs)
    say(f"A won fight is in {arguments.animation}." if real > 0 else "No fight was won, so there is no animation.")
    if arguments.json:
        print(json.dumps({"simulated_win_rate": simulated, "real_win_rate": real, "steps": steps, "runs": runs}))
        return
    print(*(json.dumps(sap) for sap in runs[-1]["strategy"]["saps"]), sep="\n")
    if simulated is not None:
        print(f"In simulation, against the modelled enemy: {simulated:.1%} won, after at most {steps} steps a run.")
    print(f"For real, against JaxMARL's scripted enemy: {real:.1%} won.")


if __name__ == "__main__":
    try:
        main()
    except (HuddleError, OSError) as error:
        say(f"error: {error}")
        sys.exit(2)
