"""Writes the types of what for_javascript.py describes, and of the keys of scene files, from their JSON Schema."""

import json
from math import prod
from typing import Any

from calls import OPTIONS, Parameter, Role, is_id, kinds, pascal_case, shown_members
from for_javascript import (HEADING, Method, class_of, definition_of, load_flags, methods, properties, read_schema,
                            reads_files)
from headers import Api, Struct

ARRAYS = {"uint8_t": "Uint8Array", "int32_t": "Int32Array", "uint32_t": "Uint32Array", "float": "Float32Array"}
JSON_TYPES = {"integer": "number", "object": "Record<string, unknown>", "array": "unknown[]"}


def comment(text: str, indent: str = "    ") -> str:
    lines = "".join(f"{indent} * {line}\n" for line in text.replace("*/", "* /").splitlines())
    return f"{indent}/**\n{lines}{indent} */\n" if text else ""


def value_type(api: Api, base: str, goes_in: bool) -> str:
    if api.is_handle(base):
        return class_of(api, base)
    if api.struct(base):
        name = pascal_case(base.removeprefix("tsz_"))
        return "LoadOptions" if base == OPTIONS else f"Given<{name}>" if goes_in else name
    return "string" if base == "char" else "number"


def parameter_type(api: Api, each: Parameter) -> str:
    goes_in = each.role is not Role.OUTPUT
    if is_id(each.variable):
        return "bigint" if not each.length else "BigUint64Array" + " | readonly bigint[]" * goes_in
    one = value_type(api, each.base, goes_in)
    if not each.length and each.width == 1:
        return one
    if one != "number":
        return f"{'readonly ' * goes_in}{one}[]"
    if goes_in:
        return "Numbers"
    return ARRAYS.get(api.resolve(each.base), "Float64Array") if each.length else "number[]"


def struct_text(api: Api, struct: Struct) -> str:
    lines = []
    for member in shown_members(api, struct):
        each = member.variable
        one = "bigint" if is_id(each) else value_type(api, each.base, False)
        is_array = member.counter or prod(each.lengths) > 1
        lines += [f"    {each.name}: {one}{'[]' if is_array else ' | null' * api.is_handle(each.base)};\n"]
    return f"export interface {pascal_case(struct.name.removeprefix('tsz_'))} {{\n{''.join(lines)}}}\n"


def method_text(api: Api, method: Method) -> str:
    given = method.call.given()[method.owner != "Scene":]
    optional = given[-1] if given and api.struct(given[-1].base) and not given[-1].length else None
    parameters = ", ".join(f"{each.name}{'?' * (each is optional)}: {parameter_type(api, each)}" for each in given)
    outputs = {each.name: parameter_type(api, each) for each in method.call.outputs()}
    result = next(iter(outputs.values()), "void")
    if len(outputs) > 1:
        result = "{ " + "; ".join(f"{name}: {text}" for name, text in outputs.items()) + " }"
    if reads_files(method.call):
        result = f"Promise<{result}>"
    return f"{comment(method.call.function.comment)}    {method.name}({parameters}): {result};\n"


def key_type(schema: dict[str, Any], value: dict[str, Any]) -> str:
    if "$ref" in value:
        name = value["$ref"].split("/")[-1]
        if name == "color":
            return "Color"
        is_resource = name == "image" or f"{name}_object" in schema
        return f"{pascal_case(name)}Keys" + " | SceneObject | null" * is_resource
    if "const" in value or "enum" in value:
        return " | ".join(map(json.dumps, value.get("enum") or [value["const"]]))
    if "anyOf" in value:
        return " | ".join(key_type(schema, each) for each in value["anyOf"])
    if "items" in value:
        return f"readonly ({key_type(schema, value['items'])})[]"
    if "properties" in value:
        return "{\n" + "".join(f"{comment(each.get('description', ''))}    {json.dumps(key)}?: "
                               f"{key_type(schema, each)};\n" for key, each in value["properties"].items()) + "}"
    if isinstance(value.get("additionalProperties"), dict):
        return f"Record<string, {key_type(schema, value['additionalProperties'])}>"
    types = value.get("type", "unknown")
    return " | ".join(JSON_TYPES.get(each, each) for each in ([types] if isinstance(types, str) else types))


def property_text(schema: dict[str, Any], key: str, value: dict[str, Any]) -> str:
    """It takes every form that a file allows, and gives one."""
    taken = given = key_type(schema, value)
    if "SceneObject" in taken:
        given = "SceneObject | null"
    elif "[]" in taken or taken == "Color":
        given = "string" if taken == "Color" else "number[]"
    return f"{comment(value.get('description', ''))}    get {key}(): {given};\n    set {key}(value: {taken});\n"


def write(api: Api) -> str:
    schema = read_schema(api)

    def methods_of(owner: str) -> str:
        return "".join(method_text(api, each) for each in methods(api) if each.owner == owner)

    parts = [HEADING + 'import { Item, SceneObject } from "./index.js";\n'
             'import type { Color, Given, LoadOptions, Numbers } from "./index.js";\n']
    constants = "".join(f"    readonly {name.removeprefix('TSZ_')}: {value};\n"
                        for name, value in api.constants.items())
    parts += [f"export declare const constants: {{\n{constants}}};\n"]
    flags = "".join(f"    {name}?: boolean;\n" for name in load_flags(api))
    parts += [f"/** The TSZ_LOAD_ flags of the C API. */\nexport interface LoadFlags {{\n{flags}}}\n"]
    parts += [struct_text(api, struct) for struct in api.structs() if struct.name != OPTIONS]
    parts += [f"export type {pascal_case(name)}Keys = {key_type(schema, value)};\n"
              for name, value in schema.items() if name not in ("color", "item")]
    parts += [f"export interface {owner}Methods {{\n{methods_of(owner)}}}\n"
              for owner in ("Scene", "SceneObject", "Item")]
    keys = {}
    for kind in kinds(api):
        name, definition = pascal_case(kind.name), definition_of(schema, kind)
        keys[kind] = f"{pascal_case(definition)}Keys" if definition else "never"
        members = "".join(property_text(schema, *each) for each in properties(api, schema, kind).items())
        parts += [f"export declare class {name} extends {'Item' if kind.is_item else 'SceneObject'}<{keys[kind]}> {{\n"
                  f'    readonly kind: "{kind.name}";\n{members}{methods_of(name)}}}\n']
    classes = "".join(f"    {kind.name}: {pascal_case(kind.name)};\n" for kind in keys)
    parts += [f"/** The class of each kind of object. */\nexport interface Kinds {{\n{classes}}}\n"]
    rows = "".join(f"    {kind.name}: {text};\n" for kind, text in keys.items())
    parts += [f"/** The keys that each kind has in scene files. */\nexport interface KindKeys {{\n{rows}}}\n"]
    parts += [f"export type ItemKeys = {' | '.join(text for kind, text in keys.items() if kind.is_item)};\n"]
    return "\n".join(parts)
