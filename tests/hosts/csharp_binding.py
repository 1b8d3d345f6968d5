"""Runs the C# tests under Mono. The C compiler gives the layouts that the generated structs must have."""

import shutil
import sys
import tempfile
from pathlib import Path

import fixtures

sys.path.insert(0, str(fixtures.ROOT / "plugin/bindings/generator"))
import headers  # noqa: E402

BINDING = fixtures.BUILD / "plugin/bindings/csharp/Tsuzura"
MANUAL = "using Tsuzura; static unsafe partial class Tests { public static void TheManualsExampleRuns() { %s } }"


def write_layouts(folder):
    """Lines of "STRUCT SIZE" and "STRUCT.MEMBER OFFSET"."""
    lines = []
    for struct in headers.parse(fixtures.ROOT / "include/tsuzura.h").structs():
        lines.append(f'printf("{struct.name} %zu\\n", sizeof({struct.name}));')
        lines += [f'printf("{struct.name}.{each.name} %zu\\n", offsetof({struct.name}, {each.name}));'
                  for each in struct.members]
    source = ["#include <stdio.h>", "#include <tsuzura.h>", "int main(void) {", *lines, "}"]
    (folder / "layouts.c").write_text("\n".join(source))
    fixtures.run(["cc", "-I", fixtures.ROOT / "include", "layouts.c", "-o", "layouts"], cwd=folder)
    (folder / "layouts.txt").write_text(fixtures.run([folder / "layouts"]).stdout)


def main(folder):
    fixtures.write(folder)
    shutil.copy(folder / "flat.json", folder / "平ら.json")
    write_layouts(folder)
    exports = fixtures.run(["nm", "--dynamic", "--defined-only", "--format=just-symbols", BINDING / "libtsuzura.so"])
    (folder / "exports.txt").write_text(exports.stdout)
    for library in BINDING.glob("*.so"):
        shutil.copy(library, folder)
    (folder / "Manual.cs").write_text(MANUAL % fixtures.first_example("csharp", "csharp"))
    sources = [*BINDING.glob("*.cs"), "Manual.cs", fixtures.ROOT / "demo/hosts/csharp/StandInHost.cs",
               Path(__file__).with_name("csharp") / "Tests.cs"]
    fixtures.run(["mcs", "-unsafe", "-warnaserror", "-out:tests.exe", *sources], cwd=folder)
    print(fixtures.run(["mono", "tests.exe"], cwd=folder).stdout)


if __name__ == "__main__":
    fixtures.require("mcs", "mono")
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
