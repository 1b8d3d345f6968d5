"""A seed's heights and climate, and a beam's line, have the same bits on every instruction set.

terrain_noise pins this machine's heights for ever. Here the others are compared with this machine's.
"""
import platform
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ['tests/terrain/instruction_sets.c', 'plugin/terrain/model/noise.c', 'plugin/terrain/model/noise_avx2.c',
           'plugin/terrain/model/climate.c', 'plugin/beam/model/line.c', 'plugin/beam/model/line_avx2.c']
FLAGS = ['-std=c11', '-O2', '-Wall', '-Werror', '-ffp-contract=off', '-fno-math-errno', '-Iinclude', '-Iplugin']
WASM = ['clang', '--target=wasm32-wasi', '--sysroot=/usr', '-msimd128', '-nostdlib', '-lc',
        '-Wl,--no-entry,--export=simd_name,--export=hash_of_kernels']
NODE = ['node', '-e', """
const kernels = new WebAssembly.Instance(new WebAssembly.Module(require('fs').readFileSync(process.argv[1]))).exports;
const name = Buffer.from(kernels.memory.buffer, kernels.simd_name(), 32).toString().split('\\0')[0];
console.log(`${name}: ${BigInt.asUintN(64, kernels.hash_of_kernels())}`);
"""]


def run(compiler, runner=()):
    """Gives the name of the SIMD that was built, and the hash."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / 'kernels'
        subprocess.run([*compiler, *FLAGS, *SOURCES, '-lm', '-o', program], cwd=ROOT, check=True)
        return tuple(subprocess.check_output([*runner, program], text=True).strip().split(': '))


class SameBits(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.expected = run(['gcc', '-DSIMD_PLAIN'])[1]

    @unittest.skipUnless(platform.machine() == 'x86_64', 'this machine is no x86-64')
    def test_sse2_and_avx2(self):
        self.assertEqual(run(['gcc']), ('SSE2', self.expected))
        self.assertEqual(run(['gcc', '-DWITH_AVX2'])[1], self.expected)

    def test_neon(self):
        self.assertEqual(run(['aarch64-linux-gnu-gcc', '-static'], ['qemu-aarch64']), ('NEON', self.expected))

    def test_webassembly(self):
        self.assertEqual(run(WASM, NODE), ('WebAssembly', self.expected))


if __name__ == '__main__':
    unittest.main()
