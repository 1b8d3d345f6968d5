"""What the archives of both systems need: running tools, building the library and gathering licences."""
import json
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent

# What is compiled into the library on every system, and the Debian package that has its licence.
BUILT_IN = {'cglm': 'libcglm-dev', 'glad': 'python3-glad'}
APACHE_LICENCE = Path('/usr/share/common-licenses/Apache-2.0')


class PackagingError(Exception):
    """A failure whose message says all that the user needs."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(*words: object, folder: Path | None = None) -> str:
    """Gives what the command prints, which is shown only if it fails."""
    command = [str(word) for word in words]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors='replace')
    if done.returncode != 0:
        raise PackagingError(f'{" ".join(command)} failed:\n{done.stdout}{done.stderr}')
    return done.stdout


def require(packages_by_program: dict[str, str]) -> None:
    missing = sorted({package for program, package in packages_by_program.items() if not shutil.which(program)})
    if missing:
        raise PackagingError(f'install these Debian packages first: {" ".join(missing)}')


def fresh_folder(path: Path) -> Path:
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(parents=True)
    return path


def ask_pkg_config(name: str, question: str) -> str:
    return run('pkg-config', question, name).strip()


def describe_library(folder: Path, name: str, version: str, flags: str, libraries: str) -> None:
    """Writes a pkg-config file, by which the build finds it."""
    (folder / f'{name}.pc').write_text(
        f'Name: {name}\nDescription: {name}\nVersion: {version}\nCflags: {flags}\nLibs: {libraries}\n')


def provide_nanosvg() -> Path:
    """Sees that the build will find NanoSVG's header, and gives the path of its licence."""
    root = '/' if Path('/usr/include/nanosvg').is_dir() else run(ROOT / 'demo/setup/unpack', 'trixie').strip()
    return Path(root) / 'usr/share/doc/libnanosvg-dev/copyright'


def build_and_install(output: Path, system: str, *options: str) -> Path:
    """Installs the library alone, into a folder named as its archive will be."""
    say(f'Building for {system}')
    nanosvg_notice = provide_nanosvg()
    build = output / f'build-{system}'
    # A build folder remembers its cross file's content, so one that is reused could be out of date.
    shutil.rmtree(build, ignore_errors=True)
    run('meson', 'setup', build, ROOT, '--buildtype=release', '--strip', '--prefix=/', '--libdir=lib',
        '-Dpkgconfig.relocatable=true', '-Ddemo=disabled', '-Dtests=disabled', '-Dformats=enabled', *options)
    version = json.loads(run('meson', 'introspect', '--projectinfo', build))['version']
    stage = fresh_folder(output / f'tsuzura-{version}-{system}')
    run('meson', 'install', '-C', build, '--destdir', stage)
    shutil.copy(ROOT / 'LICENSE', stage)
    shutil.copy(HERE / 'archive-readme.md', stage / 'README.md')
    add_licence(stage, 'nanosvg', nanosvg_notice)
    for name, package in BUILT_IN.items():
        add_debian_licence(stage, name, package)
    return stage


def add_licence(stage: Path, name: str, source: Path) -> None:
    (stage / 'licenses').mkdir(exist_ok=True)
    shutil.copyfile(source, stage / 'licenses' / f'{name}.txt')


def add_debian_licence(stage: Path, name: str, package: str) -> None:
    """Debian's notices leave out the Apache licence's text. The GPL's too, but that covers nothing that we link."""
    notice = Path('/usr/share/doc') / package / 'copyright'
    add_licence(stage, name, notice)
    if str(APACHE_LICENCE) in notice.read_text(errors='replace'):
        add_licence(stage, APACHE_LICENCE.name, APACHE_LICENCE)
