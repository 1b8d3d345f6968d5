"""The Linux archive."""
import platform
import re
import shutil
from pathlib import Path

from common import PackagingError, add_debian_licence, build_and_install, require, run

# glibc's parts, which must be the host's own.
SYSTEM_LIBRARY = re.compile(r'(libc|libm|libdl|libpthread|librt|ld-linux[\w-]*)\.so')

# What the build links in and hides, with the Debian package of each. The other libraries go beside ours.
LINKED_IN = {'expat': 'libexpat1-dev', 'json-c': 'libjson-c-dev', 'libdeflate': 'libdeflate-dev',
             'libutf8proc': 'libutf8proc-dev', 'libwebp': 'libwebp-dev', 'stb': 'libstb-dev', 'zstd': 'libzstd-dev',
             'minizip': 'libminizip-dev', 'zlib': 'zlib1g-dev'}


def check_tools() -> None:
    require({'meson': 'meson', 'patchelf': 'patchelf', 'dpkg-query': 'dpkg'})


def needed_by(library: Path) -> list[str]:
    names = run('patchelf', '--print-needed', library).split()
    return [name for name in names if not SYSTEM_LIBRARY.match(name)]


def private_name(name: str) -> str:
    """A process has one library of each name. Under its usual name, our zstd could replace the GL driver's."""
    return name.replace('.so', '-tsuzura.so', 1)


def owning_package(library: Path) -> str:
    # The package database knows some files by their path from before /lib became a link to /usr/lib.
    owners = run('dpkg-query', '--search', f'*/lib/{library.parent.name}/{library.name}')
    return owners.split(':')[0]


def bundle_libraries(stage: Path, library: Path) -> None:
    """Copies what a library needs to its side, and has it look there."""
    found = dict(re.findall(r'(\S+) => (/\S+)', run('ldd', library)))
    names = needed_by(library)
    for name in names:
        if name not in found:
            raise PackagingError(f'{library.name} needs {name}, which is not installed')
        copy = library.parent / private_name(name)
        if not copy.exists():
            source = Path(found[name]).resolve()
            shutil.copyfile(source, copy)
            add_debian_licence(stage, name.split('.so')[0], owning_package(source))
            run('patchelf', '--set-soname', copy.name, copy)
            bundle_libraries(stage, copy)
        run('patchelf', '--replace-needed', name, copy.name, library)
    if names:
        run('patchelf', '--set-rpath', '$ORIGIN', library)


def make_archive(output: Path) -> Path:
    stage = build_and_install(output, f'linux-{platform.machine()}')
    for name, package in LINKED_IN.items():
        add_debian_licence(stage, name, package)
    bundle_libraries(stage, (stage / 'lib/libtsuzura.so').resolve())
    archive = output / f'{stage.name}.tar.gz'
    run('tar', '--create', '--gzip', '--sort=name', '--owner=0', '--group=0', '--file', archive, stage.name,
        folder=output)
    shutil.rmtree(stage)
    return archive
