"""The Windows archive, cross-built with mingw-w64."""
import json
import re
import shutil
from pathlib import Path

import windows_libraries
from common import (HERE, PackagingError, add_debian_licence, add_licence, ask_pkg_config, build_and_install,
                    describe_library, fresh_folder, require, run)
from windows_libraries import TARGET

# Parts of Windows 10 and later.
SYSTEM_LIBRARY = re.compile(r'(advapi32|bcrypt|gdi32|kernel32|msvcrt|opengl32|user32|api-ms-win-.*)\.dll')


def check_tools() -> None:
    require({'meson': 'meson', f'{TARGET}-gcc': 'gcc-mingw-w64-x86-64-win32', 'llvm-dlltool': 'llvm'})
    windows_libraries.check_tools()


def write_library_paths(output: Path, cache: Path) -> Path:
    """The part of the cross file that differs from machine to machine."""
    # cglm is only headers, so Debian's serve, but not the C library's that lie next to them.
    portable = fresh_folder(output / 'portable-headers')
    (portable / 'cglm').symlink_to(Path(ask_pkg_config('cglm', '--variable=includedir')) / 'cglm')
    describe_library(portable, 'cglm', ask_pkg_config('cglm', '--modversion'), f'-I"{portable}"', '')
    path = output / 'windows-libraries.ini'
    path.write_text(f'[properties]\npkg_config_libdir = {[str(cache / "pkgconfig"), str(portable)]}\n')
    return path


def conda_package_with(cache: Path, file: Path) -> str:
    wanted = file.relative_to(cache / 'conda').as_posix()
    records = (json.loads(path.read_text()) for path in (cache / 'conda/conda-meta').glob('*.json'))
    return next(str(record['name']) for record in records if wanted in record['files'])


def add_cached_licence(stage: Path, cache: Path, package: str) -> None:
    texts = [path for path in (cache / 'licenses' / package).iterdir() if path.suffix.lower() in ('', '.md', '.txt')]
    if not texts:
        raise PackagingError(f'{package} came without a licence')
    for text in texts:
        add_licence(stage, package if len(texts) == 1 else f'{package}-{text.stem}', text)


def bundle_libraries(stage: Path, cache: Path, library: Path) -> None:
    for name in re.findall(r'DLL Name: (\S+)', run(f'{TARGET}-objdump', '--private-headers', library)):
        copy = library.parent / name.lower()
        if SYSTEM_LIBRARY.fullmatch(copy.name) or copy.exists():
            continue
        source = cache / 'conda/Library/bin' / copy.name
        if not source.exists():
            raise PackagingError(f'{library.name} needs {name}, which is neither fetched nor a part of Windows')
        shutil.copyfile(source, copy)
        add_cached_licence(stage, cache, conda_package_with(cache, source))
        bundle_libraries(stage, cache, copy)


def add_import_library(stage: Path) -> None:
    """In Microsoft's format, which every Windows linker reads. mingw's own needs /OPT:NOREF in Visual Studio."""
    headers = run(f'{TARGET}-objdump', '--private-headers', stage / 'bin/tsuzura.dll')
    names = re.findall(r'\] (\w+)', headers.split('[Ordinal/Name Pointer] Table')[1].split('\n\n')[0])
    exports = stage / 'lib/tsuzura.def'
    exports.write_text('LIBRARY tsuzura.dll\nEXPORTS\n' + ''.join(f'{name}\n' for name in names))
    run('llvm-dlltool', '-m', 'i386:x86-64', '-d', exports, '-l', stage / 'lib/tsuzura.lib')
    exports.unlink()


def make_archive(output: Path) -> Path:
    cache = windows_libraries.fetch()
    stage = build_and_install(output, 'windows-x86_64', f'--cross-file={HERE}/mingw-w64.ini',
                              f'--cross-file={write_library_paths(output, cache)}')
    bundle_libraries(stage, cache, stage / 'bin/tsuzura.dll')
    add_import_library(stage)
    for package in ('json-c', 'minizip', 'utf8proc'):
        add_cached_licence(stage, cache, package)
    # libjpeg-turbo's licence refers to this file for the terms of its oldest parts.
    add_licence(stage, 'libjpeg-turbo-IJG', cache / 'conda/Library/share/doc/libjpeg-turbo/README.ijg')
    add_debian_licence(stage, 'stb', 'libstb-dev')
    add_debian_licence(stage, 'mingw-w64', 'mingw-w64-common')
    archive = shutil.make_archive(str(stage), 'zip', output, stage.name)
    shutil.rmtree(stage)
    return Path(archive)
