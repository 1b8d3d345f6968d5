"""Writes a C table of every public call, from the headers, so that no new call can be left out of the sweeps.

usage: list_api.py OUTPUT HEADER...
"""

import re
import sys
from pathlib import Path

# These make or destroy what the other calls are tried on, or return no status. Other tests cover them.
LEFT_OUT = re.compile(r"tsz_(scene|renderer)_(create|destroy|get_error)$|tsz_version$|tsz_status_|.*_init$")


def describe(declaration, handles, sized, inits):
    const, base, stars, name = re.fullmatch(r"(const )?(?:struct )?(\w+) ?(\**)(\w+)", declaration.strip()).groups()
    if base in ("tsz_scene", "tsz_renderer"):
        role = base[4:]
    elif stars:
        role = "output" if stars == "**" or not const else "text" if base == "char" else "input"
    else:
        role = "handle" if base in handles else "real" if base in ("float", "double") else "integer"
    size = "sizeof(void *)" if role in ("scene", "renderer") or stars == "**" else f"sizeof({base})"
    init = f"init_{base}" if base in inits else "NULL"
    member = "pointer" if stars else "real" if role == "real" else "integer"
    row = f'{{ROLE_{role.upper()}, "{base}", "{name}", {size}, {int(base in sized)}, {int(base in handles)}, {init}}}'
    return row, "" if stars else f"({base})", member


def main():
    output, *headers = sys.argv[1:]
    text = re.sub(r"//.*", "", "".join(Path(header).read_text() for header in headers))
    handles = {"tsz_handle", *re.findall(r"typedef tsz_(?:handle|item) (\w+);", text)}
    sized = set(re.findall(r"typedef struct (\w+) \{\s*uint32_t struct_size;", text))
    inits = re.findall(r"TSZ_API void (\w+)_init\(", text)
    source = '#include "safety/api.h"\n'
    for name in inits:
        source += f"static void init_{name}(void *desc, size_t size) {{ {name}_init(desc, size); }}\n"
    rows = []
    for name, parameters in re.findall(r"TSZ_API [\w *]+?(tsz_\w+)\(([^)]*)\);", text):
        if LEFT_OUT.match(name):
            continue
        described = [describe(" ".join(part.split()), handles, sized, inits) for part in parameters.split(",")]
        arguments = ", ".join(f"{cast}v[{i}].{member}" for i, (_, cast, member) in enumerate(described))
        source += f"static tsz_status call_{name}(const api_value *v) {{ return {name}({arguments}); }}\n"
        rows.append(f'{{"{name}", call_{name}, {len(described)}, {{{", ".join(row for row, _, _ in described)}}}}}')
    source += "const api_call api_calls[] = {\n" + ",\n".join(rows) + "};\n"
    source += f"const size_t api_call_count = {len(rows)};\n"
    source += "const api_init api_inits[] = {" + "".join(f"init_{name}, " for name in inits) + "NULL};\n"
    source += "const api_reserved api_reserved_members[] = {"
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", text, re.S):
        source += "".join(f'{{"{name}", offsetof({name}, {each})}}, ' for each in re.findall(r"reserved\w*", body))
    source += "{NULL, 0}};\n"
    Path(output).write_text(source)


if __name__ == "__main__":
    main()
