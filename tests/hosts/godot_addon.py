"""Runs the GDScript tests inside Godot: with and without a render thread, and with the GLES2 renderer."""

import re
import shutil
import tempfile
from pathlib import Path

import fixtures

RUNS = [("GLES3", "separate"), ("GLES3", "safe"), ("GLES2", "separate")]
# Errors that the tests ask for. Any other is Godot's complaint about the add-on, or a draw that failed.
PROVOKED = re.compile(r"tsuzura: (?!.*GL)|modified time for: res://exported.png")


def main(project):
    shutil.copytree(Path(__file__).with_name("godot"), project)
    shutil.copytree(fixtures.BUILD / "plugin/bindings/godot/tsuzura", project / "addons/tsuzura")
    fixtures.write(project)
    (project / "example.gd").write_text(fixtures.first_example("godot", "gdscript"))
    for renderer, thread in RUNS:
        output = fixtures.run_with_display(
            ["godot3", "--path", project, "--audio-driver", "Dummy", "--video-driver", renderer,
             "--render-thread", thread, "--script", "tests.gd"], XDG_DATA_HOME=str(project.parent)).stdout
        print(renderer, thread, output)
        assert "all tests ran" in output and "FAILED" not in output
        complaints = [line for line in output.splitlines() if "ERROR" in line or "leaked" in line]
        assert all(PROVOKED.search(line) for line in complaints)


if __name__ == "__main__":
    fixtures.require("godot3", "xvfb-run")
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary) / "project")
