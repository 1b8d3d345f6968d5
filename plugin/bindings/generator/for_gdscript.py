"""Writes the API as GDScript: its constants, and a method for each call, which goes through the table of for_c.py."""

from calls import OPTIONS, Call, Parameter, Role
from for_c import table_calls
from headers import Api

HEADING = "# Generated from tsuzura's headers, which are the reference. Do not edit.\n"


def constants(api: Api) -> str:
    return "".join(f"const {name} = {value}\n" for name, value in api.constants.items())


def write_constants(api: Api) -> str:
    return f"{HEADING}extends Reference\n\n{constants(api)}"


def declaration(api: Api, each: Parameter, is_last: bool) -> str:
    """The underscore keeps names such as `range` apart from GDScript's own."""
    if each.role is Role.VALUE:
        return f"{each.name}_: {'float' if each.base in ('float', 'double') else 'int'}"
    return f"{each.name}_ := {{}}" if is_last and api.struct(each.base) and not each.length else f"{each.name}_"


def method(api: Api, index: int, call: Call, comment_mark: str) -> str:
    given = call.given()
    arguments = {each.name: f"{each.name}_" for each in given}
    for each in given:
        if each.base == OPTIONS:
            arguments[each.name] = f"_options({arguments.get('path', 'PROJECT')}, {each.name}_)"
            if "path" in arguments:
                arguments["path"] = "_relative(path_)"
    parameters = ", ".join(declaration(api, each, each is given[-1]) for each in given)
    comment = "".join(f"{comment_mark} {line}".rstrip() + "\n" for line in call.function.comment.splitlines())
    return f"\n\n{comment}func {call.short_name}({parameters}):\n" \
           f"\treturn _invoke({index}, [{', '.join(arguments.values())}])\n"


def methods(api: Api, comment_mark: str) -> str:
    return "".join(method(api, index, call, comment_mark)
                   for index, call in enumerate(table_calls(api)) if call.is_wrapped)


def write_calls(api: Api) -> str:
    return f'{HEADING}extends "scene_core.gd"\n{methods(api, "#")}'


def write_for_godot4(api: Api) -> str:
    """Comments that start with ## show in the editor's help."""
    return f'{HEADING}@tool\nextends "scene_core.gd"\n\n{constants(api)}{methods(api, "##")}'
