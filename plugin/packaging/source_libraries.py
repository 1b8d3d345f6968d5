"""Builds the libraries that the plugin links as static archives, from Debian's source packages, for any C compiler.

Each is compiled as a list of files, which takes seconds where its own build's probes of a cross compiler take minutes,
and leaves out the parts that the plugin never calls.
"""
import fcntl
import hashlib
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from common import PackagingError, cache_root, describe_library, fresh_folder, run, say


@dataclass(frozen=True)
class Library:
    package: str  # Debian's source package
    files: str  # patterns, of which those that start with "!" take files away
    includes: str = '.'
    flags: str = ''
    public_flags: str = ''
    needs: str = ''
    links: str = ''  # the system's libraries that it calls
    # The headers that its own build would make, by their templates, and the values that fill them.
    templates: dict[str, str] = field(default_factory=dict)
    values: str = ''
    # A pattern for the definitions to take out of those headers.
    without: str = ''


@dataclass(frozen=True)
class Toolchain:
    name: str
    compiler: str
    archiver: str
    flags: str
    # What this system adds to a library's flags.
    library_flags: dict[str, str] = field(default_factory=dict)
    link_flags: str = ''
    more_libraries: dict[str, Library] = field(default_factory=dict)
    # Folders of this machine's headers that suit the target too, each with its Debian package.
    system_headers: dict[str, str] = field(default_factory=dict)
    # The flags that link a library which the target has at run time, by its pkg-config name.
    system_libraries: dict[str, str] = field(default_factory=dict)

    def libraries(self) -> dict[str, Library]:
        return LIBRARIES | self.more_libraries


# By their pkg-config names, each after those that it needs.
LIBRARIES = {
    'zlib': Library('zlib', '*.c !gz*.c', flags='-DHAVE_UNISTD_H'),
    'minizip': Library('zlib', 'contrib/minizip/unzip.c contrib/minizip/ioapi.c', 'contrib contrib/minizip',
                       flags='-DNOUNCRYPT -DUSE_FILE32API', needs='zlib'),
    'libpng': Library('libpng1.6', 'png*.c !pngtest.c', needs='zlib',
                      templates={'pnglibconf.h': 'scripts/pnglibconf.h.prebuilt'},
                      without='PNG_(SIMPLIFIED_READ.*|READ_(ALPHA_MODE|BACKGROUND|GAMMA|QUANTIZE|SHIFT|'
                              'INVERT.*|cHRM|gAMA|sRGB)|(READ|WRITE)_(.*TEXT|tEXt|[iz]TXt|bKGD|eXIf|hIST|iCCP|oFFs|'
                              '[ps]CAL|pHYs|sBIT|sPLT|tIME))_SUPPORTED'),
    'libdeflate': Library('libdeflate', 'lib/*.c lib/*/*.c'),
    'libzstd': Library('libzstd', 'lib/common/*.c lib/decompress/*.c', 'lib',
                       flags='-DZSTD_DISABLE_ASM -DZSTD_NO_TRACE'),
    'libutf8proc': Library('utf8proc', 'utf8proc.c', public_flags='-DUTF8PROC_STATIC'),
    'expat': Library('expat', 'expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c', 'expat/lib expat',
                     templates={'expat/expat_config.h': 'expat/expat_config.h.cmake'},
                     values='BYTEORDER=1234 XML_CONTEXT_BYTES=1024 XML_DTD XML_GE XML_NS'),
    'json-c': Library('json-c', '*.c !libjson.c',
                      flags='-D_GNU_SOURCE',
                      templates={'config.h': 'cmake/config.h.in', 'json_config.h': 'cmake/json_config.h.in',
                                 'json.h': 'json.h.cmakein'},
                      values='STDC_HEADERS JSON_C_HAVE_INTTYPES_H HAVE_INTTYPES_H HAVE_STDINT_H HAVE_STDARG_H '
                             'HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGS_H HAVE_LIMITS_H HAVE_LOCALE_H HAVE_FCNTL_H '
                             'HAVE_UNISTD_H HAVE_SYS_STAT_H HAVE_SYS_TYPES_H HAVE_SNPRINTF HAVE_VSNPRINTF '
                             'HAVE_VASPRINTF HAVE_STRDUP HAVE_STRERROR HAVE_STRCASECMP HAVE_STRNCASECMP HAVE_STRTOLL '
                             'HAVE_STRTOULL HAVE_SETLOCALE HAVE_DECL_INFINITY HAVE_DECL_ISINF HAVE_DECL_ISNAN '
                             'HAVE_DECL_NAN json_c_strtoll=strtoll json_c_strtoull=strtoull SIZEOF_INT=4 '
                             'SIZEOF_INT64_T=8 SIZEOF_LONG=__SIZEOF_LONG__ SIZEOF_LONG_LONG=8 '
                             'SIZEOF_SIZE_T=__SIZEOF_SIZE_T__ SIZEOF_SSIZE_T=__SIZEOF_SIZE_T__'),
    'libjpeg': Library('libjpeg-turbo',
                       'jd*.c jaricom.c jcomapi.c jerror.c jidct*.c jmemmgr.c jmemnobs.c jquant?.c jsimd_none.c '
                       'jutils.c !jd*ext.c !jd*565.c !jdatadst*.c !jd*-tj.c',
                       templates={name: f'{name}.in' for name in ('jconfig.h', 'jconfigint.h', 'jversion.h')},
                       values='JPEG_LIB_VERSION=62 VERSION=2.1 LIBJPEG_TURBO_VERSION_NUMBER=2001000 '
                              'BITS_IN_JSAMPLE=8 D_ARITH_CODING_SUPPORTED MEM_SRCDST_SUPPORTED INLINE=inline '
                              'SIZE_T=__SIZEOF_SIZE_T__'),
    'libwebp': Library('libwebp', 'src/dec/*.c src/dsp/*.c src/utils/*.c !src/*/*enc*.c !src/dsp/cost*.c '
                                  '!src/dsp/ssim*.c !src/dsp/*mips*.c !src/dsp/*msa.c', 'src .'),
    'stb': Library('libstb', 'stb_image.c', templates={'stb_image.c': 'stb_image.h'},
                   flags='-DSTB_IMAGE_IMPLEMENTATION -DSTBI_ONLY_BMP -DSTBI_ONLY_GIF -DSTBI_ONLY_TGA -DSTBI_NO_STDIO'),
}


def compiler_command(toolchain: Toolchain) -> list[str]:
    return ['ccache'] * bool(shutil.which('ccache')) + toolchain.compiler.split()


def fetch_debian_sources(folder: Path, packages: set[str]) -> dict[str, Path]:
    """Uses the system's mirrors and keys with package lists of its own, and so needs neither root nor deb-src."""
    mirrors = run('apt-get', 'indextargets', '--format', 'deb-src $(REPO_URI) $(RELEASE) main',
                  'Origin: Debian', 'Component: main', 'Identifier: Packages')
    if not mirrors.strip():
        raise PackagingError('apt knows no Debian mirror: run apt-get update')
    lines = sorted(set(mirrors.splitlines(keepends=True)))
    apt = fresh_folder(folder / 'apt')
    (apt / 'all.list').write_text(''.join(lines))
    (apt / 'release.list').write_text(''.join(line for line in lines if '-security ' not in line))
    lists = fresh_folder(apt / 'lists/partial').parent

    def apt_get(sources: str, *words: str) -> None:
        run('apt-get', f'-oDir::Etc::SourceList={apt / sources}', '-oDir::Etc::SourceParts=/dev/null',
            f'-oDir::State::Lists={lists}', f'-oDir::Cache={apt}', *words, folder=apt)

    apt_get('all.list', 'update')
    for package in sorted(packages):
        try:
            apt_get('all.list', 'source', '--only-source', package)
        except PackagingError:
            # A mirror may list a security update before it has the files.
            apt_get('release.list', 'source', '--only-source', package)
            say(f"Warning: the mirror lacks the security archive's source of {package}, so the release's is used")
        source = source_folder(apt, package)
        source.rename(folder / source.name)
    shutil.rmtree(apt)
    return {package: source_folder(folder, package) for package in packages}


def source_folder(folder: Path, package: str) -> Path:
    return next(path for path in folder.glob(f'{package}-*') if path.is_dir())


def fill_template(text: str, library: Library) -> str:
    """As CMake's configure_file does."""
    known = {name: value or '1' for name, _, value in (each.partition('=') for each in library.values.split())}

    def define(found: re.Match[str]) -> str:
        if found[1]:
            return f'#define {found[2]} {int(found[2] in known)}'
        return f'#define {found[2]} {known[found[2]]}' if found[2] in known else ''

    text = re.sub(rf'(?m)^#define ({library.without})$', '', text)
    text = re.sub(r'(?m)^#\s*cmakedefine(01)? (\w+).*', define, text)
    return re.sub(r'@(\w+)@', lambda found: known.get(found[1], ''), text)


def with_needs(toolchain: Toolchain, name: str) -> list[str]:
    needs = toolchain.libraries()[name].needs
    return [name, *(with_needs(toolchain, needs) if needs else [])]


def include_flags(sources: Path, toolchain: Toolchain, name: str) -> list[str]:
    flags = []
    for library in map(toolchain.libraries().__getitem__, with_needs(toolchain, name)):
        source = source_folder(sources, library.package)
        flags += [f'-I{source / each}' for each in library.includes.split()] + library.public_flags.split()
    return flags


def lend_system_headers(folder: Path, toolchain: Toolchain) -> None:
    """They are linked into a folder of their own, since this machine's C library has its headers next to them."""
    headers = folder / 'include'
    headers.mkdir(exist_ok=True)
    for name, package in {'cglm': 'libcglm-dev', **toolchain.system_headers}.items():
        if not Path('/usr/include', name).is_dir():
            raise PackagingError(f"install Debian's package {package} first")
        if not (headers / name).exists():
            (headers / name).symlink_to(Path('/usr/include', name))
    for name, links in {'cglm': '', **toolchain.system_libraries}.items():
        describe_library(folder, name, '1', f'-I"{headers}"', links)


def build(sources: Path, folder: Path, toolchain: Toolchain, name: str) -> None:
    library = toolchain.libraries()[name]
    source = source_folder(sources, library.package)
    patterns = library.files.split()
    files = {path for each in patterns if each[0] != '!' for path in source.glob(each)}
    files -= {path for each in patterns if each[0] == '!' for path in source.glob(each[1:])}
    flags = f'{toolchain.flags} {library.flags} {toolchain.library_flags.get(name, "")} -DNDEBUG -w'.split()
    includes = include_flags(sources, toolchain, name)
    work = fresh_folder(folder / name)
    # Files of different folders may share a name.
    for number, parent in enumerate(sorted({path.parent for path in files})):
        run(*toolchain.compiler.split(), *flags, *includes, f'-I{folder}/include', '-c',
            *sorted(path for path in files if path.parent == parent), folder=fresh_folder(work / str(number)))
    run(toolchain.archiver, 'qcs', work / 'built.a', *sorted(work.glob('*/*.o')))
    archives = ' '.join(f'"{folder / each}.a"' for each in with_needs(toolchain, name))
    describe_library(folder, name, source.name.removeprefix(f'{library.package}-'),
                     ' '.join(f'"{flag}"' for flag in includes), f'{archives} {library.links}')
    (work / 'built.a').rename(folder / f'{name}.a')
    shutil.rmtree(work)


def digest(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:12]


def provide(toolchain: Toolchain) -> tuple[Path, dict[str, Path]]:
    """Gives the cached folder of the archives and their pkg-config files, and the notice of each source package."""
    libraries = toolchain.libraries()
    packages = {library.package for library in libraries.values()}
    sources = cache_root() / 'sources'
    folder = sources / toolchain.name
    sources.mkdir(parents=True, exist_ok=True)
    with open(sources / 'lock', 'w') as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        absent = {package for package in packages if not any(sources.glob(f'{package}-*'))}
        if absent:
            say(f"Fetching Debian's source packages of {', '.join(sorted(absent))}")
            fetch_debian_sources(sources, absent)
        folder.mkdir(exist_ok=True)
        lend_system_headers(folder, toolchain)
        stamps = {name: folder / f'{name}.{digest(toolchain, library)}' for name, library in libraries.items()}
        stale = [name for name, stamp in stamps.items() if not stamp.exists()]
        if stale:
            say(f'Building {", ".join(stale)} for {toolchain.name}')
        for name in stale:
            for old in folder.glob(f'{name}.*'):
                old.unlink()
            source = source_folder(sources, libraries[name].package)
            for header, template in libraries[name].templates.items():
                (source / header).write_text(fill_template((source / template).read_text(), libraries[name]))

        def build_and_stamp(name: str) -> None:
            build(sources, folder, toolchain, name)
            stamps[name].touch()

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for built in [pool.submit(build_and_stamp, name) for name in stale]:
                built.result()
    return folder, {package: source_folder(sources, package) / 'debian/copyright' for package in packages}
