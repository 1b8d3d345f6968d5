"""-Dformats=disabled leaves a plugin with the same calls that needs only libc and libm."""

import ctypes
import tempfile
import unittest
from pathlib import Path

from project import LIBRARY, ROOT, needed_libraries, run

UNSUPPORTED = 9


def exports(library):
    return [line.split()[2] for line in run("nm", "-D", "--defined-only", library).splitlines()]


class WithoutFormats(unittest.TestCase):
    def test_it_needs_no_library_and_says_why_it_cannot_load(self):
        with tempfile.TemporaryDirectory() as folder:
            run("meson", "setup", "-Dformats=disabled", "-Dwerror=true", "-Doptimization=0", "-Ddebug=false",
                folder, ROOT)
            run("ninja", "-C", folder, f"plugin/{LIBRARY.resolve().name}")
            library = Path(folder, "plugin", LIBRARY.resolve().name)
            self.assertLessEqual(needed_libraries(library), {"libc", "libm"})
            self.assertEqual(exports(library), exports(LIBRARY))
            plugin = ctypes.CDLL(str(library))
        scene, beam = ctypes.c_void_p(), ctypes.c_uint32()
        plugin.tsz_scene_get_error.restype = ctypes.c_char_p
        self.assertEqual(plugin.tsz_scene_create(None, ctypes.byref(scene)), 0)
        self.assertEqual(plugin.tsz_beam_create(scene, None, ctypes.byref(beam)), 0)
        glow, count = ctypes.c_double(0.5), ctypes.c_uint32()
        self.assertEqual(plugin.tsz_object_set_value(scene, beam, b"glow", ctypes.byref(glow), 1), 0)
        glow.value = 0
        plugin.tsz_object_get_value(scene, beam, b"glow", ctypes.byref(glow), 1, ctypes.byref(count))
        self.assertEqual(glow.value, 0.5)
        self.assertEqual(plugin.tsz_scene_load(scene, b"a.json", None, None), UNSUPPORTED)
        self.assertIn(b"without file formats", plugin.tsz_scene_get_error(scene))
        plugin.tsz_scene_destroy(scene)


if __name__ == "__main__":
    unittest.main()
