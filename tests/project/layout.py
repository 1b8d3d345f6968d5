"""Includes go one way, and the plugin keeps to itself."""

import re
import unittest

from project import BUILD, LIBRARY, ROOT, needed_libraries, run

SHARED = {
    "base": set(),
    "scene": {"base"},
    "gl": {"base", "glad"},
    "formats": {"base", "scene"},
    "render": {"base", "scene", "gl", "glad"},
}
# The folders of a system: which shared folders each may include, and which others of its own system.
PARTS = {
    "model": ({"base", "scene"}, set()),
    "api": ({"base", "scene", "formats/disabled.h"}, {"model"}),
    "draw": ({"base", "scene", "gl", "glad", "render"}, {"model", "api"}),
    "file": ({"base", "scene", "formats"}, {"model", "api", "import"}),
    "import": ({"base", "scene", "formats"}, {"model", "api", "file"}),
}
PLUGIN = ROOT / "plugin"
SYSTEMS = {path.parent.name for path in PLUGIN.glob("*/model")}


def sources(folder):
    return [path for path in folder.rglob("*") if path.suffix in (".c", ".h", ".cpp")]


def forbidden_includes(path, allowed):
    """The plugin's headers that a file includes, less those whose paths start with one of `allowed`."""
    ours = {*SHARED, *SYSTEMS, "glad", ".."}
    return [name for name in re.findall(r'#\s*include\s*["<]([^">]+)', path.read_text())
            if name.split("/")[0] in ours and not any(f"{name}/".startswith(f"{start}/") for start in allowed)]


class Layout(unittest.TestCase):
    def test_every_folder_is_shared_or_a_system(self):
        folders = {path.name for path in PLUGIN.iterdir() if path.is_dir()}
        self.assertEqual(folders, {*SHARED, *SYSTEMS, "bindings", "packaging"})
        for system in SYSTEMS:
            self.assertLessEqual({path.name for path in (PLUGIN / system).iterdir()}, {*PARTS, "meson.build"})

    def test_shared_folders_include_only_what_lies_below_them(self):
        for folder, allowed in {**SHARED, "bindings": set()}.items():
            for path in sources(PLUGIN / folder):
                self.assertEqual(forbidden_includes(path, {folder, *allowed}), [], path)

    def test_shared_folders_name_no_system(self):
        words = "|".join(SYSTEMS) + "|tile.?map|tileset|map_data|map_sheet"
        names = re.compile(rf"(?<![a-z])({words})s?(?![a-z])", re.I)
        for folder in SHARED:
            for path in sources(PLUGIN / folder):
                self.assertEqual(names.findall(path.read_text()), [], path)

    def test_no_system_knows_another_and_only_its_drawing_sees_gl(self):
        for system in SYSTEMS:
            for part, (shared, own) in PARTS.items():
                allowed = shared | {f"{system}/{name}" for name in {part, *own}}
                for path in sources(PLUGIN / system / part):
                    self.assertEqual(forbidden_includes(path, allowed), [], path)

    def test_the_demo_sees_only_the_public_headers(self):
        for path in (ROOT / "demo").rglob("*.[ch]*"):
            for name in re.findall(r'#\s*include\s*"([^"]+)"', path.read_text(errors="replace")):
                self.assertFalse((ROOT / "plugin" / name).exists() or "../plugin" in name, f"{path}: {name}")

    def test_the_plugin_links_no_gl_or_window_library(self):
        allowed = {"libc", "libm", "libexpat", "libjson-c", "libdeflate", "libutf8proc", "libzstd", "libpng16",
                   "libjpeg", "ld-linux-x86-64"}
        self.assertLessEqual(needed_libraries(LIBRARY), allowed)

    def test_a_host_s_own_zstd_cannot_stand_in_for_ours(self):
        wanted = run("nm", "--dynamic", "--undefined-only", LIBRARY)
        self.assertIn("realloc", wanted)
        self.assertFalse(re.findall(r"U ZSTD_\w+", wanted))

    def test_the_plugin_neither_prints_nor_aborts_nor_has_mutable_globals(self):
        symbols = run("objdump", "-t", *(BUILD / "plugin/libtsuzura_insides.a.p").glob("*.o")).splitlines()
        names = "abort|exit|__assert_fail|f?printf|f?puts|perror|stdout|stderr|malloc|calloc"
        forbidden = re.compile(rf"\*UND\*.*\s({names})$")
        self.assertGreater(len(symbols), 1000)
        self.assertEqual([line for line in symbols if forbidden.search(line)], [])
        self.assertEqual([line for line in symbols if re.search(r" O \.t?(bss|data(?!\.rel\.ro))", line)], [])


if __name__ == "__main__":
    unittest.main()
