"""Writes the API as a Lua module: LuaJIT's FFI declarations, and the members of each struct."""

from math import prod

from headers import Alias, Api, Callback, Declaration, Opaque, Struct, Variable


def c_variable(variable: Variable) -> str:
    lengths = "".join(f"[{length}]" for length in variable.lengths)
    return f"{'const ' * variable.const}{variable.base} {'*' * variable.pointers}{variable.name}{lengths}"


def c_declaration(declared: Declaration) -> str:
    if isinstance(declared, Alias):
        return f"typedef {declared.base} {declared.name};"
    if isinstance(declared, Opaque):
        return f"typedef struct {declared.name} {declared.name};"
    if isinstance(declared, Struct):
        members = "".join(f"    {c_variable(member)};\n" for member in declared.members)
        return f"typedef struct {declared.name} {{\n{members}}} {declared.name};"
    parameters = ", ".join(map(c_variable, declared.parameters)) or "void"
    if isinstance(declared, Callback):
        return f"typedef {c_variable(declared.result)}(*{declared.name})({parameters});"
    return f"{c_variable(declared.result)}{declared.name}({parameters});"


def lua_member(member: Variable) -> str:
    type_name = member.base + "*" * member.pointers
    return f'{{name = "{member.name}", type = "{type_name}", count = {prod(member.lengths)}}}'


def lua_struct(struct: Struct) -> str:
    shown = [each for each in struct.members if each.name != "struct_size" and not each.name.startswith("reserved")]
    members = "".join(f"        {lua_member(member)},\n" for member in shown)
    return f"    {struct.name} = {{\n{members}    }},\n"


def write(api: Api) -> str:
    constants = "".join(f"    {name} = {value},\n" for name, value in api.constants.items())
    declarations = "\n".join(map(c_declaration, api.declarations.values()))
    return (
        "-- Generated from tsuzura's headers, which are the reference. Do not edit.\n"
        f'require("ffi").cdef([[\nenum {{\n{constants}}};\n{declarations}\n]])\n\n'
        f"return {{\n{''.join(map(lua_struct, api.structs()))}}}\n"
    )
