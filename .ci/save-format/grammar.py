"""The grammar in docs/saves.md, parsed from the page."""

import re
from dataclasses import dataclass


@dataclass
class Name:
    name: str


@dataclass
class List:
    item: "Term"


@dataclass
class Option:
    item: "Term"


@dataclass
class Repeat:
    item: "Term"
    count: str


@dataclass
class Group:
    item: "Term"


@dataclass
class Field:
    label: str | None
    term: "Term"


@dataclass
class Fields:
    fields: list[Field]


@dataclass(eq=False)
class Alternative:
    name: str
    fields: Fields


@dataclass
class Choice:
    by_tag: dict[int, Alternative]


Term = Name | List | Option | Repeat | Group | Fields | Choice


class Parser:
    """Parses the right side of one rule, and adds each alternative in it to a list."""

    def __init__(self, text: str, alternatives: list[Alternative]) -> None:
        self.tokens: list[str] = [*re.findall(r"\w+:?|\S", text), "end."]
        self.alternatives = alternatives

    def skip(self, token: str) -> bool:
        is_next = self.tokens[0] == token
        if is_next:
            self.tokens.pop(0)
        return is_next

    def body(self, end: str) -> Fields | Choice:
        body = self.choice() if self.tokens[0].isdigit() else self.fields()
        if not self.skip(end):
            raise ValueError(f"the grammar has {self.tokens[0]!r} in place of {end!r}")
        return body

    def choice(self) -> Choice:
        choice = Choice({})
        while not choice.by_tag or self.skip("|"):
            tag = int(self.tokens.pop(0))
            choice.by_tag[tag] = Alternative(self.tokens.pop(0), self.fields())
            self.alternatives.append(choice.by_tag[tag])
        return choice

    def fields(self) -> Fields:
        fields = []
        while self.tokens[0] not in ("|", ")", "]", "end."):
            label = self.tokens.pop(0).removesuffix(":") if self.tokens[0].endswith(":") else None
            fields.append(Field(label, self.term()))
        return Fields(fields)

    def term(self) -> Term:
        term: Term
        if self.skip("["):
            term = List(Group(self.body("]")))
        elif self.skip("("):
            term = Group(self.body(")"))
        else:
            term = Name(self.tokens.pop(0))
        if self.skip("*"):
            return Repeat(term, self.tokens.pop(0))
        return Option(term) if self.skip("?") else term


class Grammar:
    """The rules of each format."""

    def __init__(self, page: str) -> None:
        self.alternatives: list[Alternative] = []
        first, second = page.split("### What format 2 changes")
        self.formats = {1: self.with_changes({}, first)}
        self.formats[2] = self.with_changes(self.formats[1], second)

    def with_changes(self, earlier: dict[str, Term], part: str) -> dict[str, Term]:
        rules = dict(earlier)
        blocks = "".join(re.findall(r"```text\n(.*?)```", part, re.DOTALL))
        for name, operator, text in re.findall(r"^(\w+) +([+|]?=)(.*(?:\n .*)*)", blocks, re.MULTILINE):
            match operator, rules.get(name), Parser(text, self.alternatives).body("end."):
                case "=", _, new:
                    rules[name] = new
                case "+=", Fields(fields), Fields(more):
                    rules[name] = Fields(fields + more)
                case "|=", Choice(by_tag), Choice(further):
                    rules[name] = Choice(by_tag | further)
                case _:
                    raise ValueError(f"the rule {name} cannot take {operator}")
        return rules
