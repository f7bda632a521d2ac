"""Opens every golden save with the reader, and compares it with the JSON that the library wrote beside it."""

import json
import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grammar import Grammar
from reader import KINDS, PAGE, ROOT, Save, require, width

GOLDEN = ROOT / "tests/golden"
UNSEEN = struct.unpack("<f", bytes.fromhex("FF FF 7F FF"))[0]
# Release 1 was never saved in these phases, and its files cannot be made again.
UNSAVED_PHASES = {"Baseline", "Review", "Preview"}
# A report has one novelty at most. They have no fields, and only choose the words of its advice.
UNSAVED_NOVELTIES = {"Anything", "TargetOutOfReach", "NobodyNear", "FewAllies", "LongFight"}

# A value in JSON.
Written = str | float | list[float] | None


def expect(what: str, found: object, wanted: object) -> None:
    require(found == wanted, f"{what} is {found!r}, and not {wanted!r}")


def as_float(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


def saved_numbers(value: Written, values: list[str]) -> list[float]:
    """The page's rule for a value, from its JSON form."""
    if value is None:
        return []
    if isinstance(value, str):
        return [values.index(value)]
    numbers = [as_float(number) for number in (value if isinstance(value, list) else [value])]
    while len(numbers) > 1 and numbers[-1] == 0:
        numbers.pop()
    return numbers


def fact_values(sap: dict[str, Any]) -> Iterator[Written]:
    when = sap.get("when", [])
    for part in when if isinstance(when, list) else [when]:
        for facts in part.values():
            yield from facts.values()


def check_strategy(save: Save, text: dict[str, Any]) -> None:
    expect("the label", save.contents["head"]["label"], text.get("label", ""))
    values = {feature["name"]: feature["values"] for feature in save.names["features"]}
    for sap, written in zip(save.contents["saps"], text["saps"], strict=True):
        owner = {"Agent": written["agent"]} if "agent" in written else {"Class": written["class"]}
        expect("an owner", sap["owner"], owner)
        expect("an action", sap["action"], written["do"])
        expect("a note", sap["note"], written.get("note", ""))
        expect("an origin", sap["origin"], "Learned" if written.get("learned") else "Player")
        expect("a guard", sap["guard"], as_float(written["guard"]) if "guard" in written else None)
        for key in ("share", "only", "in_order", "approach"):
            expect(key, (sap.get("manner") or {}).get(key) or None, written.get(key))
        for fact, value in zip(sap["facts"], fact_values(written), strict=True):
            feature = fact["measure"].get("Feature", {}).get("feature")
            expect("a fact", fact["value"], saved_numbers(value, values.get(feature, [])))
    if "game" in text:
        game = text["game"]
        spans = [{"scale": {"Feature": "health"}, "span": game["features"]["health"]["span"]}]
        spans += [{"scale": scale, "span": game[f"{scale.lower()}_span"]} for scale in ("Distance", "Count")]
        least, greatest = ([*corner, 0] for corner in game["map"])
        wanted = {"spans": spans, "map": {"least": least, "greatest": greatest}}
        expect("the ranges", save.contents["head"]["ranges"], wanted)


def check_trace(save: Save) -> None:
    """In any other order of its floats, a frame's categories and flags would hold other numbers."""
    for frame in save.contents:
        for of_world, floats in [(True, frame["world"]), *((False, floats) for floats in frame["agents"])]:
            numbers = iter(floats)
            for feature in (each for each in save.names["features"] if each["of_world"] == of_world):
                [first, *_] = [next(numbers) for _ in range(width(feature))]
                if feature["shape"] in ("Category", "Flag"):
                    require(first in (UNSEEN, *range(len(feature["values"]) or 2)), f"{feature['name']} is {first}")


def check_learner(save: Save, figures: dict[str, Any]) -> None:
    run = save.contents["run"]
    best, counts = (run["best_tally"], figures) if save.format == 1 else (run, figures["counts"])
    for key in ("generations", "rollouts", "steps"):
        expect(key, run[key], counts[key])
    for key in ("wins", "games"):
        expect(key, best[key], counts[f"best_{key}"])


def check_examples(saves: list[Save]) -> None:
    table = PAGE.split("| The value | Its bytes |")[1].split("\n\n")[0]
    examples = {name: bytes.fromhex(code) for name, code in re.findall(r"\| (.+) \| `(.+)` \|", table)}
    meanings: dict[str, Written] = {"Unseen": None, "Zero, or false": 0, "The point (3, 0)": [3, 0]}
    for name, value in meanings.items():
        numbers = saved_numbers(value, [])
        expect(name, examples[name], struct.pack(f"<B{len(numbers)}f", len(numbers), *numbers))
        require(any(examples[name] in save.value_bytes for save in saves), f"no golden file has {name!r}")


def check_file(grammar: Grammar, path: Path) -> Save:
    save = Save(grammar, path.read_bytes())
    beside = path.with_suffix(".json")
    if beside.exists():
        check = check_strategy if save.kind == "strategy" else check_learner
        check(save, json.loads(beside.read_text(encoding="utf-8")))
    if path == GOLDEN / "format-2/pilot.bin":
        require(any(each["commitment"] and each["claim"] for each in save.contents["intents"]), "it has no intent")
    if save.kind == "trace" and save.format == 1:
        check_trace(save)
    return save


def main() -> None:
    grammar = Grammar(PAGE)
    saves = []
    for path in sorted(GOLDEN.rglob("*.bin")):
        print(path.relative_to(ROOT))
        saves.append(check_file(grammar, path))
    wanted = {(number, kind) for number in grammar.formats for kind in KINDS.values()}
    expect("the set of kinds without a golden file", wanted - {(save.format, save.kind) for save in saves}, set())
    check_examples(saves)
    met = {alternative for save in saves for alternative in save.alternatives}
    unproved = {each.name for each in grammar.alternatives if each not in met}
    expect("the set of alternatives that no golden file has", unproved, UNSAVED_PHASES | UNSAVED_NOVELTIES)
    print(f"The page's grammar reads all {len(saves)} files to their ends.")


if __name__ == "__main__":
    main()
