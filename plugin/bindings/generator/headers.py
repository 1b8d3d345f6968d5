"""Reads the public headers with pycparser, for every generator and test. What no FFI can express is an error here."""

import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pycparser import c_ast, c_parser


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

    def in_c(self) -> str:
        lengths = "".join(f"[{length}]" for length in self.lengths)
        return f"{'const ' * self.const}{self.base} {'*' * self.pointers}{self.name}{lengths}"

    def is_text(self) -> bool:
        return (self.base, self.pointers) == ("char", 1)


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

    def can_grow(self) -> bool:
        return self.members[0].name == "struct_size"


@dataclass(frozen=True)
class Function:
    name: str
    result: Variable
    parameters: tuple[Variable, ...]
    comment: str = ""


@dataclass(frozen=True)
class Callback(Function):
    """The type of a pointer to a function."""


Declaration = Alias | Opaque | Struct | Function


@dataclass
class Api:
    constants: dict[str, int] = field(default_factory=dict)
    declarations: dict[str, Declaration] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)

    def aliases(self, base: str) -> list[str]:
        """A type, and then each that it stands for."""
        declared = self.declarations.get(base)
        return [base, *self.aliases(declared.base)] if isinstance(declared, Alias) else [base]

    def resolve(self, base: str) -> str:
        return self.aliases(base)[-1]

    def is_handle(self, base: str) -> bool:
        return "tsz_handle" in self.aliases(base)

    def struct(self, name: str) -> Struct | None:
        declared = self.declarations.get(name)
        return declared if isinstance(declared, Struct) else None

    def structs(self) -> list[Struct]:
        return [each for each in self.declarations.values() if isinstance(each, Struct)]

    def functions(self) -> list[Function]:
        return [each for each in self.declarations.values() if type(each) is Function]


INTEGERS = ("uint8_t", "int32_t", "uint32_t", "int64_t", "uint64_t")
PRIMITIVES = ("void", "char", "float", "double", "size_t", *INTEGERS)
OPERATORS = {"<<": operator.lshift, "*": operator.mul, "|": operator.or_, "+": operator.add, "-": operator.sub}


def refuse(node: Any, what: str) -> HeaderError:
    return HeaderError(f"{node.coord}: the bindings cannot express {what}")


def evaluate(api: Api, node: Any) -> int:
    if isinstance(node, c_ast.Constant):
        return int(node.value, 0)
    if isinstance(node, c_ast.ID) and node.name in api.constants:
        return api.constants[node.name]
    if isinstance(node, c_ast.UnaryOp) and node.op == "-":
        return -evaluate(api, node.expr)
    if isinstance(node, c_ast.BinaryOp) and node.op in OPERATORS:
        return int(OPERATORS[node.op](evaluate(api, node.left), evaluate(api, node.right)))
    raise refuse(node, "this constant")


def read_variable(api: Api, name: str | None, node: Any) -> Variable:
    lengths, pointers = [], 0
    while isinstance(node, c_ast.ArrayDecl):
        lengths.append(evaluate(api, node.dim))
        node = node.type
    while isinstance(node, c_ast.PtrDecl):
        pointers += 1
        node = node.type
    if not isinstance(node, c_ast.TypeDecl) or not isinstance(node.type, c_ast.IdentifierType):
        raise refuse(node, "a type without a typedef")
    base = " ".join(node.type.names)
    if base not in PRIMITIVES and base not in api.declarations:
        raise refuse(node, f"the type {base}")
    return Variable(name or "", base, "const" in node.quals, pointers, tuple(lengths))


def read_signature(api: Api, node: Any) -> tuple[Variable, tuple[Variable, ...]]:
    if any(isinstance(each, c_ast.EllipsisParam) for each in node.args.params):
        raise refuse(node, "a variable number of arguments")
    result = read_variable(api, None, node.type)
    parameters = tuple(read_variable(api, each.name, each.type) for each in node.args.params if each.name)
    if any(each.lengths or (api.struct(each.base) and not each.pointers) for each in (result, *parameters)):
        raise refuse(node, "an array or a struct that is not passed as a pointer")
    return result, parameters


def read_typedef(api: Api, node: Any) -> Declaration:
    inner = node.type.type
    if isinstance(inner, c_ast.FuncDecl):
        return Callback(node.name, *read_signature(api, inner))
    if not isinstance(inner, c_ast.Struct):
        return Alias(node.name, read_variable(api, None, node.type).base)
    if inner.decls is None:
        return Opaque(node.name)
    if any(each.bitsize for each in inner.decls):
        raise refuse(node, "a bit field")
    return Struct(node.name, tuple(read_variable(api, each.name, each.type) for each in inner.decls))


def comment_above(node: Any) -> str:
    lines = Path(node.coord.file).read_text(encoding="utf-8").splitlines()[:node.coord.line - 1]
    found: list[str] = []
    while lines and lines[-1].startswith("///"):
        found.insert(0, lines.pop()[3:].strip())
    return "\n".join(found)


def preprocess(path: Path, seen: list[Path]) -> Iterator[str]:
    """Gives a header after those that it includes, without its comments and directives but on the same lines."""
    seen.append(path)
    text = path.read_text(encoding="utf-8")
    for name in re.findall(r'^#include "(.*)"', text, re.MULTILINE):
        included = (path.parent / name).resolve()
        if included not in seen:
            yield from preprocess(included, seen)
    ignored = re.compile(r"#ifdef __cplusplus[\s\S]*?#endif|//.*|^#.*|\bTSZ_API\b", re.MULTILINE)
    yield f'#line 1 "{path.as_posix()}"\n' + ignored.sub(lambda found: "\n" * found[0].count("\n"), text)


def parse(path: Path) -> Api:
    """What a header declares, with all that it includes."""
    api = Api()
    standard = [f"typedef int {name};\n" for name in ("size_t", *INTEGERS)]
    try:
        nodes = c_parser.CParser().parse("".join([*standard, *preprocess(path.resolve(), api.files)])).ext
    except c_parser.ParseError as error:
        raise HeaderError(str(error)) from None
    for node in nodes[len(standard):]:
        if isinstance(node, c_ast.Typedef):
            api.declarations[node.name] = read_typedef(api, node)
        elif isinstance(node.type, c_ast.Enum):
            for entry in node.type.values.enumerators:
                if entry.value is None:
                    raise refuse(entry, "a constant without a value")
                api.constants[entry.name] = evaluate(api, entry.value)
        elif isinstance(node.type, c_ast.FuncDecl):
            api.declarations[node.name] = Function(node.name, *read_signature(api, node.type), comment_above(node))
        else:
            raise refuse(node, "this declaration")
    return api
