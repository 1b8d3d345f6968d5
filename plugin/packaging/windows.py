"""The Windows archive, cross-built with mingw-w64."""
import re
import shutil
from pathlib import Path

import native
from common import add_debian_licence, require, run
from source_libraries import Toolchain

TARGET = 'x86_64-w64-mingw32'
TOOLCHAIN = Toolchain(
    'windows-x86_64', f'{TARGET}-gcc', f'{TARGET}-ar', '-O2', link_flags='-static-libgcc',
    more_libraries=native.workbench_libraries('src/win32_*.c src/wgl_context.c', '-D_GLFW_WIN32', '-lgdi32'))


def check_tools() -> None:
    require({'meson': 'meson', 'dpkg-source': 'dpkg-dev', f'{TARGET}-gcc': 'gcc-mingw-w64-x86-64-win32',
             'llvm-dlltool': 'llvm'})


def add_import_library(stage: Path) -> None:
    """In Microsoft's format, which every Windows linker reads. mingw's own needs /OPT:NOREF in Visual Studio."""
    headers = run(f'{TARGET}-objdump', '--private-headers', stage / 'bin/tsuzura.dll')
    names = re.findall(r'\] (\w+)', headers.split('[Ordinal/Name Pointer] Table')[1].split('\n\n')[0])
    exports = stage / 'lib/tsuzura.def'
    exports.write_text('LIBRARY tsuzura.dll\nEXPORTS\n' + ''.join(f'{name}\n' for name in names))
    run('llvm-dlltool', '-m', 'i386:x86-64', '-d', exports, '-l', stage / 'lib/tsuzura.lib')
    exports.unlink()


def make_archive(output: Path) -> Path:
    stage = native.build_and_install(output, TOOLCHAIN)
    add_import_library(stage)
    add_debian_licence(stage, 'mingw-w64', 'mingw-w64-common')
    native.complete_bindings(stage, stage / 'bin/tsuzura.dll', 'tsuzura.dll')
    archive = shutil.make_archive(str(stage), 'zip', output, stage.name)
    shutil.rmtree(stage)
    return Path(archive)
