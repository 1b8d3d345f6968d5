"""Compiles a vertex and fragment pair, and writes its GL 3.3 and GLES 3.0 texts as a C file."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

DIALECTS = (["--version", "330", "--no-420pack-extension"], ["--es", "--version", "300"])


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.stdout + done.stderr)
    return done.stdout


def translate(tools: argparse.Namespace, module: Path, dialect: list[str]) -> str:
    text = run(tools.spirv_cross, *dialect, module)
    return text.replace("precision mediump float;", "precision highp float;")


def as_c_array(name: str, text: str) -> str:
    """Bytes and not a string, whose length ISO C and MSVC limit. The plugin supplies the #version line."""
    body = re.sub(r"(?m)^ +", "", text.split("\n", 1)[1])
    return f"static const char {name}[] = {{{','.join(map(str, body.encode('ascii')))},0}};\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("glslc", "spirv_cross", "validator", "name", "output", "depfile"):
        parser.add_argument(name)
    parser.add_argument("stages", nargs=2, type=Path)
    args = parser.parse_args()

    source = '#include "gl/shader_source.h"\n'
    inputs: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        modules = [Path(scratch, stage.name + ".spv") for stage in args.stages]
        for stage, module in zip(args.stages, modules):
            # No -O: it strips the names by which the two stages' varyings are matched.
            run(args.glslc, "--target-env=opengl", "-fauto-map-locations", "-fauto-bind-uniforms", "-Werror",
                "-I", Path(__file__).parent, "-MD", stage, "-o", module)
            inputs.append(Path(f"{module}.d").read_text().split(": ", 1)[1].strip())
        for row, dialect in enumerate(DIALECTS):
            texts = [Path(scratch, stage.name) for stage in args.stages]
            for column, (module, text) in enumerate(zip(modules, texts)):
                text.write_text(translate(args, module, dialect))
                source += as_c_array(f"text_{row}{column}", text.read_text())
            run(args.validator, "-l", *texts)
    source += (f"const shader_source {args.name}_shader = "
               f'{{"{args.name}", {{{{text_00, text_01}}, {{text_10, text_11}}}}}};\n')
    Path(args.output).write_text(source)
    Path(args.depfile).write_text(f"{args.output}: {' '.join(inputs)}\n")


if __name__ == "__main__":
    main()
