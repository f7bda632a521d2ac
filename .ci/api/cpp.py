"""Lists the public API of huddle.hpp and huddle.h from clang's syntax tree, one promise a line: cpp.py INCLUDE_FOLDER

A compatible change only adds lines. So a class's pure virtual methods also get one line that names them all.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

FUNCTIONS = {"FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXDestructorDecl", "CXXConversionDecl"}
TEMPLATES = {"ClassTemplateDecl", "FunctionTemplateDecl", "TypeAliasTemplateDecl", "VarTemplateDecl"}
CLASSES = {"CXXRecordDecl", "ClassTemplateSpecializationDecl", "ClassTemplatePartialSpecializationDecl"}
NOT_API = {"AccessSpecDecl", "FriendDecl", "StaticAssertDecl"}


def clang(folder: str, *flags: str) -> str:
    command = ["clang++", "-std=c++17", "-x", "c++", *flags, f"{folder}/huddle.hpp"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def children(node: Json) -> list[Json]:
    return [child for child in node.get("inner", []) if child.get("kind", "").endswith("Decl")]


def list_function(node: Json, path: str) -> Iterator[str]:
    if node.get("explicitlyDeleted") or node.get("explicitlyDefaulted") == "deleted":
        return
    signature = f"{path}: {'static ' * (node.get('storageClass') == 'static')}{node['type']['qualType']}"
    yield signature
    yield from (f"{signature} is {quality}" for quality in ("constexpr", "virtual") if node.get(quality))
    parameters = [child for child in children(node) if child["kind"] == "ParmVarDecl"]
    yield from (f"{signature} has a default for {place}" for place, each in enumerate(parameters) if "init" in each)


def list_class(node: Json, path: str) -> Iterator[str]:
    if not node.get("completeDefinition"):
        yield f"{path} is declared"
        return
    yield f"{path} is a class"
    yield from (f"{path} derives from {base['access']} {base['type']['qualType']}" for base in node.get("bases", []))
    access = "private" if node["tagUsed"] == "class" else "public"
    fields = 0
    for member in children(node):
        if member["kind"] == "AccessSpecDecl":
            access = member["access"]
        elif access != "private":
            # A braced initialiser depends on the order of the fields.
            place = f" is field {fields}" if member["kind"] == "FieldDecl" else ""
            fields += bool(place)
            yield from (f"{line}{place}{' (protected)' * (access == 'protected')}" for line in list_node(member, path))
    if required := sorted(member["name"] for member in children(node) if member.get("pure")):
        yield f"{path} requires exactly {{{', '.join(required)}}}"


def list_node(node: Json, scope: str, template: str = "") -> Iterator[str]:
    kind = node["kind"]
    name = node.get("name", "")
    # A member that is defined outside its class has been listed inside it.
    if kind in NOT_API or node.get("isImplicit") or "parentDeclContextId" in node or name == "detail":
        return
    path = f"{scope}::{name}{template}".removeprefix("::")
    if kind == "NamespaceDecl":
        for child in children(node):
            yield from list_node(child, path)
    elif kind in TEMPLATES:
        parameters = [child for child in children(node) if child["kind"].endswith("ParmDecl")]
        written = (
            each.get("name", "_") + "..." * each.get("isParameterPack", False) + " = default" * ("defaultArg" in each)
            for each in parameters
        )
        # The declaration follows its parameters, and its instantiations follow it.
        yield from list_node(children(node)[len(parameters)], scope, f"<{', '.join(written)}>")
    elif kind in CLASSES:
        arguments = [each["type"]["qualType"] for each in node.get("inner", []) if each["kind"] == "TemplateArgument"]
        yield from list_class(node, f"{path}<{', '.join(arguments)}>" if arguments else path)
    elif kind in FUNCTIONS:
        yield from list_function(node, path)
    elif kind in ("FieldDecl", "VarDecl"):
        yield f"{path}: {node['type']['qualType']}"
    elif kind in ("TypeAliasDecl", "TypedefDecl"):
        yield f"{path} = {node['type']['qualType']}"
    elif kind in ("UsingDecl", "UnresolvedUsingValueDecl"):
        yield f"{scope} uses {name}"
    else:
        raise ValueError(f"{path} is of an unknown kind: {kind}")


def list_declarations(folder: str) -> Iterator[str]:
    # Clang prints one document for each declaration whose name has these letters, as in `huddle` and `HuddleOrder`.
    text = clang(folder, "-fsyntax-only", "-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=uddle")
    for node in json.loads("[" + text.replace("\n}\n{", "\n},\n{") + "]"):
        yield from list_node(node, "")


def list_macros(folder: str) -> Iterator[str]:
    return (line.strip() for line in clang(folder, "-E", "-dM").splitlines() if line.startswith("#define HUDDLE_"))


def main() -> None:
    print(*sorted({*list_declarations(sys.argv[1]), *list_macros(sys.argv[1])}), sep="\n")


if __name__ == "__main__":
    main()
