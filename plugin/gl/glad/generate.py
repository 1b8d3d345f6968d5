"""Runs glad, and puts its loader in one folder as gl.h and gl.c, which is what Meson can declare.

usage: generate.py GLAD FOLDER EXTENSION...
"""

import subprocess
import sys
import tempfile
from pathlib import Path


def main() -> None:
    glad, folder, *extensions = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        # --reproducible keeps glad off the network, and --header-only takes the Khronos types in.
        subprocess.run([glad, "--reproducible", "--quiet", "--merge", "--api", "gl:core=3.3,gles2=3.0", "--extensions",
                        ",".join(extensions), "--out-path", scratch, "c", "--mx", "--header-only"], check=True)
        header = Path(scratch, "include/glad/gl.h").read_text()
    # glad's copy of khrplatform.h lacks this, and would shut the system's out of a file that also includes EGL.
    header += "\n#ifndef KHRONOS_APIENTRY\n#define KHRONOS_APIENTRY GLAD_API_PTR\n#endif\n"
    Path(folder, "gl.h").write_text(header)
    Path(folder, "gl.c").write_text('#define GLAD_GL_IMPLEMENTATION\n#include "gl.h"\n')


if __name__ == "__main__":
    main()
