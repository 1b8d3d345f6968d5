"""The npm package, cross-built with Debian's emscripten. Run alone, it builds the package in FOLDER/package."""
import argparse
import fcntl
import json
import os
import shutil
import sys
from pathlib import Path

sys.dont_write_bytecode = True

import source_libraries  # noqa: E402
from common import (BUILT_IN, ROOT, PackagingError, add_debian_licence, add_licence, provide_nanosvg,  # noqa: E402
                    require, run, say)

# Hash tables are salted from the browser's own random numbers, since there is no /dev/urandom.
ENTROPY = '-D_GNU_SOURCE -include unistd.h'
TOOLCHAIN = source_libraries.Toolchain('WebAssembly', 'emcc', 'emar', '-Os', {
    'expat': f'{ENTROPY} -DHAVE_ARC4RANDOM_BUF -Darc4random_buf=getentropy -DXML_MIN_SIZE',
    'json-c': f'{ENTROPY} -DOVERRIDE_GET_RANDOM_SEED=for(int(seed);getentropy(&seed,sizeof(seed))==0;)return(seed)',
    'libzstd': '-DHUF_FORCE_DECOMPRESS_X1 -DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT -DZSTD_NO_INLINE',
    'zlib': '-DDYNAMIC_CRC_TABLE',
})


def check_tools() -> None:
    require({'meson': 'meson', 'emcc': 'emscripten', 'dpkg-source': 'dpkg-dev', 'node': 'nodejs', 'npm': 'npm'})


def write_cross_file(build: Path, libraries: Path) -> Path:
    path = build / 'emscripten.ini'
    text = f"""[binaries]
c = {source_libraries.compiler_command(TOOLCHAIN)}
ar = 'emar'
pkgconfig = 'pkg-config'
[built-in options]
c_args = ['-msimd128']
c_thread_count = 0
b_staticpic = false
[properties]
pkg_config_libdir = '{libraries}'
[host_machine]
system = 'emscripten'
cpu_family = 'wasm32'
cpu = 'wasm32'
endian = 'little'
"""
    if not path.exists() or path.read_text() != text:
        # A build folder remembers its cross file's content.
        shutil.rmtree(build / 'wasm', ignore_errors=True)
        path.write_text(text)
    return path


def build_package(build: Path) -> Path:
    """Brings `build` up to date, and gives the folder of the package in it."""
    # Debian's emscripten runs on Debian's Python and Node modules, whichever others come first on the path.
    os.environ.update(NODE_PATH='/usr/share/nodejs', EMSDK_PYTHON='/usr/bin/python3')
    libraries, notices = source_libraries.provide(TOOLCHAIN)
    notices['nanosvg'] = provide_nanosvg()
    build.mkdir(parents=True, exist_ok=True)
    with open(build / 'lock', 'w') as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        cross_file = write_cross_file(build, libraries)
        if not (build / 'wasm/build.ninja').exists():
            say('Building for the web')
            run('meson', 'setup', build / 'wasm', ROOT, f'--cross-file={cross_file}', '-Doptimization=s',
                '-Ddebug=false', '-Ddemo=disabled', '-Dtests=disabled', '-Dformats=enabled')
        run('ninja', '-C', build / 'wasm')
        package = build / 'wasm/plugin/bindings/web/package'
        if not (package / 'licenses').exists():
            for name, notice in notices.items():
                add_licence(package, name, notice)
            for name, debian in {**BUILT_IN, 'emscripten': 'emscripten'}.items():
                add_debian_licence(package, name, debian)
    return package


def pack(package: Path, output: Path) -> Path:
    packed = json.loads(run('npm', 'pack', '--json', '--pack-destination', output, folder=package))
    return output / str(packed[0]['filename'])


def make_archive(output: Path) -> Path:
    return pack(build_package(ROOT / 'build-web'), output)


def main() -> int:
    parser = argparse.ArgumentParser(description='Builds the npm package, unpacked, and prints where it is.')
    parser.add_argument('folder', type=Path, help='the build folder, which is reused')
    try:
        check_tools()
        print(build_package(parser.parse_args().folder.resolve()))
    except (PackagingError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == '__main__':
    sys.exit(main())
