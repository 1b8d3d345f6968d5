"""Writes the API as Lua: LuaJIT's FFI declarations, and a function for each call that takes and gives Lua's values."""

import re
from math import prod

from calls import OPTIONS, Call, Kind, Member, Parameter, Role, kinds, list_keys, pascal_case, shown_members
from calls import is_id, wrapped_calls
from headers import Alias, Api, Callback, Declaration, Opaque, Struct, Variable

HEADING = "-- Generated from tsuzura's headers, which are the reference. Do not edit.\n"
# What these calls do is reached through `get`, `set` and the constructors.
NO_METHOD = re.compile(r".*_(desc|placement|settings|camera|create|load|json)")
# Lua's numbers hold whole ones up to 2^53.
RANGES = {"uint8_t": "0, 255", "int32_t": "-2 ^ 31, 2 ^ 31 - 1", "uint32_t": "0, 2 ^ 32 - 1",
          "int64_t": "-2 ^ 53, 2 ^ 53", "uint64_t": "0, 2 ^ 53"}


def c_declaration(declared: Declaration) -> str:
    if isinstance(declared, Alias):
        return f"typedef {declared.base} {declared.name};"
    if isinstance(declared, Opaque):
        return f"typedef struct {declared.name} {declared.name};"
    if isinstance(declared, Struct):
        members = "".join(f"    {member.in_c()};\n" for member in declared.members)
        return f"typedef struct {declared.name} {{\n{members}}} {declared.name};"
    parameters = ", ".join(each.in_c() for each in declared.parameters) or "void"
    if isinstance(declared, Callback):
        return f"typedef {declared.result.in_c()}(*{declared.name})({parameters});"
    return f"{declared.result.in_c()}{declared.name}({parameters});"


def type_entries(api: Api, variable: Variable) -> str:
    """What values.lua needs to convert one number, string, handle or struct."""
    if not api.is_handle(variable.base):
        return f'name = "{variable.name}", type = "{api.resolve(variable.base)}"'
    kind = next((api.constants[each.constant] for each in kinds(api) if variable.base == f"tsz_{each.name}"), "nil")
    return f'name = "{variable.name}", type = "handle", kind = {kind}'


def lua_member(api: Api, member: Member) -> str:
    counter = f', counter = "{member.counter}", width = {member.width}' if member.counter else ""
    return f"        {{{type_entries(api, member.variable)}, count = {prod(member.variable.lengths)}{counter}}},\n"


def write_declarations(api: Api) -> str:
    constants = "".join(f"    {name} = {value},\n" for name, value in api.constants.items())
    declarations = "\n".join(map(c_declaration, api.declarations.values()))
    structs = "".join(
        f"    {struct.name} = {{\n{''.join(lua_member(api, each) for each in shown_members(api, struct))}    }},\n"
        for struct in api.structs())
    return f'{HEADING}require("ffi").cdef([[\nenum {{\n{constants}}};\n{declarations}\n]])\n\nreturn {{\n{structs}}}\n'


def receiver_of(api: Api, call: Call) -> Parameter | None:
    """The parameter that a method's `self` stands for, unless that is the scene."""
    first = call.parameters[1] if len(call.parameters) > 1 else None
    return first if first and first.role is Role.VALUE and api.is_handle(first.base) else None


def number_lines(api: Api, each: Parameter) -> list[str]:
    """Written out in each call, and not shared, since LuaJIT then compiles each to what its own arguments need."""
    name, adapter, what = f"{each.name}_", f"self._parameters.{each.name}", f'"the {each.name}"'
    limits = RANGES.get(api.resolve(each.base))
    check = f"expect_integer({name}, {limits}, {what})" if limits else f'expect({name}, "number", {what})'
    return [f"if {adapter} then {name} = {adapter}(self, {name}) end", f"errors.{check}"]


def input_lines(api: Api, call: Call, each: Parameter, rest: str, known: set[str]) -> list[str]:
    """`known` holds the lengths that have a value so far."""
    name, spec = f"{each.name}_", f"{each.name}_spec"
    if each.base == OPTIONS:
        path = "path_" if any(other.name == "path" for other in call.parameters) else '""'
        return [f"{name} = files.options(scene, {path}, {name})"]
    if each.role is Role.VALUE and not api.is_handle(each.base) and not is_id(each.variable):
        return number_lines(api, each)
    if each.role is not Role.INPUT:
        return [f"{name} = marshal.value(self, {spec}, {name})"]
    if not each.length:
        return [f"{name} = marshal.element(self, {spec}, {name}{rest})"]
    if set(each.length) <= known:
        return [f"{name} = marshal.sized_array(self, {spec}, {name}, {'_ * '.join(each.length)}_)"]
    known.add(each.length[0])
    return [f"local {each.length[0]}_", f"{name}, {each.length[0]}_ = marshal.array(self, {spec}, {name}{rest})"]


def result_of(each: Parameter, is_only: bool) -> str:
    if each.length:
        length = "count_[0]" if each.is_list() else "_ * ".join(each.length) + "_"
        return f"marshal.to_list(scene, {each.name}_spec, {each.name}_, {length})"
    if each.width > 1 and is_only:
        return ", ".join(f"tonumber({each.name}_[{index}])" for index in range(each.width))
    if each.width == 1 and each.base in ("uint32_t", "int32_t", "float", "double", "tsz_cell"):
        return f"{each.name}_[0]{' + 1' * (each.name == 'index')}"
    return f"marshal.to_element(scene, {each.name}_spec, {each.name}_)"


def function_lines(api: Api, call: Call) -> list[str]:
    receiver = receiver_of(api, call)
    given = [each for each in call.given() if each is not receiver]
    outputs = call.outputs()
    # The numbers of a last point, or of a last list of points, may also be given one by one.
    spread = given[-1] if given and given[-1].width in (2, 3) else None
    head = [f"local {each.name}_spec = {{{type_entries(api, each.variable)}, width = {each.width}}}"
            for each in given + outputs if each.base != OPTIONS]
    head += [f"local {each.name}_ = marshal.new_array({each.name}_spec, 1)" for each in outputs if not each.length]
    body = ["local scene = self._scene"]
    known = {each.name for each in given}
    for each in sorted(given, key=lambda each: each.role is Role.INPUT):
        body += input_lines(api, call, each, ", ..." if each is spread else "", known)
    body += [f"local {each.name}_ = marshal.new_array({each.name}_spec, {'_ * '.join(each.length)}_)"
             for each in outputs if each.length and not each.is_list()]
    arguments = ["scene._pointer", *("self._handle" if each is receiver else f"{each.name}_"
                                     for each in call.parameters[1:])]
    invocation = f"scene:_check(C.{call.name}({', '.join(arguments)}))"
    for each in filter(Parameter.is_list, outputs):
        head += ['local count_ = ffi.new("uint32_t[1]")']
        body += [f"local {each.name}_, capacity_ = nil, 0", invocation,
                 f"{each.name}_, capacity_ = marshal.new_array({each.name}_spec, count_[0]), count_[0]"]
    takes_files = any(each.base == OPTIONS for each in given)
    body += [invocation, *["files.release()"] * takes_files]
    if outputs:
        body += ["return " + ", ".join(result_of(each, len(outputs) == 1) for each in outputs)]
    names = ", ".join(["self", *(f"{each.name}_" for each in given), *(["..."] if spread else [])])
    lines = [*head, f"function calls.{call.short_name}({names})", *(f"    {line}" for line in body), "end"]
    if takes_files:
        lines += [f"jit.off(calls.{call.short_name}) -- compiled code may not call a C function that calls back"]
    return ["do", *(f"    {line}" for line in lines), "end", ""]


def methods_of(api: Api, name: str) -> str:
    """The calls tsz_NAME_VERB whose receiver is a tsz_NAME, as entries `verb = call`."""
    entries = []
    for call in wrapped_calls(api):
        receiver = receiver_of(api, call)
        if (call.name.startswith(f"tsz_{name}_") and not NO_METHOD.fullmatch(call.name)
                and (receiver.base if receiver else "tsz_scene") == f"tsz_{name}"):
            method = pascal_case(call.name.removeprefix(f"tsz_{name}_"))
            entries.append(f"{method[0].lower()}{method[1:]} = calls.{call.short_name}")
    return "{" + ", ".join(entries) + "}"


def kind_lines(api: Api, kind: Kind) -> list[str]:
    calls = {call.short_name: call for call in wrapped_calls(api)}
    create = calls.get(f"{kind.name}_create")
    lists = [f'{{key = "{key}", get = calls.{getter.short_name}, set = calls.{setter.short_name}, '
             f'type = "{getter.outputs()[0].base}"}}' for key, (getter, setter) in list_keys(api, kind).items()]
    entries = [f'name = "{pascal_case(kind.name)}", kind = C.{kind.constant}, is_item = {str(kind.is_item).lower()}',
               f"methods = {methods_of(api, kind.name)}", f"lists = {{{', '.join(lists)}}}"]
    if create and [bool(api.struct(each.base)) for each in create.given()] == [True]:
        entries += [f"create = calls.{create.short_name}"]
    if f"{kind.name}_load" in calls:
        entries += [f"load = calls.{kind.name}_load"]
    return ["    {", *(f"        {entry}," for entry in entries), "    },"]


def write_calls(api: Api) -> str:
    lines = ['local ffi = require("ffi")', 'local here = (...):match("^(.*[./])")']
    lines += [f'local {name} = require(here .. "{module}")'
              for name, module in (("C", "library"), ("errors", "errors"), ("files", "files"), ("marshal", "marshal"))]
    lines += ["", "local calls = {}", ""]
    lines += [line for call in wrapped_calls(api) for line in function_lines(api, call)]
    lines += [f"calls.{name}_methods = {methods_of(api, name)}" for name in ("scene", "item")]
    lines += ["calls.kinds = {", *(line for kind in kinds(api) for line in kind_lines(api, kind)), "}"]
    return HEADING + "\n".join([*lines, "", "return calls", ""])
