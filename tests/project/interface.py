"""The headers and the library keep the first promise: what was built against a release goes on working."""

import platform
import re
import unittest

from project import LIBRARY, ROOT, run

HERE = ROOT / "tests/project"
HEADERS = sorted((ROOT / "include").rglob("*.h"))
TEXT = re.sub(r"//.*", "", "".join(header.read_text() for header in HEADERS))
STRICT = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Wpadded", "-Werror", "-I", ROOT / "include"]


class Interface(unittest.TestCase):
    def test_each_header_compiles_alone_as_c_and_as_cpp(self):
        run("gcc", "-std=c99", *STRICT, "-x", "c", *HEADERS)
        run("g++", "-std=c++11", *STRICT, "-x", "c++", *HEADERS)

    def test_no_struct_has_hidden_padding_on_any_platform(self):
        for target in ("i686-linux-gnu", "armv7-linux-gnueabihf", "aarch64-linux-gnu", "i686-windows", "x86_64-windows"):
            run("clang", "--target=" + target, "-ffreestanding", *STRICT, ROOT / "include/tsuzura.h")

    def test_the_library_exports_what_the_headers_declare_and_no_more(self):
        exported = {line.split()[2].split("@")[0] for line in run("nm", "-D", "--defined-only", LIBRARY).splitlines()}
        self.assertEqual(exported - {"TSUZURA_1"}, set(re.findall(r"TSZ_API [\w *]+?(tsz_\w+)\(", TEXT)))

    def test_nothing_is_passed_that_an_ffi_would_trip_over(self):
        structs = "|".join(re.findall(r"typedef struct (\w+)", TEXT))
        self.assertIsNone(re.search(rf"\b(bool|long|GL\w+|mat4|vec3)\b|\.\.\.|\w : \d+;|[(,]\s*(const )?({structs}) \w", TEXT))

    def test_no_released_name_has_gone_and_no_constant_has_changed(self):
        names = set(re.findall(r"\btsz_\w+", TEXT)) | set(re.findall(r"\bTSZ_\w+ = [^,]+", TEXT))
        released = set((HERE / "version_1/names.txt").read_text().splitlines())
        self.assertGreater(len(released), 200)
        self.assertEqual(released - names, set())

    @unittest.skipUnless(platform.machine() == "x86_64", "the baseline is for x86-64")
    def test_the_binary_interface_has_only_grown(self):
        run("abidiff", "--no-added-syms", "--suppressions", HERE / "abi_growth.txt", "--headers-dir2", ROOT / "include",
            "--drop-private-types", HERE / "version_1/libtsuzura.abi", LIBRARY)


if __name__ == "__main__":
    unittest.main()
