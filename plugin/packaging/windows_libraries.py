"""The libraries that the Windows build links, fetched once into a cache outside the checkout."""
import fcntl
import json
import shutil
from pathlib import Path

from common import PackagingError, describe_library, fresh_folder, require, run, say
from source_libraries import cache_root, fetch_debian_sources

TARGET = 'x86_64-w64-mingw32'
CONDA_PACKAGES = ['expat', 'libdeflate', 'libjpeg-turbo', 'libpng', 'libwebp-base', 'zlib', 'zstd']

# For each pkg-config name: the import library, and the conda-forge package that has the DLL.
IMPORTS = {
    'expat': ('libexpat', 'libexpat'),
    'libdeflate': ('deflate', 'libdeflate'),
    'libjpeg': ('jpeg', 'libjpeg-turbo'),
    'libpng': ('libpng16', 'libpng'),
    'libwebp': ('libwebp', 'libwebp-base'),
    'libzstd': ('zstd', 'zstd'),
    'zlib': ('zlib', 'libzlib'),
}

# Raise it when what the cache holds changes.
CACHE_VERSION = 6


def cache_folder() -> Path:
    return cache_root() / f'windows-{CACHE_VERSION}'


def is_cached() -> bool:
    return (cache_folder() / 'complete').exists()


def check_tools() -> None:
    if is_cached():
        return
    require({'cmake': 'cmake', 'ninja': 'ninja-build', 'dpkg-source': 'dpkg-dev'})
    if not shutil.which('micromamba'):
        raise PackagingError("the Windows archive needs micromamba, to fetch conda-forge's Windows builds of "
                             f'{", ".join(CONDA_PACKAGES)}. Debian has no package of it: install it as the mamba '
                             'project describes and put it on PATH, or pass --only linux.')


def fetch_conda_packages(cache: Path) -> None:
    say("Fetching conda-forge's Windows libraries")
    run('micromamba', 'create', '--yes', '--always-copy', '--prefix', cache / 'conda', '--platform', 'win-64',
        '--override-channels', '--channel', 'conda-forge', *CONDA_PACKAGES)
    versions = {}
    for path in (cache / 'conda/conda-meta').glob('*.json'):
        record = json.loads(path.read_text())
        versions[record['name']] = record['version']
        # Licences stay behind in micromamba's own cache, which its user may clean at any time.
        licences = Path(record['extracted_package_dir']) / 'info/licenses'
        if licences.is_dir():
            shutil.copytree(licences, cache / 'licenses' / record['name'])
    for name, (library, package) in IMPORTS.items():
        describe_library(cache / 'pkgconfig', name, versions[package], f'-I"{cache}/conda/Library/include"',
                         f'"{cache}/conda/Library/lib/{library}.lib"')


def build_json_c(cache: Path) -> None:
    say("Building json-c for Windows from Debian's source package")
    work = fresh_folder(cache / 'work')
    source = fetch_debian_sources(work, {'json-c'})['json-c']
    run('cmake', '-S', source, '-B', work / 'build', '-G', 'Ninja', '-DCMAKE_SYSTEM_NAME=Windows',
        f'-DCMAKE_C_COMPILER={TARGET}-gcc', '-DCMAKE_BUILD_TYPE=Release', '-DBUILD_SHARED_LIBS=OFF',
        '-DBUILD_TESTING=OFF', '-DDISABLE_WERROR=ON', f'-DCMAKE_INSTALL_PREFIX={cache}/json-c',
        '-DCMAKE_INSTALL_LIBDIR=lib')
    run('cmake', '--build', work / 'build', '--target', 'install')
    shutil.copy(source / 'COPYING', fresh_folder(cache / 'licenses/json-c'))
    describe_library(cache / 'pkgconfig', 'json-c', source.name.removeprefix('json-c-'),
                     f'-I"{cache}/json-c/include" -I"{cache}/json-c/include/json-c"',
                     f'"{cache}/json-c/lib/libjson-c.a" -ladvapi32')
    shutil.rmtree(work)


def build_utf8proc(cache: Path) -> None:
    say("Building utf8proc for Windows from Debian's source package")
    work = fresh_folder(cache / 'work')
    source = fetch_debian_sources(work, {'utf8proc'})['utf8proc']
    folder = fresh_folder(cache / 'utf8proc')
    run(f'{TARGET}-gcc', '-O2', '-DUTF8PROC_STATIC', '-c', source / 'utf8proc.c', '-o', work / 'utf8proc.o')
    run(f'{TARGET}-ar', 'rcs', folder / 'libutf8proc.a', work / 'utf8proc.o')
    shutil.copy(source / 'utf8proc.h', folder)
    shutil.copy(source / 'LICENSE.md', fresh_folder(cache / 'licenses/utf8proc'))
    describe_library(cache / 'pkgconfig', 'libutf8proc', source.name.removeprefix('utf8proc-'),
                     f'-I"{folder}" -DUTF8PROC_STATIC', f'"{folder}/libutf8proc.a"')
    shutil.rmtree(work)


def build_minizip(cache: Path) -> None:
    say("Building minizip's reader for Windows from Debian's source package")
    work = fresh_folder(cache / 'work')
    zlib_source = fetch_debian_sources(work, {'zlib'})['zlib']
    source = zlib_source / 'contrib/minizip'
    folder = fresh_folder(cache / 'minizip')
    zlib = cache / 'conda/Library'
    run(f'{TARGET}-gcc', '-O2', '-DNOUNCRYPT', f'-I{zlib}/include', '-c', source / 'unzip.c', source / 'ioapi.c',
        folder=work)
    run(f'{TARGET}-ar', 'rcs', folder / 'libminizip.a', work / 'unzip.o', work / 'ioapi.o')
    for header in ('unzip.h', 'ioapi.h'):
        shutil.copy(source / header, folder)
    shutil.copy(zlib_source / 'debian/copyright', fresh_folder(cache / 'licenses/minizip'))
    describe_library(cache / 'pkgconfig', 'minizip', zlib_source.name.removeprefix('zlib-'),
                     f'-I"{folder}" -I"{zlib}/include"', f'"{folder}/libminizip.a" "{zlib}/lib/zlib.lib"')
    shutil.rmtree(work)


def build_stb_image(cache: Path) -> None:
    """From the header that Debian's libstb-dev installs, with only the formats that no other library reads."""
    folder = fresh_folder(cache / 'stb')
    shutil.copy('/usr/include/stb/stb_image.h', folder)
    run(f'{TARGET}-gcc', '-O2', '-DSTB_IMAGE_IMPLEMENTATION', '-DSTBI_NO_STDIO', '-DSTBI_ONLY_BMP', '-DSTBI_ONLY_GIF',
        '-DSTBI_ONLY_TGA', '-c', '-x', 'c', folder / 'stb_image.h', '-o', folder / 'stb_image.o')
    run(f'{TARGET}-ar', 'rcs', folder / 'libstb.a', folder / 'stb_image.o')
    describe_library(cache / 'pkgconfig', 'stb', '0.0', f'-I"{folder}"', f'"{folder}/libstb.a"')


def fetch() -> Path:
    """Gives the cache: pkgconfig/, licenses/PACKAGE/, and the DLLs in conda/Library/bin/."""
    cache = cache_folder()
    cache.parent.mkdir(parents=True, exist_ok=True)
    with open(cache.parent / 'lock', 'w') as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not is_cached():
            fresh_folder(fresh_folder(cache) / 'pkgconfig')
            fetch_conda_packages(cache)
            build_json_c(cache)
            build_utf8proc(cache)
            build_minizip(cache)
            build_stb_image(cache)
            (cache / 'complete').touch()
    return cache
