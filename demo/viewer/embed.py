"""Write the C file behind embedded.h.

usage: embed.py OUT.c GLSLC FONT SHADER...
Each shader is validated, and embedded once for GL and once for GLES.
"""

import subprocess
import sys
from pathlib import Path

ES_PREAMBLE = b"#version 300 es\nprecision highp float;\nprecision highp int;\n"
BYTES_PER_LINE = 32


def c_array(name: str, data: bytes) -> str:
    data += b"\0"
    lines = (",".join(map(str, data[i:i + BYTES_PER_LINE])) for i in range(0, len(data), BYTES_PER_LINE))
    return f"const unsigned char embedded_{name}[] = {{\n" + ",\n".join(lines) + "\n};\n"


def main(output: str, glslc: str, font: str, *shaders: str) -> None:
    arrays = [c_array("font", Path(font).read_bytes())]
    for shader in map(Path, shaders):
        subprocess.run([glslc, "--target-env=opengl", "-fauto-map-locations", "-fauto-bind-uniforms", "-o", "-",
                        shader], check=True, stdout=subprocess.DEVNULL)
        name = shader.name.replace(".", "_")
        text = shader.read_bytes()
        arrays += [c_array(name, text), c_array(name + "_es", ES_PREAMBLE + text.partition(b"\n")[2])]
    Path(output).write_text('#include "viewer/embedded.h"\n' + "".join(arrays))


if __name__ == "__main__":
    main(*sys.argv[1:])
