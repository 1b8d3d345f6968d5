"""What every archive needs: running tools and gathering licences."""
import os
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


def cache_root() -> Path:
    return Path(os.environ.get('XDG_CACHE_HOME') or Path.home() / '.cache') / 'tsuzura'


def fresh_folder(path: Path) -> Path:
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(parents=True)
    return path


def describe_library(folder: Path, name: str, version: str, flags: str, libraries: str) -> None:
    """Writes a pkg-config file, by which the build finds it."""
    (folder / f'{name}.pc').write_text(
        f'Name: {name}\nDescription: {name}\nVersion: {version}\nCflags: {flags}\nLibs: {libraries}\n')


def provide_nanosvg() -> Path:
    """Sees that the build will find NanoSVG's header, and gives the path of its licence."""
    root = '/' if Path('/usr/include/nanosvg').is_dir() else run(ROOT / 'demo/setup/unpack', 'trixie').strip()
    return Path(root) / 'usr/share/doc/libnanosvg-dev/copyright'


def add_licence(stage: Path, name: str, notice: Path) -> None:
    """Debian's notices leave out the Apache licence's text. The GPL's too, but that covers nothing that we link."""
    (stage / 'licenses').mkdir(exist_ok=True)
    shutil.copyfile(notice, stage / 'licenses' / f'{name}.txt')
    if str(APACHE_LICENCE) in notice.read_text(errors='replace'):
        shutil.copyfile(APACHE_LICENCE, stage / 'licenses' / f'{APACHE_LICENCE.name}.txt')


def add_debian_licence(stage: Path, name: str, package: str) -> None:
    add_licence(stage, name, Path('/usr/share/doc') / package / 'copyright')
