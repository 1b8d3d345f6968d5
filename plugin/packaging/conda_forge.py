"""What Debian does not have, such as an older glibc to build against, unpacked into the user's cache."""
import fcntl
import shutil
from pathlib import Path

from common import PackagingError, cache_root, run, say


def provide_package(name: str, version: str, *companions: str) -> Path:
    """Gives a folder that holds the package and its companions, and none of their dependencies."""
    folder = cache_root() / 'conda-forge' / f'{name}-{version}'
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(folder.parent / 'lock', 'w') as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / 'complete').exists():
            if not shutil.which('micromamba'):
                raise PackagingError(f"micromamba is needed to fetch conda-forge's {name} {version}. Debian has no "
                                     'package of it: install it as the mamba project describes, and put it on PATH.')
            say(f"Fetching conda-forge's {name} {version}")
            shutil.rmtree(folder, ignore_errors=True)
            run('micromamba', 'create', '--yes', '--no-deps', '--prefix', folder, '--override-channels', '--channel',
                'conda-forge', f'{name}={version}', *companions)
            (folder / 'complete').touch()
    return folder
