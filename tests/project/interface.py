"""The headers and the library keep the first promise: what was built against a release goes on working.

With --record FOLDER, it adds the built library as a baseline. Do that for a release, once these tests pass.
"""

import platform
import sys
import tempfile
import unittest
from pathlib import Path

from project import API, LIBRARY, ROOT, headers, run

HERE = ROOT / "tests/project"
HEADERS = sorted((ROOT / "include").rglob("*.h"))
STRICT = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Wpadded", "-Werror", "-I", ROOT / "include"]
RELEASES = sorted(path.parent for path in HERE.glob("*/interface.txt"))
ONLY_PUBLIC = ["--drop-private-types", "--exported-interfaces-only"]


def promises():
    """Each name, each constant, each member's place, and the size of each struct that cannot grow."""
    lines = {f"{name} = {value}" for name, value in API.constants.items() if "VERSION" not in name}
    lines |= set(API.declarations)
    program = "#include <stdio.h>\n#include <tsuzura.h>\nint main(void) {\n"
    for struct in API.structs():
        if not struct.can_grow():
            program += f'printf("sizeof {struct.name} is %zu\\n", sizeof({struct.name}));\n'
        for member in struct.members:
            if not member.name.startswith("reserved"):
                offset = f"offsetof({struct.name}, {member.name})"
                program += f'printf("{struct.name} has {member.in_c()} at %zu\\n", {offset});\n'
    with tempfile.TemporaryDirectory() as folder:
        run("cc", "-I", ROOT / "include", "-x", "c", "-", "-o", f"{folder}/layout", input=program + "}")
        return lines | set(run(f"{folder}/layout").splitlines())


def in_decimal(line):
    name, equals, value = line.partition(" = ")
    return f"{name} = {int(value, 0)}" if equals else line


class Interface(unittest.TestCase):
    def test_each_header_compiles_alone_as_c_and_as_cpp(self):
        run("gcc", "-std=c99", *STRICT, "-x", "c", *HEADERS)
        run("g++", "-std=c++11", *STRICT, "-x", "c++", *HEADERS)

    def test_no_struct_has_hidden_padding_on_any_platform(self):
        for target in ("i686-linux", "armv7-linux-gnueabihf", "aarch64-linux", "i686-windows", "x86_64-windows"):
            run("clang", "--target=" + target, "-ffreestanding", *STRICT, ROOT / "include/tsuzura.h")

    def test_the_library_exports_what_the_headers_declare_and_no_more(self):
        exported = {line.split()[2].split("@")[0] for line in run("nm", "-D", "--defined-only", LIBRARY).splitlines()}
        self.assertEqual(exported - {"TSUZURA_1"}, {function.name for function in API.functions()})

    def test_what_an_ffi_would_trip_over_is_refused(self):
        awkward = ["long f(void);", "void f(int32_t a, ...);", "typedef struct s { uint32_t a : 1; } s;",
                   "typedef struct s { uint32_t a; } s; void f(s a);", "void f(_Bool a);", "void f(GLuint a);"]
        with tempfile.TemporaryDirectory() as folder:
            for text in awkward:
                Path(folder, "a.h").write_text("\n" + text)
                self.assertRaisesRegex(headers.HeaderError, "a.h:2", headers.parse, Path(folder, "a.h"))

    def test_every_call_has_a_comment(self):
        self.assertEqual([function.name for function in API.functions() if not function.comment], [])

    @unittest.skipUnless(platform.machine() == "x86_64", "the baseline is for x86-64")
    def test_no_released_name_constant_or_member_has_gone_or_moved(self):
        released = {in_decimal(line) for folder in RELEASES
                    for line in (folder / "interface.txt").read_text().splitlines()}
        self.assertGreater(len(released), 500)
        now = promises()
        limits = dict(line.split(" = ") for line in now if "_LIMIT = " in line)
        for line in released - now:
            name, _, value = line.partition(" = ")
            self.assertTrue(name in limits and int(limits[name]) > int(value), f"no longer true: {line}")

    @unittest.skipUnless(platform.machine() == "x86_64", "the baseline is for x86-64")
    def test_the_binary_interface_has_only_grown(self):
        for folder in RELEASES:
            run("abidiff", "--no-added-syms", "--suppressions", HERE / "abi_growth.txt", "--headers-dir2",
                ROOT / "include", *ONLY_PUBLIC, folder / "libtsuzura.abi", LIBRARY)


def record(folder):
    (folder / "interface.txt").write_text("".join(line + "\n" for line in sorted(promises())))
    run("abidw", "--headers-dir", ROOT / "include", *ONLY_PUBLIC, "--drop-undefined-syms", "--no-corpus-path",
        "--no-comp-dir-path", "--no-elf-needed", "--short-locs", "--out-file", folder / "libtsuzura.abi", LIBRARY)


if __name__ == "__main__":
    record(Path(sys.argv[2])) if sys.argv[1:2] == ["--record"] else unittest.main()
