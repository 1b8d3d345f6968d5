"""Joins archives into one whose only global names start with tsz_, so that none clashes with a game's."""
import argparse
import subprocess
import tempfile
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('output', type=Path)
    parser.add_argument('archives', nargs='+')
    parser.add_argument('--compiler', nargs=argparse.REMAINDER, required=True)
    options = parser.parse_args()

    def tool(name: str) -> str:
        return subprocess.check_output([*options.compiler, f'-print-prog-name={name}'], text=True).strip()

    with tempfile.TemporaryDirectory() as folder:
        joined = f'{folder}/tsuzura.o'
        subprocess.check_call([*options.compiler, '-r', '-nostdlib', '-Wl,--whole-archive', *options.archives,
                               '-o', joined])
        subprocess.check_call([tool('objcopy'), '--wildcard', '--keep-global-symbol=tsz_*', joined])
        options.output.unlink(missing_ok=True)
        subprocess.check_call([tool('ar'), 'rcsD', options.output, joined])


if __name__ == '__main__':
    main()
