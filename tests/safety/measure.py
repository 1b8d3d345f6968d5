"""Measures loads: files just past each limit, and usual files against ones ten times their size. It is no test.

usage: measure.py LIBRARY [PREFIX...]

Each load has a process of its own. Time is CPU time, the least of five runs. Memory is the peak that the load adds
to the resident set.
"""

import base64
import ctypes
import io
import json
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

from PIL import Image

MIB = 1 << 20
LARGE = 127 * MIB


def peak_megabytes():
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def load(library_path, path):
    library = ctypes.CDLL(library_path)
    library.tsz_scene_get_error.restype = ctypes.c_char_p
    scene, made = ctypes.c_void_p(), ctypes.c_uint32()
    library.tsz_scene_create(None, ctypes.byref(scene))
    call = library.tsz_image_load if path.endswith((".png", ".jpg")) else library.tsz_scene_load
    megabytes, start = peak_megabytes(), time.process_time()
    status = call(scene, path.encode(), None, ctypes.byref(made))
    seconds = time.process_time() - start
    message = library.tsz_scene_get_error(scene).decode(errors="replace") if status else ""
    print(json.dumps([seconds, peak_megabytes() - megabytes, message]))


def png(width, height, raw=None):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    raw = bytes((4 * width + 1) * height) if raw is None else raw
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(raw)) + chunk(b"IEND", b"")


def picture(form, height, **options):
    data = io.BytesIO()
    Image.effect_noise((1024, height), 20).convert("RGB").save(data, form, **options)
    return data.getvalue()


def many_scans():
    data = picture("JPEG", 16384, progressive=True)
    return data[:-2] + data[data.rindex(b"\xff\xda"):][:16] * 191 + data[-2:]


def each(count, pattern, between=""):
    """The pattern for numbers in a scattered order."""
    return between.join(pattern.replace("@", str(i * 7919 % count)) for i in range(count))


def scene(items, more=""):
    return {"a.json": '{%s"items":[%s]}' % (more, items)}


def own_map(keys):
    return scene('{"type":"tilemap",%s}' % keys)


def rows(width, height):
    return own_map('"terrains":{".":{}},"layers":[{"rows":[%s]}]' % each(height, '"%s"' % ("." * width), ","))


def tmx(body, width=32, height=32):
    return {"a.tmx": f'<map width="{width}" height="{height}" tilewidth="8" tileheight="8"><tileset firstgid="1" '
                     f'tilewidth="8" tileheight="8"><image source="art.png"/></tileset>{body}</map>'}


def tmj(layers, width=32, height=32, more="", tilesets=""):
    return {"a.tmj": '{%s"layers":[%s],"width":%d,"height":%d,"tilewidth":8,"tileheight":8,"tilesets":[{"firstgid":1,'
                     '"tilewidth":8,"tileheight":8,"image":"art.png"}%s]}' % (more, layers, width, height, tilesets)}


def cells(count):
    return "1," * (count - 1) + "1"


def xml_layer(count):
    return f'<layer><data encoding="csv">{cells(count)}</data></layer>'


def json_layer(count):
    return '{"type":"tilelayer","data":[%s]}' % cells(count)


def packed_layer(count):
    data = base64.b64encode(zlib.compress(bytes(4 * count), 1)).decode()
    return f'<layer><data encoding="base64" compression="zlib">{data}</data></layer>'


def maker(width, height, events=0):
    return {"data/Map001.json": '{"data":[%s],"width":%d,"height":%d,"tilesetId":0,"events":[%s]}' % (
                cells(6 * width * height), width, height, each(events, '{"name":"e@","x":1,"y":1,"note":"n"}', ",")),
            "data/Tilesets.json": '[{"flags":[],"tilesetNames":["","","","","","B"]}]',
            "img/tilesets/B.png": png(768, 768)}


def image_files(count, name):
    files = {f"i{i}.png": png(1, 1) for i in range(count)}
    return scene("", '"images":{%s},' % each(count, f'"n@":"{name}"', ",")) | files


def designs(count, size):
    return scene("", '"designs":{%s},' % each(count, '"d@":"d.json"', ",")) | {"d.json": "{}".ljust(size)}


def tileset_files(body):
    return tmx(each(2, '<tileset firstgid="9@00" source="@.tsx"/>')) | {
        f"{i}.tsx": f"<tileset>{body}</tileset>" for i in range(2)}


XML_OBJECT = '<object id="@" name="o@" x="@.5" y="2.25" width="8" height="8"/>'
JSON_OBJECT = '{"id":@,"name":"o@","x":@.5,"y":2.25,"width":8,"height":8}'
BEAM = '{"type":"beam","points":[[0,0],[@.5,1]]%s}'
SHAPE = '{"type":"shape","outlines":[[%s]]}'

PAST = {
    "file": lambda: {"a.json": " " * (128 * MIB + 1)},
    "files in a load": lambda: designs(20000, 2),
    "bytes in a load": lambda: designs(1030, MIB),
    "path": lambda: scene("", '"images":{"a":"%s"},' % ("x" * 4096)),
    "name": lambda: scene((BEAM % ',"name":"%s"' % ("x" * 1025)).replace("@", "1")),
    "name, in the last item": lambda: scene(each(150000, BEAM % "", ",") + ',{"type":"terrain","name":"%s"}'
                                            % ("x" * 1025)),
    "JSON nesting, late": lambda: scene(each(790000, "[0.5,0.5,0.5]", ",") + " " * (110 * MIB) + "," + "[" * 127),
    "JSON values, late": lambda: scene(" " * (110 * MIB) + cells(4000000)),
    "JSON values, TMJ, late": lambda: tmj(json_layer(55 * MIB) + ',{"x":{"y":[%s]}}' % cells(4000000)),
    "XML nesting, late": lambda: tmx(each(999000, XML_OBJECT) + xml_layer(25 * MIB) + "<group>" * 128),
    "XML nesting, after tiles": lambda: tmx("<layer><data>%s</data></layer>" % ("<tile/>" * 18 * MIB) + "<a>" * 128),
    "XML elements, late": lambda: tmx(xml_layer(25 * MIB) + each(1000000, XML_OBJECT)),
    "XML attributes": lambda: tmx("<a %s/>" % each(5000000, 'a@="" ')),
    "image side, PNG": lambda: {"a.png": png(32769, 1)},
    "image pixels, PNG": lambda: {"a.png": png(16385, 16384, b"") + bytes(LARGE)},
    "image data, PNG": lambda: {"a.png": png(1, 1, bytes(500 * MIB))},
    "memory, PNG": lambda: {"a.png": png(16384, 16384, b"") + bytes(2 * MIB)},
    "memory, TMX": lambda: tmx(packed_layer(1 << 26) * 5, 8192, 8192),
    "memory, many images": lambda: image_files(9, "i@.png") | dict.fromkeys(
        (f"i{i}.png" for i in range(9)), png(4096, 4096)),
    "scans, JPEG": lambda: {"a.jpg": many_scans()},
    "cells, TMX": lambda: tmx(xml_layer(LARGE // 2), 8193, 8192),
    "cells, TMJ": lambda: tmj(json_layer(LARGE // 2), 8193, 8192),
    "cells, TMJ in base64": lambda: tmj('{"type":"tilelayer","data":"%s"}' % ("A" * LARGE), 8193, 8192),
    "cells, RPG Maker": lambda: maker(65537, 168),
    "cells, scene": lambda: rows(8193, 8192),
    "cells, all layers": lambda: tmx(packed_layer(1 << 26) * 9, 8192, 8192),
    "rows, CSV": lambda: {"a.csv": (cells(319) + "\n") * 65537},
    "rows, CSV of two separators": lambda: {"a.csv": "a;b\n" + (cells(319) + "\n") * 65537},
    "rows, CSV in UTF-16": lambda: {"a.csv": (("森," * 158 + "森\n") * 65537).encode("utf-16")},
    "terrains, CSV, late": lambda: {"a.csv": (cells(4096) + "\n") * 5110 + each(4096, "w@", ",")},
    "size, CSV": lambda: {"a.csv": (cells(4096) + "\n") * 16000},
    "unpacked size": lambda: tmx(packed_layer((1 << 26) + 1), 8192, 8192),
    "layers, TMX, late": lambda: tmx(xml_layer(1 << 14) * 4000 + "<objectgroup/>" * 97, 128, 128),
    "layers, TMJ, late": lambda: tmj(each(4097, json_layer(127 * 127), ","), 127, 127),
    "layers, scene": lambda: own_map('"size":[256,256],"terrains":{".":{}},"layers":[%s]'
                                     % each(4097, '{"fill":"."}', ",")),
    "tiles": lambda: tmx('<tileset firstgid="1048570" tilewidth="8" tileheight="8">'
                         '<image source="art.png"/></tileset>'),
    "tilesets": lambda: tmx(each(4096, '<tileset firstgid="1@00"/>')),
    "tilesets, their size": lambda: tileset_files(" " * 65 * MIB),
    "tilesets, their elements": lambda: tileset_files('<a b="1"/>' * 500000),
    "points, beam": lambda: scene('{"type":"beam","points":[%s]}' % each(1000001, "[@.5,0.5]", ",")),
    "points, shape": lambda: scene(SHAPE % each(500001, "[@.5,0.5]", ",")),
    "points, TMX": lambda: tmx('<objectgroup><object><polygon points="%s"/></object></objectgroup>'
                               % each(1048577, "@.5,0.25 ")),
    "properties, TMX": lambda: tmx("<properties>%s</properties>" % each(65537, '<property name="p@"/>')),
    "filled-in templates": lambda: tmx("<objectgroup>%s</objectgroup>" % ('<object template="t.tx"/>' * 900000)) | {
        "t.tx": '<template><object><properties><property name="p" value="1"/></properties></object></template>'},
    "colour keys": lambda: tmx("".join(f'<imagelayer><image source="art.png" trans="{i:06x}"/></imagelayer>'
                                       for i in range(258))),
}

# Each has its usual size, and makes files of any size.
AXES = {
    "scene cells": (256 * 256, lambda n: rows(256, n // 256)),
    "scene layers": (100, lambda n: own_map('"terrains":{".":{}},"layers":[%s]'
                                            % each(n, '{"rows":[%s]}' % each(32, '"%s"' % ("." * 32), ","), ","))),
    "scene objects": (2000, lambda n: own_map('"size":[1,1],"layers":[{"type":"objects","objects":[%s]}]'
                                              % each(n, '{"name":"o@","position":[@.5,1]}', ","))),
    "scene tiles": (2000, lambda n: own_map('"size":[1,1],"terrains":{%s}' % each(n, '"t@":{"image":"art.png"}', ","))),
    "scene properties": (2000, lambda n: own_map('"size":[1,1],"properties":{%s}' % each(n, '"p@":1', ","))),
    "scene beams": (2000, lambda n: scene(each(n, BEAM % ',"name":"b@"', ","))),
    "scene shapes": (2000, lambda n: scene(each(n, SHAPE % "[0,0],[@.5,0],[0,1]", ","))),
    "scene maps": (200, lambda n: scene(each(n, '{"type":"tilemap","size":[8,8],"tileset":"t"}', ","),
                                        '"tilesets":{"t":{"terrains":{%s}}},' % each(n, '"t@":{}', ","))),
    "scene beam points": (10000, lambda n: scene('{"type":"beam","points":[%s]}' % each(n, "[@.5,0.5]", ","))),
    "scene shape points": (10000, lambda n: scene(
        SHAPE % (f"[{n},-9],[0,-9]," + "".join(f"[{i}.5,{i % 2}]," for i in range(n))))),
    "scene named materials": (2000, lambda n: scene(each(n, BEAM % ',"material":"m@"', ","),
                                                    '"materials":{%s},' % each(n, '"m@":{}', ","))),
    "scene image files": (500, lambda n: image_files(n, "i@.png")),
    "scene image files in another case": (500, lambda n: image_files(n, "I@.PNG")),
    "TMX cells": (256 * 256, lambda n: tmx(xml_layer(n), 256, n // 256)),
    "TMX packed cells": (256 * 256, lambda n: tmx(packed_layer(n), 256, n // 256)),
    "TMX chunks": (256, lambda n: tmx('<layer><data encoding="csv">%s</data></layer>' % each(
        n, f'<chunk y="@0" width="16" height="10">{cells(160)}</chunk>'))),
    "TMX layers": (100, lambda n: tmx(xml_layer(1024) * n)),
    "TMX objects": (2000, lambda n: tmx("<objectgroup>%s</objectgroup>" % each(n, XML_OBJECT))),
    "TMX tiles": (2000, lambda n: tmx('<tileset firstgid="2000">%s</tileset>'
                                      % each(n, '<tile id="@" type="t@"><image source="art.png"/></tile>'))),
    "TMX properties": (2000, lambda n: tmx("<properties>%s</properties>" % each(n, '<property name="p@"/>'))),
    "TMX points": (10000, lambda n: tmx('<objectgroup><object><polygon points="%s"/></object></objectgroup>'
                                        % each(n, "@.5,0.25 "))),
    "TMJ cells": (256 * 256, lambda n: tmj(json_layer(n), 256, n // 256)),
    "TMJ layers": (100, lambda n: tmj(each(n, json_layer(1024), ","))),
    "TMJ objects": (2000, lambda n: tmj('{"type":"objectgroup","objects":[%s]}' % each(n, JSON_OBJECT, ","))),
    "TMJ tiles": (2000, lambda n: tmj("", tilesets=',{"firstgid":2000,"tiles":[%s]}'
                                      % each(n, '{"id":@,"type":"t@","image":"art.png"}', ","))),
    "TMJ properties": (2000, lambda n: tmj("", more='"properties":[%s],' % each(n, '{"name":"p@","value":1}', ","))),
    "TMJ points": (10000, lambda n: tmj('{"type":"objectgroup","objects":[{"polygon":[%s]}]}'
                                        % each(n, '{"x":@.5,"y":0.25}', ","))),
    "RPG Maker cells": (256 * 256, lambda n: maker(256, n // 256)),
    "RPG Maker events": (1000, lambda n: maker(8, 8, n)),
    "CSV cells": (256 * 256, lambda n: {"a.csv": (cells(256) + "\n") * (n // 256)}),
    "CSV terrains": (400, lambda n: {"a.csv": each(n, "w@", ",")}),
    "PNG pixels": (MIB, lambda n: {"a.png": picture("PNG", n // 1024, compress_level=1)}),
    "JPEG pixels": (MIB, lambda n: {"a.jpg": picture("JPEG", n // 1024)}),
}


def measure(library, files):
    with tempfile.TemporaryDirectory() as folder:
        for name, data in (files | {"art.png": png(256, 256), "dot.png": png(1, 1)}).items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        command = [sys.executable, __file__, "--load", library, f"{folder}/{next(iter(files))}"]
        seconds, megabytes, message = min(json.loads(subprocess.check_output(command)) for _ in range(5))
        return seconds, megabytes, message.replace(folder + "/", "")


def main(library, prefixes):
    for name, make in PAST.items():
        if f"past {name}".startswith(prefixes):
            seconds, megabytes, message = measure(library, make())
            print(f"past {name:28} {seconds:5.2f} s {megabytes:4.0f} MB  {message[-110:] or 'LOADED'}", flush=True)
    for name, (usual, make_sized) in AXES.items():
        if name.startswith(prefixes):
            small, large = (measure(library, make_sized(size)) for size in (usual, 10 * usual))
            print(f"{name:33} {usual:8} {1000 * small[0]:6.1f} ms {small[1]:5.1f} MB   x10 {1000 * large[0]:7.1f} ms "
                  f"{large[1]:5.1f} MB   time x{large[0] / small[0]:.1f} {small[2] or large[2]}", flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "--load":
        load(*sys.argv[2:])
    else:
        main(sys.argv[1], tuple(sys.argv[2:]) or ("",))
