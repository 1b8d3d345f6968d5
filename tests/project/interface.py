"""The headers and the library keep the first promise: what was built against a release goes on working.

With --record, it makes the built library the baseline. Do that for a release, once these tests pass.
"""

import platform
import re
import sys
import tempfile
import unittest

from project import LIBRARY, ROOT, run

HERE = ROOT / "tests/project"
HEADERS = sorted((ROOT / "include").rglob("*.h"))
TEXT = re.sub(r"//.*", "", "".join(header.read_text() for header in HEADERS))
STRICT = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Wpadded", "-Werror", "-I", ROOT / "include"]
BASELINE = HERE / "version_1/libtsuzura.abi"
PROMISES = HERE / "version_1/interface.txt"
ONLY_PUBLIC = ["--drop-private-types", "--exported-interfaces-only"]


def promises():
    """Each name, each constant, each member's place, and the size of each struct that cannot grow."""
    lines = set(re.findall(r"\btsz_\w+", TEXT)) | set(re.findall(r"\bTSZ_(?!VERSION)\w+ = [^,]+", TEXT))
    program = "#include <stdio.h>\n#include <tsuzura.h>\nint main(void) {\n"
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", TEXT, re.S):
        if "struct_size" not in body:
            program += f'printf("sizeof {name} is %zu\\n", sizeof({name}));\n'
        for declaration, member in re.findall(r"\s*([^;]*?(\w+)(?:\[\w+\])*);", body):
            if not member.startswith("reserved"):
                program += f'printf("{name} has {declaration} at %zu\\n", offsetof({name}, {member}));\n'
    with tempfile.TemporaryDirectory() as folder:
        run("cc", "-I", ROOT / "include", "-x", "c", "-", "-o", f"{folder}/layout", input=program + "}")
        return lines | set(run(f"{folder}/layout").splitlines())


class Interface(unittest.TestCase):
    def test_each_header_compiles_alone_as_c_and_as_cpp(self):
        run("gcc", "-std=c99", *STRICT, "-x", "c", *HEADERS)
        run("g++", "-std=c++11", *STRICT, "-x", "c++", *HEADERS)

    def test_no_struct_has_hidden_padding_on_any_platform(self):
        for target in ("i686-linux", "armv7-linux-gnueabihf", "aarch64-linux", "i686-windows", "x86_64-windows"):
            run("clang", "--target=" + target, "-ffreestanding", *STRICT, ROOT / "include/tsuzura.h")

    def test_the_library_exports_what_the_headers_declare_and_no_more(self):
        exported = {line.split()[2].split("@")[0] for line in run("nm", "-D", "--defined-only", LIBRARY).splitlines()}
        self.assertEqual(exported - {"TSUZURA_1"}, set(re.findall(r"TSZ_API [\w *]+?(tsz_\w+)\(", TEXT)))

    def test_nothing_is_passed_that_an_ffi_would_trip_over(self):
        structs = "|".join(re.findall(r"typedef struct (\w+)", TEXT))
        awkward = rf"\b(bool|long|GL\w+|mat4|vec3)\b|\.\.\.|\w : \d+;|[(,]\s*(const )?({structs}) \w"
        self.assertIsNone(re.search(awkward, TEXT))

    @unittest.skipUnless(platform.machine() == "x86_64", "the baseline is for x86-64")
    def test_no_released_name_constant_or_member_has_gone_or_moved(self):
        released = set(PROMISES.read_text().splitlines())
        self.assertGreater(len(released), 500)
        now = promises()
        limits = dict(line.split(" = ") for line in now if "_LIMIT = " in line)
        for line in released - now:
            name, _, value = line.partition(" = ")
            self.assertTrue(name in limits and int(limits[name]) > int(value), f"no longer true: {line}")

    @unittest.skipUnless(platform.machine() == "x86_64", "the baseline is for x86-64")
    def test_the_binary_interface_has_only_grown(self):
        run("abidiff", "--no-added-syms", "--suppressions", HERE / "abi_growth.txt", "--headers-dir2", ROOT / "include",
            *ONLY_PUBLIC, BASELINE, LIBRARY)


def record():
    PROMISES.write_text("".join(line + "\n" for line in sorted(promises())))
    run("abidw", "--headers-dir", ROOT / "include", *ONLY_PUBLIC, "--drop-undefined-syms", "--no-corpus-path",
        "--no-comp-dir-path", "--no-elf-needed", "--short-locs", "--out-file", BASELINE, LIBRARY)


if __name__ == "__main__":
    record() if sys.argv[1:] == ["--record"] else unittest.main()
