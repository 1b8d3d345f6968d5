"""Holds the embedded GLSL to the rules and least limits of GL 3.3 and GLES 3.0 that Mesa and glslang do not enforce.

usage: shader_text.py NAME_shader.c...

It reads spirv-cross's text, which has a statement or a brace on each line, and no branch within an expression that
calls a function.
"""

import re
import sys
from pathlib import Path

STAGES = ("vertex", "fragment")
UNIFORM_VECTORS = {"vertex": 256, "fragment": 224}
VARYING_VECTORS = 15
ATTRIBUTES = 16
TEXTURE_UNITS = 16
TAKE_DERIVATIVES = {"dFdx", "dFdy", "fwidth", "texture", "textureOffset", "textureProj", "textureProjOffset"}


def count_vectors(text, storage, types=r"(?!\w*sampler)\w+"):
    """With no packing, so it is an upper bound."""
    pattern = rf"^(?:layout\(.*\) |flat |centroid )*{storage} (?:highp )?({types}) \w+(?:\[(\d+)\])?;"
    found = re.findall(pattern, text, re.M)
    return sum(int(length or 1) * (int(kind[3]) if kind.startswith("mat") else 1) for kind, length in found)


def limit_faults(text, stage):
    counts = {"uniform vectors": (count_vectors(text, "uniform"), UNIFORM_VECTORS[stage]),
              "samplers": (count_vectors(text, "uniform", r"\w*sampler\w+"), TEXTURE_UNITS),
              "inputs": (count_vectors(text, "in"), ATTRIBUTES if stage == "vertex" else VARYING_VECTORS),
              "outputs": (count_vectors(text, "out"), VARYING_VECTORS if stage == "vertex" else 1)}
    faults = [f"{count} {what}, of {limit}" for what, (count, limit) in counts.items() if count > limit]
    return faults + re.findall(r"^#extension.*", text, re.M)


def precision_faults(text, stage):
    """Samplers are lowp unless they say otherwise, and a fragment shader's integers mediump."""
    faults = re.findall(r"^.*\b(?:lowp|mediump)\b.*", text, re.M) + re.findall(r"(?<!highp )\b[iu]?sampler\d.*", text)
    needed = ["precision highp float;", "precision highp int;"] if stage == "fragment" else []
    return faults + [f"no {line}" for line in needed if line not in text]


def derivative_faults(text):
    """A derivative is undefined once the pixels of a block may have parted: under a branch on anything but a
    constant, after a return from within one, and after a discard."""
    constants = set(re.findall(r"^const \w+ (\w+) =", text, re.M))
    deriving, discarding, faults = set(TAKE_DERIVATIVES), {"discard"}, []
    blocks = []  # whether each open block may be skipped by some pixels
    function, previous, closed, parted = "", "", False, False
    for line in text.splitlines():
        words = set(re.findall(r"\w+(?=\()|\bdiscard\b", line))
        if line == "{" and not blocks:
            function, parted = previous.split("(")[0].split()[-1], False
            blocks.append(False)
        elif line == "{":
            on_constants = previous.startswith("if") and set(re.findall(r"\b[A-Za-z_]\w*", previous[2:])) <= constants
            blocks.append(closed if previous == "else" else not on_constants)
        elif line.startswith("}"):
            closed = blocks.pop()
        elif blocks:
            if words & deriving:
                deriving.add(function)
                faults += [f"a derivative where pixels have parted: {line}"] if parted or any(blocks) else []
            if words & discarding:
                discarding.add(function)
            parted = parted or bool(words & discarding) or (line.startswith("return") and any(blocks))
        previous = line
    return faults


def the_checks_see_faults():
    def parted(body):
        head = "const bool K = true;|float slope(float x)|{|return dFdx(x);|}|void leave()|{|discard;|}|void main()|{|"
        return len(derivative_faults(f"{head}{body}|}}".replace("|", "\n")))

    assert parted("if (K)|{|return;|}|else|{|a = slope(b);|}|if (a > 0.0)|{|a = 0.0;|}|a = texture(s, b);") == 0
    assert parted("if (a > 0.0)|{|a = textureLod(s, b, 0.0);|}|else|{|a = slope(b);|}") == 1
    assert parted("if (K && a)|{|return;|}|a = fwidth(b);") == 1
    assert parted("for (int i = 0; i < n; i++)|{|a = texture(s, b);|}") == 1
    assert parted("a = slope(b);|leave();|a = slope(b);") == 1
    assert len(precision_faults("precision mediump float;\nuniform usampler2D s;", "fragment")) == 4
    assert not limit_faults("uniform highp mat4 m[56];\nuniform highp sampler2D s;", "fragment")
    assert len(limit_faults("uniform mat4 m[56];\nuniform int i;\nflat in mat4 v[4];", "fragment")) == 2


def main():
    the_checks_see_faults()
    faults = []
    for path in map(Path, sys.argv[1:]):
        arrays = re.findall(r"(text|shaded)_(\d)(\d)\[\] = \{\n#if .*\n(.*),\n", path.read_text())
        assert len(arrays) in (4, 8), path
        for variant, es, column, numbers in arrays:
            text, stage = bytes(map(int, numbers.split(","))).decode(), STAGES[int(column)]
            found = limit_faults(text, stage) + derivative_faults(text)
            found += precision_faults(text, stage) if es == "1" else []
            faults += [f"{path.stem}, {variant}, {'GLES' if es == '1' else 'GL'} {stage}: {fault}" for fault in found]
    assert len(sys.argv) > 1 and not faults, "\n".join(faults)


if __name__ == "__main__":
    main()
