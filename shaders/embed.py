"""Compiles a vertex and fragment pair, and writes its GL 3.3 and GLES 3.0 texts as a C file.

A pair that includes common/surface.glsl is compiled again with SHADED defined. A user's text is appended to that
variant, so all its names get a prefix.
"""

import argparse
import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

DIALECTS = (["--version", "330", "--no-420pack-extension"], ["--es", "--version", "300"])
OWN_PREFIX = b"tsz_own_"
# GLES has no default precision for most samplers, and a low one for the rest.
SAMPLER_PRECISIONS = "".join(f"precision highp {kind};\n" for kind in (
    "sampler2D", "sampler3D", "samplerCube", "sampler2DArray", "sampler2DShadow", "samplerCubeShadow",
    "sampler2DArrayShadow", "isampler2D", "usampler2D"))


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.stdout + done.stderr)
    return done.stdout


def translate(tools: argparse.Namespace, module: Path, dialect: list[str]) -> str:
    text = run(tools.spirv_cross, *dialect, module)
    if "--es" in dialect:
        # GLES 3.0 has no such qualifier. Our shaders use it only where w is constant, so it changes no value.
        text = re.sub(r"#extension GL_NV_shader_noperspective.*\n|\bnoperspective ", "", text)
    return text.replace("precision mediump float;", "precision highp float;")


def hide_names(module: Path) -> None:
    """Rewrites the OpName instructions of a SPIR-V module. The members of structs have another instruction."""
    header_size, op_name = 20, 5
    code = module.read_bytes()
    rewritten = bytearray(code[:header_size])
    at = header_size
    while at < len(code):
        opcode, words = struct.unpack_from("=HH", code, at)
        operands = code[at + 4:at + 4 * words]
        name = operands[4:].rstrip(b"\0")
        if opcode == op_name and name and name != b"main" and not name.startswith((b"gl_", b"tsz_")):
            name = OWN_PREFIX + name
            operands = operands[:4] + name + bytes(4 - len(name) % 4)
        rewritten += struct.pack("=HH", opcode, 1 + len(operands) // 4) + operands
        at += 4 * words
    module.write_bytes(rewritten)


def open_to_users(text: str) -> str:
    """Lets plugin/gl/program.c replace the two stand-ins of common/surface.glsl."""
    text = re.sub(r"\b_(\d+)\b", r"tsz_\1", text)
    text = re.sub(r"(?ms)^([\w ]*vec4 tsz_(item|view)_tsz_shade\([^)]*\))\n\{.*?^\}",
                  r"#ifdef TSZ_HAS_\2\n\1;\n#else\n\g<0>\n#endif", text)
    return text + SAMPLER_PRECISIONS if text.startswith("#version 300 es") else text


def as_c_array(name: str, text: str) -> str:
    """Bytes and not a string, whose length ISO C and MSVC limit. The plugin supplies the #version line."""
    body = re.sub(r"(?m)^ +", "", text.split("\n", 1)[1])
    numbers = ",".join(map(str, body.encode("ascii")))
    is_desktop = name[-2] == "0"  # the web has no use for those
    return f"static const char {name}[] = {{\n#if !({int(is_desktop)} && __EMSCRIPTEN__)\n{numbers},\n#endif\n0}};\n"


def build_variant(tools: argparse.Namespace, variant: str) -> tuple[str, list[str]]:
    """Gives the C arrays of the variant "text" or "shaded", and the files that they came from."""
    arrays = ""
    inputs: list[str] = []
    shaded = variant == "shaded"
    with tempfile.TemporaryDirectory() as scratch:
        modules = [Path(scratch, stage.name + ".spv") for stage in tools.stages]
        for stage, module in zip(tools.stages, modules):
            # No -O: it strips the names by which the two stages' varyings are matched.
            run(tools.glslc, "--target-env=opengl", "-fauto-map-locations", "-fauto-bind-uniforms", "-Werror",
                "-I", Path(__file__).parent, "-MD", *["-DSHADED"] * shaded, stage, "-o", module)
            inputs.append(Path(f"{module}.d").read_text().split(": ", 1)[1].strip())
            if shaded:
                hide_names(module)
        for row, dialect in enumerate(DIALECTS):
            texts = [Path(scratch, stage.name) for stage in tools.stages]
            for column, (module, text) in enumerate(zip(modules, texts)):
                translated = translate(tools, module, dialect)
                text.write_text(open_to_users(translated) if shaded else translated)
                arrays += as_c_array(f"{variant}_{row}{column}", text.read_text())
            run(tools.validator, "-l", *texts)
    return arrays, inputs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("glslc", "spirv_cross", "validator", "name", "output", "depfile"):
        parser.add_argument(name)
    parser.add_argument("stages", nargs=2, type=Path)
    args = parser.parse_args()

    arrays, inputs = build_variant(args, "text")
    variants = ["text"]
    if any("common/surface.glsl" in files for files in inputs):
        variants.append("shaded")
        more_arrays, more_inputs = build_variant(args, "shaded")
        arrays += more_arrays
        inputs += more_inputs
    members = "".join(f", .{each} = {{{{{each}_00, {each}_01}}, {{{each}_10, {each}_11}}}}" for each in variants)
    source = (f'#include "gl/shader_source.h"\n{arrays}'
              f'const shader_source {args.name}_shader = {{.name = "{args.name}"{members}}};\n')
    Path(args.output).write_text(source)
    Path(args.depfile).write_text(f"{args.output}: {' '.join(inputs)}\n")


if __name__ == "__main__":
    main()
