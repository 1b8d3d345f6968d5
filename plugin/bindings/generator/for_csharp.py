"""Writes the API as C#: blittable structs and P/Invoke declarations under the names that they have in C, and a method
of Scene for each call, which takes and gives arrays and strings and throws when it fails."""

from html import escape
from math import prod

from calls import OPTIONS, Call, Parameter, Role, pascal_case, shown_members, wrapped_calls
from headers import Api, Callback, Function, Opaque, Struct, Variable

PRIMITIVES = {
    "void": "void", "char": "byte", "float": "float", "double": "double", "size_t": "UIntPtr",
    "uint8_t": "byte", "int32_t": "int", "uint32_t": "uint", "int64_t": "long", "uint64_t": "ulong",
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
        if variable.is_text():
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
    elif struct.can_grow():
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


def options_lines(api: Api) -> list[str]:
    struct = api.struct(OPTIONS)
    members = [each.variable for each in shown_members(api, struct)] if struct else []
    fields = [f"public {'string' if each.is_text() else type_of(api, each)} {pascal_case(each.name)};"
              for each in members]
    copies = [f"native.{name_of(each)} = {'texts.Add' * each.is_text()}({pascal_case(each.name)});" for each in members]
    convert = block(f"internal {OPTIONS} ToNative(NativeTexts texts)",
                    [f"var native = {OPTIONS}.Default();", *copies, "return native;"])
    return [f"/// <summary>The numbers and strings of {OPTIONS}.</summary>",
            *block("public sealed unsafe class LoadOptions", [*fields, "", *convert]), ""]


def element_type(api: Api, each: Parameter) -> str:
    return "string" if each.base == "char" else type_of(api, Variable("", each.base))


def is_array(each: Parameter) -> bool:
    return each.role in (Role.INPUT, Role.OUTPUT) and (bool(each.length) or each.width > 1)


def shown_type(api: Api, each: Parameter) -> str:
    return "LoadOptions" if each.base == OPTIONS else element_type(api, each) + "[]" * is_array(each)


def length_of(each: Parameter) -> str:
    return " * ".join(["1UL", *(f"@{name}" for name in each.length)])


def initial_value(api: Api, each: Parameter) -> str:
    struct = api.struct(each.base)
    return f"{each.base}.Default()" if struct and struct.can_grow() else ""


def input_lines(each: Parameter, known: set[str]) -> list[str]:
    """`known` holds the lengths that have a value so far."""
    if each.base == OPTIONS:
        return [f"var {each.name}_ = (@{each.name} ?? DefaultLoadOptions).ToNative(texts);"]
    if not is_array(each):
        return []
    count = f'CountElements(@{each.name}, {each.width}, "{each.name}")'
    if set(each.length) <= known:
        return [f'ExpectLength({count}, {length_of(each)}, "{each.name}");']
    known.add(each.length[0])
    return [f"uint @{each.length[0]} = {count};"]


def output_lines(api: Api, each: Parameter) -> list[str]:
    native = "IntPtr" if each.base == "char" else element_type(api, each)
    initial = initial_value(api, each)
    if not is_array(each):
        return [f"var {each.name}_ = {initial or f'default({native})'};"]
    lines = [f"var {each.name}_ = new {native}[checked({length_of(each)} * {each.width})];"]
    return lines + ([f"if ({each.name}_.Length > 0) {each.name}_[0] = {initial};"] if initial else [])


def invocation_lines(api: Api, call: Call, counts_only: bool) -> list[str]:
    pins, arguments = [], ["Handle"]
    for each in call.parameters[1:]:
        variable = f"{each.name}_" if each.role is Role.OUTPUT or each.base == OPTIONS else f"@{each.name}"
        cast = "(byte**)" if each.base == "char" and each.role is Role.OUTPUT else ""
        if counts_only and each.is_list():
            arguments.append("null")
        elif is_array(each):
            pins.append(f"fixed ({'IntPtr' if cast else element_type(api, each)}* {each.name}_at = {variable})")
            arguments.append(f"{cast}{each.name}_at")
        else:
            arguments.append(f"{cast}&{variable}" if each.role in (Role.INPUT, Role.OUTPUT, Role.COUNT) else variable)
    return [*pins, f"{'    ' * bool(pins)}Check(Native.{call.name}({', '.join(arguments)}));"]


def result_of(each: Parameter) -> str:
    if each.base != "char":
        return f"{each.name}_"
    if is_array(each):
        return f"Array.ConvertAll({each.name}_, text => Native.Text((byte*)text))"
    return f"Native.Text((byte*){each.name}_)"


def method_lines(api: Api, call: Call) -> list[str]:
    given, outputs = call.given(), call.outputs()
    known = {each.name for each in given}
    body = [line for each in given for line in input_lines(each, known)]
    if any(each.is_list() for each in outputs):
        body += ["uint @capacity = 0, @count = 0;"]
        body += [line for each in outputs if not each.is_list() for line in output_lines(api, each)]
        body += [*invocation_lines(api, call, True), "@capacity = @count;"]
        body += [line for each in outputs if each.is_list() for line in output_lines(api, each)]
    else:
        body += [line for each in outputs for line in output_lines(api, each)]
    body += invocation_lines(api, call, False)
    parameters = [f"{shown_type(api, each)} @{each.name}" for each in given]
    if len(outputs) == 1:
        body += [f"return {result_of(outputs[0])};"]
    else:
        parameters += [f"out {shown_type(api, each)} @{each.name}" for each in outputs]
        body += [f"@{each.name} = {result_of(each)};" for each in outputs]
    if any(each.base == OPTIONS for each in given):
        body = block("using (var texts = new NativeTexts())", body)
        parameters[-1] += " = null" * parameters[-1].startswith("LoadOptions")
    result = shown_type(api, outputs[0]) if len(outputs) == 1 else "void"
    name = pascal_case(call.short_name.removeprefix("scene_"))
    summary = escape(" ".join(call.function.comment.split()), quote=False)
    return [f"/// <summary>{summary}</summary>", *block(f"public {result} {name}({', '.join(parameters)})", body), ""]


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
    methods = [line for call in wrapped_calls(api) for line in method_lines(api, call)]
    types += [*options_lines(api), *block("public sealed unsafe partial class Scene", methods), ""]
    lines = ["// Generated from tsuzura's headers, which are the reference. Do not edit."]
    lines += ["using System;", "using System.Runtime.InteropServices;", ""]
    lines += block("namespace Tsuzura", types + block("public static unsafe partial class Native", native))
    return "\n".join(lines) + "\n"
