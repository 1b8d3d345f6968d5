"""Includes go one way, and the plugin keeps to itself."""

import re
import unittest

from project import BUILD, LIBRARY, ROOT, needed_libraries, run

SYSTEMS = {"beam", "tilemap", "shape", "terrain"}
MAY_INCLUDE = {
    "base": set(),
    **{system: {"base"} for system in SYSTEMS},
    "scene": {"base", *SYSTEMS},
    "gl": {"base", "glad"},
    "formats": {"base", "scene", *SYSTEMS},
    "render": {"base", "scene", "gl", "glad", *SYSTEMS},
    "bindings": set(),
}


def includes(folder):
    """Each source file under a folder, with the first part of each path that it includes."""
    for path in folder.rglob("*"):
        if path.suffix in (".c", ".h", ".cpp"):
            yield path, set(re.findall(r'#\s*include\s*["<]((?:\.\./)+|\w+)/?', path.read_text()))


class Layout(unittest.TestCase):
    def test_each_part_includes_only_what_lies_below_it(self):
        for part, allowed in MAY_INCLUDE.items():
            for path, used in includes(ROOT / "plugin" / part):
                self.assertLessEqual(used & {*MAY_INCLUDE, "glad"}, {part, *allowed}, path)
                self.assertFalse([name for name in used if name.startswith("..")], path)

    def test_no_system_knows_another(self):
        for system in SYSTEMS:
            for part in ("scene", "render", "formats"):
                for path, used in includes(ROOT / "plugin" / part / system):
                    self.assertLessEqual(used & SYSTEMS, {system}, path)

    def test_the_demo_sees_only_the_public_headers(self):
        for path in (ROOT / "demo").rglob("*.[ch]*"):
            for name in re.findall(r'#\s*include\s*"([^"]+)"', path.read_text(errors="replace")):
                self.assertFalse((ROOT / "plugin" / name).exists() or "../plugin" in name, f"{path}: {name}")

    def test_the_plugin_links_no_gl_or_window_library(self):
        allowed = {"libc", "libm", "libexpat", "libjson-c", "libz", "libzstd", "libpng16", "libjpeg", "ld-linux-x86-64"}
        self.assertLessEqual(needed_libraries(LIBRARY), allowed)

    def test_the_plugin_neither_prints_nor_aborts_nor_has_mutable_globals(self):
        symbols = run("objdump", "-t", *(BUILD / "plugin/libtsuzura_insides.a.p").glob("*.o")).splitlines()
        names = "abort|exit|__assert_fail|f?printf|f?puts|perror|stdout|stderr|malloc|calloc"
        forbidden = re.compile(rf"\*UND\*.*\s({names})$")
        self.assertGreater(len(symbols), 1000)
        self.assertEqual([line for line in symbols if forbidden.search(line)], [])
        self.assertEqual([line for line in symbols if re.search(r" O \.t?(bss|data(?!\.rel\.ro))", line)], [])


if __name__ == "__main__":
    unittest.main()
