"""The Linux archives. They are built against glibc 2.28, so that they run on older systems than the one that builds."""
import shutil
from pathlib import Path

import native
from common import require, run
from conda_forge import provide_package
from source_libraries import Toolchain

GLIBC = '2.28'
CONDA_NAMES = {'x86_64': '64', 'aarch64': 'aarch64'}
# These come from the system at run time, and ask for this machine's glibc while the workbench is linked.
SYSTEM_LIBRARIES = Path('/usr/lib/x86_64-linux-gnu')
GLFW_FILES = 'src/x11_*.c src/xkb_unicode.c src/posix_*.c src/glx_context.c src/linux_joystick.c'


def provide_sysroot(processor: str) -> Path:
    package = provide_package(f'sysroot_linux-{CONDA_NAMES[processor]}', GLIBC, 'kernel-headers_linux-'
                              + CONDA_NAMES[processor] + '=4.18')
    return package / f'{processor}-conda-linux-gnu/sysroot'


class Linux:
    def __init__(self, processor: str) -> None:
        self.processor = processor
        self.prefix = f'{processor}-linux-gnu-'

    def check_tools(self) -> None:
        require({'meson': 'meson', 'dpkg-source': 'dpkg-dev', f'{self.prefix}gcc': f'gcc-{self.processor}-linux-gnu'})

    def toolchain(self) -> Toolchain:
        root = provide_sysroot(self.processor)
        own_headers = run(f'{self.prefix}gcc', '-print-file-name=include').strip()
        # Debian's compilers look in their own C library's folders whatever the sysroot, unless these come first.
        compiler = (f'{self.prefix}gcc --sysroot={root} -nostdinc -isystem {own_headers} -isystem {root}/usr/include '
                    f'-B{root}/usr/lib64')
        workbench = native.workbench_libraries(GLFW_FILES, '-D_GLFW_X11',
                                               f'{SYSTEM_LIBRARIES}/libX11.so.6 -ldl -lrt -pthread')
        return Toolchain(
            f'linux-{self.processor}', compiler, f'{self.prefix}ar', '-O2 -fPIC -fvisibility=hidden',
            {'expat': '-DHAVE_GETRANDOM -DXML_DEV_URANDOM', 'libpng': '-DPNG_ARM_NEON_OPT=0',
             'json-c': '-DHAVE_USELOCALE -DHAVE_GETRANDOM -DHAVE_SYS_RANDOM_H -DHAVE_ATOMIC_BUILTINS'},
            link_flags=f'-L{root}/usr/lib64 -L{root}/lib64 -Wl,--allow-shlib-undefined',
            more_libraries=workbench if self.processor == 'x86_64' else {},
            system_headers={'X11': 'libx11-dev', 'EGL': 'libegl-dev', 'KHR': 'libgl-dev', 'GL': 'libgl-dev'},
            system_libraries={'egl': f'{SYSTEM_LIBRARIES}/libEGL.so.1'})

    def make_archive(self, output: Path) -> Path:
        stage = native.build_and_install(output, self.toolchain())
        # A static library would need all that is built into the shared one.
        (stage / 'lib/libtsuzura.a').unlink()
        description = stage / 'lib/pkgconfig/tsuzura.pc'
        lines = description.read_text().splitlines(keepends=True)
        description.write_text(''.join(line for line in lines if not line.startswith('Libs.private')))
        native.complete_bindings(stage, stage / 'lib/libtsuzura.so.1', 'libtsuzura.so')
        archive = output / f'{stage.name}.tar.gz'
        run('tar', '--create', '--gzip', '--sort=name', '--owner=0', '--group=0', '--file', archive, stage.name,
            folder=output)
        shutil.rmtree(stage)
        return archive
