"""Lists a crate's public API from rustdoc's JSON, one promise a line: rust.py CRATE.json

A compatible change only adds lines. So what cannot grow, such as an exhaustive enum, also gets one line that names all
of its parts. Items are named by their public paths, and the names of parameters are left out.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# The compiler's own traits, which no stable program can name.
UNSTABLE_TRAITS = {"Freeze", "TrivialClone", "UnsafeUnpin"}


def variant(value: Json | str) -> tuple[str, Any]:
    """The name and the contents of one of rustdoc's enum values."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def angled(parts: Iterable[str]) -> str:
    text = ", ".join(parts)
    return f"<{text}>" if text else ""


def is_exhaustive(item: Json) -> bool:
    return "non_exhaustive" not in item["attrs"]


class Crate:
    """The items of a crate, and how their types are written."""

    def __init__(self, document: Json) -> None:
        self.document = document
        root = self.item(document["root"])
        self.exports = sorted(self.walk(root, root["name"]), key=lambda export: export[0], reverse=True)
        self.public_paths = {item["id"]: path for path, item in self.exports}
        self.self_type = "Self"

    def item(self, number: int) -> Json:
        item: Json = self.document["index"][str(number)]
        return item

    def walk(self, module: Json, path: str) -> Iterator[tuple[str, Json]]:
        for item in map(self.item, module["inner"]["module"]["items"]):
            name = item["name"]
            if use := item["inner"].get("use"):
                item = self.item(use["id"])
                name = use["name"]
                if use["is_glob"]:
                    yield from self.walk(item, path)
                    continue
            yield f"{path}::{name}", item
            if "module" in item["inner"]:
                yield from self.walk(item, f"{path}::{name}")

    def path(self, path: Json) -> str:
        # Another crate's item goes by its last name, since its private modules may move.
        name: str = self.public_paths.get(path["id"]) or self.document["paths"][str(path["id"])]["path"][-1]
        return name + self.arguments(path["args"])

    def arguments(self, arguments: Json | None) -> str:
        match variant(arguments or "none"):
            case "none", _:
                return ""
            case "parenthesized", call:
                return f"({', '.join(map(self.type, call['inputs']))}){self.output(call)}"
            case "angle_bracketed", listed:
                constraints = [f"{each['name']} = {self.term(each['binding'])}" for each in listed["constraints"]]
                return angled([*map(self.term, listed["args"]), *constraints])
        raise ValueError(f"unknown generic arguments: {arguments}")

    def term(self, term: Json) -> str:
        match variant(term):
            case "lifetime" | "outlives" | "param", name:
                return str(name)
            case "type", inner:
                return self.type(inner)
            case "const", constant:
                return str(constant["expr"])
            case "equality", inner:
                return self.term(inner)
            case "constraint", bounds:
                return f"impl {self.bounds(bounds)}"
            case "use", captured:
                return f"use<{', '.join(map(self.term, captured))}>"
            case "trait_bound", bound:
                return ("?" if bound["modifier"] == "maybe" else "") + self.path(bound["trait"])
        raise ValueError(f"unknown argument or bound: {term}")

    def bounds(self, bounds: list[Json]) -> str:
        return " + ".join(sorted(map(self.term, bounds)))

    def output(self, signature: Json) -> str:
        return f" -> {self.type(signature['output'])}" if signature["output"] else ""

    def type(self, written: Json) -> str:
        match variant(written):
            case "generic", "Self":
                return self.self_type
            case "generic" | "primitive", name:
                return str(name)
            case "resolved_path", path:
                return self.path(path)
            case "tuple", parts:
                return f"({', '.join(map(self.type, parts))})"
            case "slice", element:
                return f"[{self.type(element)}]"
            case "array", array:
                return f"[{self.type(array['type'])}; {array['len']}]"
            case "borrowed_ref", reference:
                lifetime = f"{reference['lifetime']} " if reference["lifetime"] else ""
                return f"&{lifetime}{'mut ' * reference['is_mutable']}{self.type(reference['type'])}"
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "dyn_trait", dynamic:
                traits = [self.path(each["trait"]) for each in dynamic["traits"]]
                return "dyn " + " + ".join(filter(None, [*traits, dynamic["lifetime"]]))
            case "qualified_path", path:
                return f"{self.type(path['self_type'])}::{path['name']}"
            case "function_pointer", pointer:
                return f"fn{self.signature(pointer['sig'])}"
        raise ValueError(f"unknown type: {written}")

    def signature(self, signature: Json) -> str:
        inputs = (("self: " if name == "self" else "") + self.type(written) for name, written in signature["inputs"])
        return f"({', '.join(inputs)}){self.output(signature)}"

    def generics(self, generics: Json) -> str:
        """The parameters, and then every bound, whether it was written beside them or after `where`."""
        parameters = []
        bounds = []
        for parameter in generics["params"]:
            kind, details = variant(parameter["kind"])
            if details.get("is_synthetic"):
                continue
            default = f" = {self.type(details['default'])}" if kind == "type" and details["default"] else ""
            parameters.append(parameter["name"] + default)
            bounds += [f"{parameter['name']}: {self.term(bound)}" for bound in details.get("bounds", [])]
            bounds += [f"{parameter['name']}: {lifetime}" for lifetime in details.get("outlives", [])]
        for predicate in generics["where_predicates"]:
            bounded = predicate["bound_predicate"]
            bounds += [f"{self.type(bounded['type'])}: {self.term(bound)}" for bound in bounded["bounds"]]
        return angled(parameters + sorted(bounds))


def list_fields(crate: Crate, path: str, item: Json, shape: Json | str) -> Iterator[str]:
    """The fields of a struct or a variant, and whether a program can build it and match all of it."""
    kind, contents = variant(shape)
    is_named = isinstance(contents, dict)
    numbers = contents["fields"] if is_named else contents or []
    fields = [crate.item(number) for number in numbers if number is not None]
    for field in fields:
        yield f"{path}.{field['name']}: {crate.type(field['inner']['struct_field'])}"
    has_private_fields = contents["has_stripped_fields"] if is_named else None in numbers
    if is_exhaustive(item) and not has_private_fields:
        names = ", ".join(sorted(field["name"] for field in fields))
        yield f"{path} has exactly " + (
            f"{{{names}}}" if is_named else f"({names})" if kind == "tuple" else "no fields"
        )


def list_variants(crate: Crate, path: str, item: Json) -> Iterator[str]:
    variants = [crate.item(number) for number in item["inner"]["enum"]["variants"]]
    can_be_cast = all(each["inner"]["variant"]["kind"] == "plain" for each in variants)
    discriminant = 0
    for each in variants:
        details = each["inner"]["variant"]
        yield f"{path}::{each['name']} is a variant"
        yield from list_fields(crate, f"{path}::{each['name']}", each, details["kind"])
        if details["discriminant"]:
            discriminant = int(details["discriminant"]["value"])
        if can_be_cast:
            yield f"{path}::{each['name']} casts to {discriminant}"
        discriminant += 1
    if is_exhaustive(item):
        yield f"{path} has exactly {' | '.join(sorted(each['name'] for each in variants))}"


def list_trait(crate: Crate, path: str, trait: Json) -> Iterator[str]:
    yield f"{path} is a trait{crate.generics(trait['generics'])}: {crate.bounds(trait['bounds']) or 'no supertrait'}"
    if trait["is_dyn_compatible"]:
        yield f"{path} is dyn compatible"
    required = []
    for member in map(crate.item, trait["items"]):
        yield from list_item(crate, f"{path}::{member['name']}", member)
        kind, details = variant(member["inner"])
        if not details[{"function": "has_body", "assoc_const": "value", "assoc_type": "type"}[kind]]:
            required.append(member["name"])
    yield f"{path} requires exactly {{{', '.join(sorted(required))}}}"


def list_impl(crate: Crate, impl: Json) -> Iterator[str]:
    trait = crate.path(impl["trait"]) if impl["trait"] else None
    if impl["blanket_impl"] or impl["is_negative"] or trait in UNSTABLE_TRAITS:
        return
    crate.self_type = crate.type(impl["for"])
    generics = crate.generics(impl["generics"])
    condition = f" for {generics}" if generics else ""
    owner = f"<{crate.self_type} as {trait}>" if trait else crate.self_type
    if trait:
        yield f"{crate.self_type} implements {trait}{condition}"
    for member in map(crate.item, impl["items"]):
        if not trait or "assoc_type" in member["inner"]:
            yield from (line + condition for line in list_item(crate, f"{owner}::{member['name']}", member))
    crate.self_type = "Self"


def list_item(crate: Crate, path: str, item: Json) -> Iterator[str]:
    kind, details = variant(item["inner"])
    match kind:
        case "module":
            yield f"{path} is a module"
        case "constant" | "assoc_const":
            yield f"{path}: const {crate.type(details['type'])}"
        case "type_alias" | "assoc_type":
            meaning = crate.type(details["type"]) if details["type"] else f"impl {crate.bounds(details['bounds'])}"
            yield f"{path}{crate.generics(details['generics'])} = {meaning}"
        case "function":
            header = details["header"]
            keywords = "async " * header["is_async"] + "unsafe " * header["is_unsafe"]
            yield f"{path}: {keywords}fn{crate.generics(details['generics'])}{crate.signature(details['sig'])}"
            if header["is_const"]:
                yield f"{path} is const"
        case "struct":
            yield f"{path} is a struct{crate.generics(details['generics'])}"
            yield from list_fields(crate, path, item, details["kind"])
        case "enum":
            yield f"{path} is an enum{crate.generics(details['generics'])}"
            yield from list_variants(crate, path, item)
        case "trait":
            yield from list_trait(crate, path, details)
        case _:
            raise ValueError(f"{path} is of an unknown kind: {kind}")
    for number in details.get("impls", []) + details.get("implementations", []):
        yield from list_impl(crate, crate.item(number)["inner"]["impl"])


def main() -> None:
    crate = Crate(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))
    print(*sorted({line for path, item in crate.exports for line in list_item(crate, path, item)}), sep="\n")


if __name__ == "__main__":
    main()
