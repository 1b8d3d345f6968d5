"""Works out what each parameter of a call is for, and how long each array is, from the headers' naming conventions.

Every language's wrappers are written from this, and tests/safety/sweep.c checks its lengths against the library.
- A `const` pointer is read, and any other is written.
- A pointer followed by `capacity` and `count` is a list that comes out.
- A `const` pointer followed by `count` or `NAME_count` is an array of that many elements.
- Any other pointer to numbers has `columns` times `rows` elements, or `width` times `height`, or `count`, if the call
  has those parameters. Otherwise it is one element.
- An element is one number, unless WIDTHS has the parameter's name.
"""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from headers import Api, Callback, Function, Struct, Variable

WIDTHS = {
    "xz": 2, "chunk": 2, "chunks": 2,
    "xyz": 3, "position": 3, "positions": 3, "normal": 3, "normals": 3, "origin": 3, "direction": 3,
    "minimum": 3, "maximum": 3, "rgba": 4, "matrix": 16, "circles": 3,
    # Where one name does not say it, as CALL.PARAMETER or STRUCT.MEMBER.
    "tsz_shape_get_triangles.indices": 3, "tsz_map_object.points": 2,
    "tsz_terrain_get_chunk_triangles.indices": 3, "tsz_terrain_get_layer_weights.weights": 8,
    "tsz_terrain_get_vertex_paint.paint": 8, "tsz_terrain_set_vertex_paint.paint": 8,
}
# Calls that these rules do not describe: the length of an array follows from something else, or a struct goes in and
# comes out changed. A binding wraps them by hand, or leaves them to its raw declarations.
IRREGULAR = {
    "tsz_beam_set_paths", "tsz_image_set_pixels", "tsz_image_get_pixels", "tsz_scene_fit_camera", "tsz_scene_aim_view",
}
# A pair of calls tsz_KIND_get_NAME and tsz_KIND_set_NAME for one list makes NAME a key, unless files have another.
LIST_KEYS = {"tsz_beam_get_path": "points"}
OPTIONS = "tsz_load_options"


class Role(Enum):
    SCENE = auto()
    RENDERER = auto()
    VALUE = auto()  # a number or a handle
    TEXT = auto()
    INPUT = auto()
    OUTPUT = auto()
    # A wrapper's caller sees none of the rest.
    LENGTH = auto()  # of an input
    CAPACITY = auto()
    COUNT = auto()


@dataclass(frozen=True)
class Parameter:
    variable: Variable
    role: Role
    width: int = 1
    length: tuple[str, ...] = ()  # the parameters whose product is the number of elements

    @property
    def name(self) -> str:
        return self.variable.name

    @property
    def base(self) -> str:
        return self.variable.base

    def is_list(self) -> bool:
        return self.length == ("capacity",)


@dataclass(frozen=True)
class Call:
    function: Function
    parameters: tuple[Parameter, ...]
    is_wrapped: bool

    @property
    def name(self) -> str:
        return self.function.name

    @property
    def short_name(self) -> str:
        return self.name.removeprefix("tsz_")

    def given(self) -> list[Parameter]:
        return [each for each in self.parameters if each.role in (Role.VALUE, Role.TEXT, Role.INPUT)]

    def outputs(self) -> list[Parameter]:
        return [each for each in self.parameters if each.role is Role.OUTPUT]


@dataclass(frozen=True)
class Member:
    """A member that wrappers show. One that points to a list has a `counter`, which they do not show."""

    variable: Variable
    counter: str = ""
    width: int = 1


@dataclass(frozen=True)
class Kind:
    """TSZ_KIND_BEAM_MATERIAL has the `name` "beam_material", and its handles the type tsz_beam_material."""

    name: str
    constant: str
    is_item: bool


def is_id(variable: Variable) -> bool:
    """Whether it uses all of its 64 bits, so that no language may pass it as a float."""
    return variable.base == "uint64_t" and variable.name in ("id", "ids")


def width_of(owner: str, name: str) -> int:
    return WIDTHS.get(f"{owner}.{name}", WIDTHS.get(name, 1))


def length_of(api: Api, function: Function, index: int) -> tuple[str, ...]:
    pointer = function.parameters[index]
    following = [each.name for each in function.parameters[index + 1:]]
    values = [each.name for each in function.parameters if not each.pointers]
    if following[:2] == ["capacity", "count"]:
        return ("capacity",)
    if pointer.const and following and following[0] in values and re.fullmatch(r"(\w+_)?count", following[0]):
        return (following[0],)
    if api.struct(pointer.base) or pointer.pointers > 1 or (api.is_handle(pointer.base) and not pointer.const):
        return ()
    return next((names for names in (("columns", "rows"), ("width", "height"), ("count",))
                 if all(name in values for name in names)), ())


def describe_parameter(api: Api, function: Function, index: int) -> Parameter:
    variable = function.parameters[index]
    if variable.base in ("tsz_scene", "tsz_renderer") and variable.pointers == 1:
        return Parameter(variable, Role.SCENE if variable.base == "tsz_scene" else Role.RENDERER)
    if not variable.pointers:
        return Parameter(variable, Role.CAPACITY if variable.name == "capacity" else Role.VALUE)
    if variable.is_text():
        return Parameter(variable, Role.TEXT)
    if variable.name == "count" and function.parameters[index - 1].name == "capacity":
        return Parameter(variable, Role.COUNT)
    role = Role.INPUT if variable.const and variable.pointers == 1 else Role.OUTPUT
    width = 1 if api.struct(variable.base) else width_of(function.name, variable.name)
    return Parameter(variable, role, width, length_of(api, function, index))


def can_wrap(api: Api, variable: Variable) -> bool:
    struct = api.struct(variable.base)
    if struct:
        return struct.name == OPTIONS or not any(is_callback(api, member) for member in struct.members)
    return not is_callback(api, variable) and (variable.pointers < 2 or variable.base == "char")


def is_callback(api: Api, variable: Variable) -> bool:
    return isinstance(api.declarations.get(variable.base), Callback)


def describe(api: Api, function: Function) -> Call:
    parameters = [describe_parameter(api, function, index) for index in range(len(function.parameters))]
    lengths = {each.length[0] for each in parameters if each.role is Role.INPUT and len(each.length) == 1}
    parameters = [replace(each, role=Role.LENGTH) if each.name in lengths else each for each in parameters]
    is_wrapped = (parameters[0].role is Role.SCENE and function.name not in IRREGULAR
                  and all(can_wrap(api, each) for each in function.parameters))
    return Call(function, tuple(parameters), is_wrapped)


def all_calls(api: Api) -> list[Call]:
    """Those that return a status."""
    return [describe(api, function) for function in api.functions() if function.result.base == "tsz_status"]


def wrapped_calls(api: Api) -> list[Call]:
    return [call for call in all_calls(api) if call.is_wrapped]


def shown_members(api: Api, struct: Struct) -> list[Member]:
    names = [each.name for each in struct.members]
    members = []
    for each in struct.members:
        counter = each.name.removesuffix("s") + "_count"
        if each.pointers and not each.is_text() and counter in names:
            members.append(Member(each, counter, WIDTHS.get(f"{struct.name}.{each.name}", 1)))
        elif each.is_text() or not (each.pointers or is_callback(api, each)):
            members.append(Member(each))
    hidden = {"struct_size", *(each.counter for each in members), *(["size"] if struct.name == OPTIONS else [])}
    return [each for each in members if each.variable.name not in hidden
            and not each.variable.name.startswith("reserved")]


def kinds(api: Api) -> list[Kind]:
    found = {name.removeprefix("TSZ_KIND_").lower(): name for name in api.constants if name.startswith("TSZ_KIND_")}
    return [Kind(name, constant, "tsz_item" in api.aliases(f"tsz_{name}"))
            for name, constant in found.items() if api.is_handle(f"tsz_{name}")]


def list_keys(api: Api, kind: Kind) -> dict[str, tuple[Call, Call]]:
    """The getter and the setter of each list of a kind, by its key."""
    calls = {call.name: call for call in wrapped_calls(api)}
    found = {}
    for getter in calls.values():
        setter = calls.get(getter.name.replace("_get_", "_set_"))
        name = getter.name.removeprefix(f"tsz_{kind.name}_get_")
        if (setter and name != getter.name and len(getter.given()) == 1 and len(setter.given()) == 2
                and [each.is_list() for each in getter.outputs()] == [True]):
            found[LIST_KEYS.get(getter.name, name)] = getter, setter
    return found


def pascal_case(name: str) -> str:
    return "".join("UV" if word == "uv" else word.capitalize() for word in name.split("_"))
