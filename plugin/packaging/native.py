"""What the Linux and Windows archives share: a cross build of the library, with all that it needs built in."""
import json
import shutil
from pathlib import Path

import source_libraries
from common import BUILT_IN, HERE, ROOT, add_debian_licence, add_licence, fresh_folder, provide_nanosvg, run, say
from source_libraries import Library, Toolchain

GLFW_FILES = ' '.join(f'src/{name}.c' for name in (
    'context', 'init', 'input', 'monitor', 'vulkan', 'window', 'egl_context', 'osmesa_context'))


def workbench_libraries(glfw_files: str, glfw_flags: str, system_libraries: str) -> dict[str, Library]:
    stb = source_libraries.LIBRARIES['stb']
    return {
        'glfw3': Library('glfw3', f'{GLFW_FILES} {glfw_files}', 'include', glfw_flags, links=system_libraries),
        'stb': Library(stb.package, f'{stb.files} stb_truetype.c', flags=f'{stb.flags} -DSTB_TRUETYPE_IMPLEMENTATION',
                       templates={**stb.templates, 'stb_truetype.c': 'stb_truetype.h'}),
    }


def write_cross_file(path: Path, toolchain: Toolchain, libraries: Path, system: str, processor: str) -> Path:
    prefix = toolchain.archiver.removesuffix('ar')
    path.write_text(f"""[binaries]
c = {source_libraries.compiler_command(toolchain)}
ar = '{prefix}ar'
strip = '{prefix}strip'
windres = '{prefix}windres'
pkgconfig = 'pkg-config'
[built-in options]
c_link_args = {toolchain.link_flags.split()}
[properties]
pkg_config_libdir = '{libraries}'
[host_machine]
system = '{system}'
cpu_family = '{processor}'
cpu = '{processor}'
endian = 'little'
""")
    return path


def build_and_install(output: Path, toolchain: Toolchain) -> Path:
    """Gives a folder that is named as the archive will be. It holds the workbench if the toolchain has GLFW."""
    libraries, notices = source_libraries.provide(toolchain)
    notices['nanosvg'] = provide_nanosvg()
    say(f'Building for {toolchain.name}')
    # A build folder remembers its cross file's content, so one that is reused could be out of date.
    build = fresh_folder(output / f'build-{toolchain.name}')
    cross_file = write_cross_file(build / 'cross.ini', toolchain, libraries, *toolchain.name.split('-'))
    run('meson', 'setup', build, ROOT, f'--cross-file={cross_file}', '--buildtype=release', '-Doptimization=2',
        '--strip', '--prefix=/', '--libdir=lib', '-Dpkgconfig.relocatable=true', '-Dtests=disabled',
        '-Dformats=enabled', f'-Ddemo={"enabled" if "glfw3" in toolchain.libraries() else "disabled"}')
    version = json.loads(run('meson', 'introspect', '--projectinfo', build))['version']
    stage = fresh_folder(output / f'tsuzura-{version}-{toolchain.name}')
    run('meson', 'install', '-C', build, '--destdir', stage)
    shutil.copy(ROOT / 'LICENSE', stage)
    shutil.copy(HERE / 'archive-readme.md', stage / 'README.md')
    for name, notice in notices.items():
        add_licence(stage, name, notice)
    for name, package in BUILT_IN.items():
        add_debian_licence(stage, name, package)
    return stage


def complete_bindings(stage: Path, library: Path, name_for_csharp: str) -> None:
    """Puts the library and the licences in each binding's folder, which a game then only has to copy."""
    for folder in stage.glob('share/tsuzura/bindings/*/*'):
        shutil.copy(library, folder / (name_for_csharp if folder.parent.name == 'csharp' else library.name))
        shutil.copytree(stage / 'licenses', folder / 'licenses')
        shutil.copy(stage / 'LICENSE', folder / 'licenses/tsuzura.txt')
