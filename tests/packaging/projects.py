"""Building and running a user's small projects."""
import contextlib
import os
import shlex
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent

sys.path.insert(0, str(ROOT / 'plugin/bindings/generator'))
import headers  # noqa: E402

# What Meson's test runner and a developer's shell may have set would help a program to find another copy.
ENVIRONMENT = {name: value for name, value in os.environ.items()
               if name not in ('LD_LIBRARY_PATH', 'PKG_CONFIG_PATH', 'CMAKE_PREFIX_PATH', 'DESTDIR')}


def run_for_bytes(*words, folder=None, **variables):
    command = [str(word) for word in words]
    environment = {**ENVIRONMENT, **{name: str(value) for name, value in variables.items()}}
    done = subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0, f'{command}: {done.returncode}\n' + \
        (done.stdout[-4000:] + done.stderr[-4000:]).decode(errors='replace')
    return done.stdout


def run(*words, **settings):
    return run_for_bytes(*words, **settings).decode().strip()


@contextlib.contextmanager
def virtual_display():
    command = ['Xvfb', '-displayfd', '1', '-screen', '0', '1024x768x24', '-nolisten', 'tcp', '-noreset']
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f':{server.stdout.readline().strip()}'
        finally:
            server.terminate()


def expected_version():
    """What user.c prints."""
    constants = headers.parse(ROOT / 'include/tsuzura/core.h').constants
    major, minor, patch = (constants[f'TSZ_VERSION_{part}'] for part in ('MAJOR', 'MINOR', 'PATCH'))
    return str(major * 10000 + minor * 100 + patch)


def declared_functions(include):
    return {function.name for function in headers.parse(include / 'tsuzura.h').functions()}


def pkg_config_flags(prefix):
    folder = next(prefix.rglob('tsuzura.pc')).parent
    return shlex.split(run('pkg-config', '--cflags', '--libs', 'tsuzura', PKG_CONFIG_PATH=folder))


def build_with_cmake(prefix, folder, *options):
    """Gives the folder that holds the program `user`."""
    folder.mkdir()
    (folder / 'CMakeLists.txt').write_text(f'''
        cmake_minimum_required(VERSION 3.16)
        project(user C)
        find_package(tsuzura 99 QUIET)
        if(tsuzura_FOUND)
          message(FATAL_ERROR "it passed for a later version")
        endif()
        find_package(tsuzura 1 REQUIRED)
        add_executable(user "{HERE}/user.c")
        target_link_libraries(user PRIVATE tsuzura::tsuzura)
    ''')
    run('cmake', '-S', folder, '-B', folder / 'build', '-G', 'Ninja', f'-DCMAKE_PREFIX_PATH={prefix}', *options)
    run('cmake', '--build', folder / 'build')
    return folder / 'build'
