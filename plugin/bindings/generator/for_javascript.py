"""Writes the API as data for web/src/marshal.js, with each struct laid out as in WebAssembly, and the names to export.

A call whose first argument is an object becomes a method of that object's class, and any other a method of Scene.
"""

import json
import re
from dataclasses import dataclass
from math import prod
from typing import Any

from calls import OPTIONS, Call, Kind, Role, all_calls, kinds, pascal_case, shown_members, wrapped_calls
from headers import Api, Struct, Variable

HEADING = "// Generated from tsuzura's headers, which are the reference. Do not edit.\n"
SIZES = {"uint8_t": 1, "int32_t": 4, "uint32_t": 4, "float": 4, "int64_t": 8, "uint64_t": 8, "double": 8}
POINTER_SIZE = 4
VERBS = ("add", "create", "find", "get", "list", "load", "remove", "set")
# src/ gives these a form of its own. A browser has no disk to save to.
NO_METHOD = {
    "scene_add_json", "scene_find", "scene_list", "scene_load", "scene_save", "scene_save_with", "object_destroy",
    "object_get_kind", "object_get_name", "object_set_name", "object_get_value", "object_set_value", "object_set_json",
}
# Keys of a resource that a file may give in the item, which itself does not have them.
NO_PROPERTY = {"tilemap": {"tile_size"}}


@dataclass(frozen=True)
class Method:
    owner: str
    name: str
    call: Call


def measure(api: Api, variable: Variable) -> tuple[int, int]:
    """The size and the alignment of a member."""
    base = api.resolve(variable.base)
    struct = api.struct(base)
    if struct and not variable.pointers:
        _, size, alignment = lay_out(api, struct)
    else:
        size = alignment = POINTER_SIZE if variable.pointers else SIZES.get(base, POINTER_SIZE)
    return size * prod(variable.lengths), alignment


def lay_out(api: Api, struct: Struct) -> tuple[dict[str, int], int, int]:
    """The offset of each member, and the struct's size and alignment."""
    offsets, end, widest = {}, 0, 1
    for member in struct.members:
        size, alignment = measure(api, member)
        offsets[member.name] = end + -end % alignment
        end, widest = offsets[member.name] + size, max(widest, alignment)
    return offsets, end + -end % widest, widest


def type_name(api: Api, base: str) -> str:
    return "handle" if api.is_handle(base) else api.resolve(base)


def camel_case(name: str) -> str:
    first, _, rest = name.partition("_")
    return first + pascal_case(rest)


def class_of(api: Api, base: str) -> str:
    """The class of the objects that a type of handle names."""
    names = {f"tsz_{kind.name}": pascal_case(kind.name) for kind in kinds(api)} | {"tsz_item": "Item"}
    return next((names[each] for each in api.aliases(base) if each in names), "SceneObject")


def method_of(api: Api, call: Call) -> Method:
    first = call.parameters[1] if len(call.parameters) > 1 else None
    owner, prefix = "Scene", "scene_"
    if first and first.role is Role.VALUE and api.is_handle(first.base) and not call.short_name.startswith(prefix):
        owner = class_of(api, first.base)
        prefix = "object_" if owner == "SceneObject" else first.base.removeprefix("tsz_") + "_"
    words = call.short_name.removeprefix(prefix).split("_")
    if not call.short_name.startswith(prefix):  # tsz_beam_create is createBeam
        words.insert(0, words.pop(next((at for at, word in enumerate(words) if word in VERBS), 0)))
    return Method(owner, camel_case("_".join(words)), call)


def methods(api: Api) -> list[Method]:
    return [method_of(api, call) for call in wrapped_calls(api) if call.short_name not in NO_METHOD]


def reads_files(call: Call) -> bool:
    return any(each.base == OPTIONS for each in call.parameters)


def load_flags(api: Api) -> list[str]:
    """TSZ_LOAD_KEEP_SETTINGS is the option "keep_settings"."""
    names = [name.removeprefix("TSZ_LOAD_").lower() for name in api.constants if name.startswith("TSZ_LOAD_")]
    return [name for name in names if not name.startswith("default_")]


def read_schema(api: Api) -> dict[str, Any]:
    """The definitions in the schema of scene files, by name."""
    definitions: dict[str, Any] = json.loads((api.files[0].parents[1] / "docs/scene.schema.json").read_text())["$defs"]
    return definitions


def definition_of(schema: dict[str, Any], kind: Kind) -> str | None:
    names = (f"{kind.name}_item", f"{kind.name}_object", f"{kind.name.split('_')[-1]}_object")
    return next((name for name in names if name in schema), None)


def properties(api: Api, schema: dict[str, Any], kind: Kind) -> dict[str, Any]:
    """The keys of a kind that can be read as well as set: its parameters, and the resources that it uses."""
    keys = schema.get(definition_of(schema, kind) or "", {}).get("properties", {})
    taken = {each.name for each in methods(api) if each.owner == pascal_case(kind.name)}
    taken |= NO_PROPERTY.get(kind.name, set())
    own_structs = re.compile(rf"tsz_{kind.name}_(\w+_)?desc|tsz_shading")
    resources = {each.name for struct in api.structs() if own_structs.fullmatch(struct.name)
                 for each in struct.members if api.is_handle(each.base)}
    return {key: value for key, value in keys.items() if ("default" in value or key in resources) and key not in taken}


def struct_row(api: Api, struct: Struct) -> dict[str, Any]:
    offsets, size, _ = lay_out(api, struct)
    members = {each.variable.name: [type_name(api, each.variable.base), offsets[each.variable.name],
                                    each.width * prod(each.variable.lengths), offsets.get(each.counter, 0)]
               for each in shown_members(api, struct)}
    return {"size": size, "grows": struct.can_grow(), "members": members}


def call_row(api: Api, call: Call) -> list[Any]:
    names = [each.name for each in call.parameters]
    return [[each.role.name.lower(), type_name(api, each.base), each.name, each.width,
             [names.index(name) for name in each.length]] for each in call.parameters]


def write_table(api: Api) -> str:
    schema = read_schema(api)
    tables = {
        "constants": {name.removeprefix("TSZ_"): value for name, value in api.constants.items()},
        "loadFlags": load_flags(api),
        "structs": {struct.name: struct_row(api, struct) for struct in api.structs()},
        "calls": {call.short_name: call_row(api, call) for call in all_calls(api)},
        "methods": [[each.owner, each.name, each.call.short_name, reads_files(each.call)] for each in methods(api)],
        "kinds": {kind.name: {"number": api.constants[kind.constant], "className": pascal_case(kind.name),
                              "isItem": kind.is_item, "properties": list(properties(api, schema, kind))}
                  for kind in kinds(api)},
    }
    return HEADING + "".join(f"export const {name} = {json.dumps(table, separators=(',', ':'))};\n"
                             for name, table in tables.items())


def write_classes(api: Api) -> str:
    names = ", ".join(pascal_case(kind.name) for kind in kinds(api))
    return f'{HEADING}import {{ classes }} from "./scene.js";\n\nexport const {{ {names} }} = classes;\n'


def write_exports(api: Api) -> str:
    return json.dumps(["_malloc", "_free", *(f"_{function.name}" for function in api.functions())])
