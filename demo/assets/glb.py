"""Writes triangles as a GLB file, whose textures are files beside it."""

import json
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.float64]
COMPONENT_TYPES = {"uint8": 5121, "uint16": 5123, "float32": 5126}


@dataclass
class Part:
    positions: Floats
    normals: Floats
    indices: Sequence[int]
    uvs: Floats | None = None
    colors: Floats | None = None  # sRGB, from 0 to 1
    image: str = ""
    is_cutout: bool = False  # and two-sided


def write_glb(path: Path, parts: Sequence[Part]) -> None:
    data = bytearray()
    lists: dict[str, list[Any]] = {name: [] for name in ("bufferViews", "accessors", "materials", "textures", "images")}

    def append(name: str, element: dict[str, Any]) -> int:
        lists[name].append(element)
        return len(lists[name]) - 1

    def store(values: npt.NDArray[Any], **more: Any) -> int:
        view = append("bufferViews", {"buffer": 0, "byteOffset": len(data), "byteLength": values.nbytes})
        data.extend(values.tobytes() + bytes(-values.nbytes % 4))
        shape = f"VEC{values.shape[1]}" if values.ndim > 1 else "SCALAR"
        return append("accessors", {"bufferView": view, "componentType": COMPONENT_TYPES[values.dtype.name],
                                    "count": len(values), "type": shape, **more})

    primitives = []
    for part in parts:
        # Numbers that end in zeros take less room in an archive.
        positions = (np.round(part.positions * 1024) / 1024).astype(np.float32)
        attributes = {"POSITION": store(positions, min=positions.min(0).tolist(), max=positions.max(0).tolist()),
                      "NORMAL": store((np.round(part.normals * 2048) / 2048).astype(np.float32))}
        if part.uvs is not None:
            attributes["TEXCOORD_0"] = store((np.round(part.uvs * 4096) / 4096).astype(np.float32))
        if part.colors is not None:
            linear = np.where(part.colors > 0.04045, ((part.colors + 0.055) / 1.055) ** 2.4, part.colors / 12.92)
            opaque = np.pad(linear, ((0, 0), (0, 1)), constant_values=1)
            attributes["COLOR_0"] = store(np.round(255 * opaque).astype(np.uint8), normalized=True)
        surface: dict[str, Any] = {"metallicFactor": 0}
        if part.image:
            image = append("images", {"uri": part.image})
            surface["baseColorTexture"] = {"index": append("textures", {"source": image})}
        cutout = {"alphaMode": "MASK", "doubleSided": True} if part.is_cutout else {}
        primitives.append({"attributes": attributes, "indices": store(np.array(part.indices, np.uint16)),
                           "material": append("materials", {"pbrMetallicRoughness": surface, **cutout})})
    document = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                "meshes": [{"primitives": primitives}], "buffers": [{"byteLength": len(data)}],
                **{name: elements for name, elements in lists.items() if elements}}
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
