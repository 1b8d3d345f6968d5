"""Writes the table of table/api_table.h: every call as data, with a function that makes it from an array of values."""

from math import prod

from calls import Call, Parameter, Role, all_calls, shown_members
from headers import INTEGERS, Api, Struct

SCALARS = (*INTEGERS, "float", "double")
USES = {Role.LENGTH: "USE_LENGTH", Role.CAPACITY: "USE_CAPACITY", Role.COUNT: "USE_COUNT"}


def table_calls(api: Api) -> list[Call]:
    """All but those that make what the others are called on."""
    return [call for call in all_calls(api) if call.name not in ("tsz_scene_create", "tsz_renderer_create")]


def layout_of(api: Api, base: str) -> str:
    resolved = api.resolve(base)
    return f"&api_{resolved}" if resolved in (*SCALARS, "char") or api.struct(resolved) else "NULL"


def init_of(api: Api, base: str) -> str:
    return f"init_{base}" if f"{base}_init" in api.declarations else "NULL"


def struct_lines(api: Api, struct: Struct) -> list[str]:
    name = struct.name
    lines = [f"static const api_member members_of_{name}[] = {{"]
    for member in shown_members(api, struct):
        each = member.variable
        counter = f"offsetof({name}, {member.counter})" if member.counter else "0"
        lines += [f'    {{"{each.name}", {layout_of(api, each.base)}, offsetof({name}, {each.name}), '
                  f"{member.width * prod(each.lengths)}, {counter}}},"]
    lines += ["    {0},", "};"]
    if init_of(api, name) != "NULL":
        lines += [f"static void init_{name}(void *desc, size_t size) {{ {name}_init(desc, size); }}"]
    return lines + [f"const api_layout api_{name} = {{SCALAR_STRUCT, sizeof({name}), members_of_{name}, "
                    f"{init_of(api, name)}, {int(struct.can_grow())}}};"]


def role_of(api: Api, each: Parameter) -> str:
    if each.variable.pointers:
        return "OUTPUT" if each.role is Role.COUNT else each.role.name
    return "HANDLE" if api.is_handle(each.base) else "REAL" if each.base in ("float", "double") else "INTEGER"


def parameter_row(api: Api, call: Call, each: Parameter) -> str:
    names = [other.name for other in call.parameters]
    is_address = each.role in (Role.SCENE, Role.RENDERER) or each.variable.pointers > 1
    struct = api.struct(each.base)
    factors = ", ".join(str(names.index(name)) for name in each.length) or "0"
    return (f'{{ROLE_{role_of(api, each)}, {USES.get(each.role, "USE_SHOWN")}, "{each.base}", "{each.name}", '
            f"sizeof({'void *' if is_address else each.base}), {int(bool(struct and struct.can_grow()))}, "
            f"{int(api.is_handle(each.base))}, {init_of(api, each.base)}, {layout_of(api, each.base)}, "
            f"{each.width}, {{{factors}}}}}")


def invoker(api: Api, call: Call) -> str:
    arguments = [f"v[{index}].pointer" if each.variable.pointers
                 else f"({each.base})v[{index}].{'real' if role_of(api, each) == 'REAL' else 'integer'}"
                 for index, each in enumerate(call.parameters)]
    return f"static tsz_status call_{call.name}(const api_value *v) {{ return {call.name}({', '.join(arguments)}); }}"


def write(api: Api) -> str:
    calls = table_calls(api)
    lines = ["// Generated from tsuzura's headers. Do not edit.", '#include "api_table.h"', ""]
    lines += [f"const api_layout api_{name} = {{.scalar = SCALAR_{name.removesuffix('_t').upper()}, "
              f".size = sizeof({name})}};" for name in SCALARS]
    lines += ["const api_layout api_char = {.scalar = SCALAR_TEXT, .size = sizeof(char *)};"]
    lines += [line for struct in api.structs() for line in struct_lines(api, struct)]
    lines += [invoker(api, call) for call in calls]
    lines += ["const api_call api_calls[] = {"]
    for call in calls:
        rows = ", ".join(parameter_row(api, call, each) for each in call.parameters)
        lines += [f'    {{"{call.name}", call_{call.name}, {int(call.is_wrapped)}, {len(call.parameters)}, '
                  f"{{{rows}}}}},"]
    lines += ["};", f"const size_t api_call_count = {len(calls)};"]
    inits = [init_of(api, struct.name) for struct in api.structs()]
    lines += [f"const api_init api_inits[] = {{{''.join(f'{each}, ' for each in inits if each != 'NULL')}NULL}};"]
    lines += ["const api_reserved api_reserved_members[] = {"]
    lines += [f'    {{"{struct.name}", offsetof({struct.name}, {each.name})}},'
              for struct in api.structs() for each in struct.members if each.name.startswith("reserved")]
    return "\n".join([*lines, "    {0},", "};", ""])
