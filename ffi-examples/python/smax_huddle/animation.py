"""A fight as an animated GIF."""

from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

PIXELS_A_METRE = 16
GROUND, PARTY, ENEMY, INK = "#1c2230", "#56b4e9", "#e69f00", "#f0f0f0"


def write(path: Path, game: Any, moments: list[Any], fight: int) -> None:
    """`moments` holds SMAX's state of a batch of fights at each step."""
    pictures = []
    for units in moments:
        pictures.append(_draw(game, units, fight))
        if not np.asarray(units.unit_alive)[fight, game.num_allies :].any():
            break
    durations = [160] * (len(pictures) - 1) + [1500]
    pictures[0].save(path, "GIF", save_all=True, append_images=pictures[1:], duration=durations, loop=0)


def _draw(game: Any, units: Any, fight: int) -> Image.Image:
    picture = Image.new("RGB", (game.map_width * PIXELS_A_METRE, game.map_height * PIXELS_A_METRE), GROUND)
    pen, allies = ImageDraw.Draw(picture), game.num_allies
    places = np.asarray(units.unit_positions)[fight] * PIXELS_A_METRE
    for unit in np.flatnonzero(np.asarray(units.unit_alive)[fight]):
        (x, y), kind = places[unit], int(units.unit_types[fight, unit])
        colour, radius = PARTY if unit < allies else ENEMY, float(game.unit_type_radiuses[kind]) * PIXELS_A_METRE
        if (foe := int(units.prev_attack_actions[fight, unit]) - game.num_movement_actions) >= 0:
            pen.line([x, y, *places[allies + foe if unit < allies else allies - 1 - foe]], colour)
        health = float(units.unit_health[fight, unit] / game.unit_type_health[kind])
        pen.circle((x, y), radius, colour)
        pen.text((x, y), game.unit_type_shorthands[kind], GROUND, anchor="mm")
        pen.line([x - radius, y - radius - 3, x - radius + 2 * radius * health, y - radius - 3], INK, 2)
    return picture
