"""A new kind of item, with a parameter, a list and a call, reaches Lua, GDScript and C# with no line written for them.

The library is linked again with new_kind/lamp.c, and each binding is made from its own sources and lamp.h.
"""

import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

import fixtures

HERE = Path(__file__).with_name("new_kind")
PLUGIN = fixtures.ROOT / "plugin"
BINDINGS = PLUGIN / "bindings"
ROWS = {"KINDS": 'TSZ_KIND_LAMP, "lamp"', "FIELD_TABLES": "lamp_fields", "KEY_GROUPS": "lamp_key_groups"}
COMPILE = ["cc", "-fPIC", "-D_GNU_SOURCE", "-I", fixtures.ROOT / "include", "-include", HERE / "lamp.h"]

LUA = """
function love.errorhandler(message) print(message) os.exit(1) end
local scene = require("tsuzura").newScene()
local lamp = scene:newLamp({name = "porch", brightness = 8, position = {1, 2}, flickers = {0.5, 0.25}})
assert(scene:find("porch", "Lamp") == lamp and lamp:typeOf("Item") and select(2, lamp:getPosition()) == 2)
lamp:set({brightness = 18})
print("result", lamp:getLight(1, 2, 2), lamp:get().flickers[2], lamp:getDefault("brightness"))
love.event.quit()
"""
GDSCRIPT = """extends SceneTree
func _initialize():
\tvar scene = load("res://addons/tsuzura/scene.gd").new()
\tvar lamp = scene.lamp_create({"brightness": 8})
\tscene.set_value(lamp, "brightness", 18)
\tscene.lamp_set_flickers(lamp, [0.5, 0.25])
\tvar light = scene.lamp_get_light(lamp, Vector3(1, 2, 2))
\tprints("result", light, scene.lamp_get_flickers(lamp)[1], scene.get_default(lamp, "brightness"))
\tquit()
"""
CSHARP = """using Tsuzura;
static unsafe class Program { static void Main() { using (var scene = new Scene()) {
    uint lamp = scene.LampCreate(new tsz_lamp_desc { struct_size = 8, brightness = 8 });
    scene.ObjectSetValue(lamp, "brightness", new double[] { 18 });
    scene.LampSetFlickers(lamp, new[] { 0.5f, 0.25f });
    tsz_field field = scene.ObjectGetField(lamp, "brightness");
    System.Console.WriteLine("result {0} {1} {2}", scene.LampGetLight(lamp, new double[] { 1, 2, 2 }),
                             scene.LampGetFlickers(lamp)[1], field.initial[0]);
} } }
"""


def link_library(folder):
    registry = (fixtures.BUILD / "plugin/registry.h").read_text()
    for table, row in ROWS.items():
        registry = re.sub(rf"(#define {table}\(ROW\).*)", rf"\1 ROW({row})", registry)
    (folder / "registry.h").write_text(registry)
    readers = [path for path in (PLUGIN / "scene").glob("*.c") if '"registry.h"' in path.read_text()]
    fixtures.run([*COMPILE, "-DTSZ_BUILDING", "-I", folder, "-I", PLUGIN, "-c", HERE / "lamp.c", *readers], cwd=folder)
    built = (fixtures.BUILD / "plugin/libtsuzura.so").resolve().relative_to(fixtures.BUILD.resolve())
    command = shlex.split(fixtures.run(["ninja", "-t", "commands", "-s", built], cwd=fixtures.BUILD).stdout)
    output = command.index("-o")
    command[output:output + 2] = ["-o", folder / "libtsuzura.so.1", "-Wl,--allow-multiple-definition",
                                  *folder.glob("*.o")]
    fixtures.run(command, cwd=fixtures.BUILD)
    return folder / "libtsuzura.so.1"


def make_binding(sources, folder, header, *generated):
    shutil.copytree(sources, folder)
    fixtures.run([sys.executable, "-B", BINDINGS / "generator/generate.py", header, *generated], cwd=folder)
    return folder


def run_lua(folder, header, library):
    shutil.copy(library, make_binding(BINDINGS / "love", folder / "tsuzura", header, "declarations.lua", "calls.lua"))
    (folder / "main.lua").write_text(LUA)
    return fixtures.run_with_display(["love", folder])


def run_gdscript(folder, header, library):
    addon = make_binding(BINDINGS / "godot/addon", folder / "addons/tsuzura", header, "constants.gd", "calls.gd",
                         "api_table.c")
    shutil.copy(library, addon)
    fixtures.run([*COMPILE, "-shared", "-I", BINDINGS / "table", "api_table.c", *BINDINGS.glob("godot/native/*.c"),
                  library.name, "-Wl,-rpath,$ORIGIN", "-o", "libtsuzura_godot.so"], cwd=addon)
    shutil.copy(HERE.with_name("godot") / "project.godot", folder)
    (folder / "main.gd").write_text(GDSCRIPT)
    return fixtures.run_with_display(["godot3", "--path", folder, "--audio-driver", "Dummy", "--script", "main.gd"],
                                     XDG_DATA_HOME=str(folder))


def run_csharp(folder, header, library):
    shutil.copy(library, make_binding(BINDINGS / "csharp", folder, header, "Native.cs") / "libtsuzura.so")
    (folder / "Program.cs").write_text(CSHARP)
    fixtures.run(["mcs", "-unsafe", "-out:program.exe", *folder.glob("*.cs")], cwd=folder)
    return fixtures.run(["mono", "program.exe"], cwd=folder)


def main(folder):
    headers = shutil.copytree(fixtures.ROOT / "include", folder / "include")
    header = shutil.copy(HERE / "lamp.h", headers)
    library = link_library(folder)
    for language in (run_lua, run_gdscript, run_csharp):
        output = language(folder / language.__name__, header, library).stdout
        assert re.search(r"^result\s2\s0\.25\s1$", output, re.MULTILINE), f"{language.__name__}:\n{output}"


if __name__ == "__main__":
    fixtures.require("love", "godot3", "mcs", "mono", "xvfb-run")
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
