"""Reads the public headers. They keep to a small part of C, and anything outside it is an error here."""

import re
from dataclasses import dataclass, field
from pathlib import Path


class HeaderError(Exception):
    """A declaration that the bindings cannot express."""


@dataclass(frozen=True)
class Variable:
    """A parameter, a member, or a result, which has no name."""

    name: str
    base: str
    const: bool = False
    pointers: int = 0
    lengths: tuple[int, ...] = ()


@dataclass(frozen=True)
class Alias:
    name: str
    base: str


@dataclass(frozen=True)
class Opaque:
    name: str


@dataclass(frozen=True)
class Struct:
    name: str
    members: tuple[Variable, ...]


@dataclass(frozen=True)
class Function:
    name: str
    result: Variable
    parameters: tuple[Variable, ...]


@dataclass(frozen=True)
class Callback(Function):
    """The type of a pointer to a function."""


Declaration = Alias | Opaque | Struct | Function


@dataclass
class Api:
    constants: dict[str, int] = field(default_factory=dict)
    declarations: dict[str, Declaration] = field(default_factory=dict)

    def resolve(self, base: str) -> str:
        """The type behind any number of aliases."""
        declared = self.declarations.get(base)
        return self.resolve(declared.base) if isinstance(declared, Alias) else base

    def structs(self) -> list[Struct]:
        return [each for each in self.declarations.values() if isinstance(each, Struct)]


NAMED_LIMITS = {"INT32_MAX": 2**31 - 1, "INT32_MIN": -(2**31)}
VARIABLE = re.compile(r"(const )?(?:struct )?(\w+)((?:\s*\*(?:\s*const\b)?)*)\s*(\w*)((?:\[[^]]+\])*)")


def evaluate(api: Api, expression: str) -> int:
    """Works out a number, a constant's name, a shift or a product."""
    for sign, operation in (("<<", int.__lshift__), ("*", int.__mul__)):
        if sign in expression:
            left, right = expression.rsplit(sign, 1)
            return operation(evaluate(api, left), evaluate(api, right))
    word = expression.strip()
    known = NAMED_LIMITS | api.constants
    try:
        return known[word] if word in known else int(word, 0)
    except ValueError:
        raise HeaderError(f"cannot work out {word!r}") from None


def parse_variable(api: Api, text: str) -> Variable:
    match = VARIABLE.fullmatch(text.strip())
    if not match:
        raise HeaderError(f"cannot read {text.strip()!r}")
    lengths = tuple(evaluate(api, each) for each in re.findall(r"\[([^]]+)\]", match[5]))
    return Variable(match[4], match[2], bool(match[1]), match[3].count("*"), lengths)


def parse_parameter(api: Api, text: str) -> Variable:
    parsed = parse_variable(api, text)
    return Variable(parsed.name, parsed.base, parsed.const, parsed.pointers + bool(parsed.lengths))


def parse_parameters(api: Api, text: str) -> tuple[Variable, ...]:
    return () if text == "void" else tuple(parse_parameter(api, each) for each in text.split(","))


def parse_declaration(api: Api, text: str) -> Declaration:
    if match := re.fullmatch(r"typedef struct (\w+) \1", text):
        return Opaque(match[1])
    if match := re.fullmatch(r"typedef struct (\w+) \{(.*); \} \1", text):
        return Struct(match[1], tuple(parse_variable(api, each) for each in match[2].split(";")))
    if match := re.fullmatch(r"typedef (.*)\(\*(\w+)\)\((.*)\)", text):
        return Callback(match[2], parse_variable(api, match[1]), parse_parameters(api, match[3]))
    if match := re.fullmatch(r"typedef (\w+) (\w+)", text):
        return Alias(match[2], match[1])
    if match := re.fullmatch(r"TSZ_API (.*?)(\w+)\((.*)\)", text):
        return Function(match[2], parse_variable(api, match[1]), parse_parameters(api, match[3]))
    raise HeaderError(f"cannot read {text!r}")


def parse_statement(api: Api, text: str) -> None:
    if match := re.fullmatch(r"enum \{(.*)\}", text):
        for entry in filter(str.strip, match[1].split(",")):
            name, _, expression = entry.partition("=")
            api.constants[name.strip()] = evaluate(api, expression)
    elif not re.fullmatch(r"struct \w+", text):
        declared = parse_declaration(api, text)
        api.declarations[declared.name] = declared


def parse_file(api: Api, path: Path, seen: set[Path]) -> None:
    seen.add(path)
    text = path.read_text(encoding="utf-8")
    for name in re.findall(r'^#include "(.*)"', text, re.MULTILINE):
        included = (path.parent / name).resolve()
        if included not in seen:
            parse_file(api, included, seen)
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    text = re.sub(r"//.*|^#.*", "", text, flags=re.MULTILINE)
    try:
        for statement in re.findall(r"((?:\{[^}]*\}|[^;{])+);", text):
            parse_statement(api, " ".join(statement.split()))
    except HeaderError as error:
        raise HeaderError(f"{path}: {error}") from None


def parse(path: Path) -> tuple[Api, list[Path]]:
    """What a header declares with all that it includes, and the files that were read."""
    api = Api()
    seen: set[Path] = set()
    parse_file(api, path.resolve(), seen)
    return api, sorted(seen)
