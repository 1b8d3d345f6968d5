"""Writes the API as C#: blittable structs and P/Invoke declarations, under the names that they have in C."""

from math import prod

from headers import Api, Callback, Function, Opaque, Struct, Variable

PRIMITIVES = {
    "void": "void", "char": "byte", "float": "float", "double": "double", "size_t": "UIntPtr",
    "int8_t": "sbyte", "int16_t": "short", "int32_t": "int", "int64_t": "long",
    "uint8_t": "byte", "uint16_t": "ushort", "uint32_t": "uint", "uint64_t": "ulong",
}


def name_of(variable: Variable) -> str:
    """An @ makes any name legal, keywords of C# too, and callers need not type it."""
    return "@" + variable.name


def type_of(api: Api, variable: Variable) -> str:
    declared = api.declarations.get(variable.base)
    if isinstance(declared, Opaque):
        return "IntPtr" + "*" * (variable.pointers - 1)
    if isinstance(declared, Callback):
        return "IntPtr" + "*" * variable.pointers
    base = api.resolve(variable.base)
    return PRIMITIVES.get(base, base) + "*" * variable.pointers


def parameter_list(api: Api, function: Function) -> str:
    def parameter(variable: Variable) -> str:
        if (variable.base, variable.const, variable.pointers) == ("char", True, 1):
            return f"[MarshalAs(UnmanagedType.LPUTF8Str)] string {name_of(variable)}"
        return f"{type_of(api, variable)} {name_of(variable)}"

    return ", ".join(map(parameter, function.parameters))


def member_lines(api: Api, member: Variable) -> list[str]:
    type_name = type_of(api, member)
    if not member.lengths:
        return [f"public {type_name} {name_of(member)};"]
    if type_name in PRIMITIVES.values():
        return [f"public fixed {type_name} {name_of(member)}[{prod(member.lengths)}];"]
    # C# has fixed arrays of numbers only.
    return [f"public {type_name} {name_of(member)}_{index};" for index in range(prod(member.lengths))]


def default_lines(api: Api, struct: Struct) -> list[str]:
    if f"{struct.name}_init" in api.declarations:
        fill = f"Native.{struct.name}_init(&value, (UIntPtr)sizeof({struct.name}));"
    elif struct.members[0].name == "struct_size":
        fill = f"value.struct_size = (uint)sizeof({struct.name});"
    else:
        return []
    body = [f"var value = new {struct.name}();", fill, "return value;"]
    return ["", *block(f"public static {struct.name} Default()", body)]


def block(heading: str, lines: list[str]) -> list[str]:
    return [heading, "{", *(f"    {line}".rstrip() for line in lines), "}"]


def struct_lines(api: Api, struct: Struct) -> list[str]:
    members = [line for member in struct.members for line in member_lines(api, member)]
    body = block(f"public unsafe struct {struct.name}", members + default_lines(api, struct))
    return ["[StructLayout(LayoutKind.Sequential)]", *body, ""]


def signature(api: Api, function: Function) -> str:
    return f"{type_of(api, function.result)} {function.name}({parameter_list(api, function)});"


def write(api: Api) -> str:
    types: list[str] = []
    # A constant `int` converts by itself to a `uint`, but not the other way.
    native = ['public const string Library = "tsuzura";', ""]
    native += [f"public const int {name} = {value};" for name, value in api.constants.items()]
    for declared in api.declarations.values():
        if isinstance(declared, Struct):
            types += struct_lines(api, declared)
        elif isinstance(declared, Callback):
            types += ["[UnmanagedFunctionPointer(CallingConvention.Cdecl)]"]
            types += [f"public unsafe delegate {signature(api, declared)}", ""]
        elif isinstance(declared, Function):
            native += ["", "[DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]"]
            native += [f"public static extern {signature(api, declared)}"]
    lines = ["// Generated from tsuzura's headers, which are the reference. Do not edit."]
    lines += ["using System;", "using System.Runtime.InteropServices;", ""]
    lines += block("namespace Tsuzura", types + block("public static unsafe partial class Native", native))
    return "\n".join(lines) + "\n"
