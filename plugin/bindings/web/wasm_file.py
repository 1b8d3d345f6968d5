"""Reads a linked WebAssembly module as a graph of its symbols, and writes it with other data.

The sections "linking" and "reloc.*" are described in Linking.md of WebAssembly's tool conventions.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

HEADER = b"\0asm\1\0\0\0"
CUSTOM, IMPORT, EXPORT, CODE, DATA = 0, 2, 7, 10, 11
FUNCTION_SYMBOL, DATA_SYMBOL, SECTION_SYMBOL = 0, 1, 3
SYMBOL_TABLE = 8
UNDEFINED, EXPLICIT_NAME = 0x10, 0x40
TYPE_RELOCATION = 6
RELOCATIONS_WITH_ADDEND = {3, 4, 5, 8, 9, 11, 21, 23}
I32_CONST, END = b"\x41", b"\x0b"


class Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def number(self) -> int:
        """LEB128. A negative number comes out wrong, and is only ever skipped."""
        value = shift = 0
        while True:
            byte = self.data[self.at]
            self.at += 1
            value |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80:
                return value

    def block(self) -> bytes:
        size = self.number()
        self.at += size
        return self.data[self.at - size:self.at]

    def tagged_blocks(self) -> Iterator[tuple[int, bytes]]:
        while self.at < len(self.data):
            yield self.number(), self.block()


def number(value: int) -> bytes:
    """LEB128 that may also be read as signed."""
    return bytes([value]) if value < 0x40 else bytes([value & 0x7F | 0x80]) + number(value >> 7)


def block(content: bytes) -> bytes:
    return number(len(content)) + content


def vector(entries: list[bytes]) -> bytes:
    return number(len(entries)) + b"".join(entries)


def read_sections(module: bytes) -> dict[int | str, bytes]:
    """By their ids, or by the names of custom ones."""
    sections: dict[int | str, bytes] = {}
    for tag, content in Reader(module[len(HEADER):]).tagged_blocks():
        reader = Reader(content)
        key: int | str = reader.block().decode() if tag == CUSTOM else tag
        sections[key] = content[reader.at:]
    return sections


def write_module(sections: dict[int | str, bytes], segments: Iterable[tuple[int, bytes]]) -> bytes:
    """Leaves out the custom sections, and gives the module other data: pairs of an address and its bytes."""
    data = vector([b"\0" + I32_CONST + number(address) + END + block(content) for address, content in segments])
    kept = {tag: content for tag, content in sections.items() if isinstance(tag, int)} | {DATA: data}
    return HEADER + b"".join(bytes([tag]) + block(content) for tag, content in kept.items())


def name_section(names: dict[int, str]) -> bytes:
    entries = [number(index) + block(name.encode()) for index, name in sorted(names.items())]
    return bytes([CUSTOM]) + block(block(b"name") + b"\1" + block(vector(entries)))


@dataclass(frozen=True, order=True)
class Function:
    index: int


@dataclass(frozen=True, order=True)
class Data:
    start: int
    end: int


Node = Function | Data


class Module:
    def __init__(self, content: bytes, with_relocations: bytes) -> None:
        """The second is the same module, linked with --emit-relocs."""
        own, other = read_sections(content), read_sections(with_relocations)
        if any(len(own[tag]) != len(other[tag]) for tag in (IMPORT, CODE, DATA)):
            raise ValueError("the two links of the module differ")
        self.sections = other | own
        self.named: dict[str, set[Node]] = defaultdict(set)
        self.uses: dict[Node, set[Node]] = defaultdict(set)
        self.memory = bytearray()
        segments = self.read_data()
        symbols = self.read_symbols([address for _, address in segments])
        self.nodes = {node for node in symbols if node}
        self.exports = self.read_exports()

        first = self.count_imported_functions()
        reader = Reader(self.sections[CODE])
        starts = [reader.at - len(body) for body in (reader.block() for _ in range(reader.number()))]
        self.functions = [Function(first + index) for index in range(len(starts))]
        self.nodes.update(self.functions)
        for offset, target in self.read_relocations("reloc.CODE", symbols):
            self.uses[self.functions[bisect_right(starts, offset) - 1]].add(target)

        pointers = {}
        for offset, target in self.read_relocations("reloc.DATA", symbols):
            start, address = segments[bisect_right(segments, offset, key=lambda segment: segment[0]) - 1]
            pointers[address + offset - start] = target
        addresses = sorted(pointers)
        for node in self.nodes:
            if isinstance(node, Data):
                within = addresses[bisect_right(addresses, node.start - 1):bisect_right(addresses, node.end - 1)]
                self.uses[node].update(pointers[address] for address in within)

    def read_data(self) -> list[tuple[int, int]]:
        """Fills `memory`, and gives each segment's offset in the section and its address."""
        reader = Reader(self.sections[DATA])
        segments = []
        for _ in range(reader.number()):
            _flags, _constant, address, _end = (reader.number() for _ in range(4))
            content = reader.block()
            self.memory += bytes(address - len(self.memory)) + content
            segments.append((reader.at - len(content), address))
        return segments

    def read_symbols(self, segment_addresses: list[int]) -> list[Node | None]:
        linking = Reader(self.sections["linking"])
        linking.number()  # its version
        reader = Reader(dict(linking.tagged_blocks())[SYMBOL_TABLE])
        symbols: list[Node | None] = []
        for _ in range(reader.number()):
            kind, flags = reader.number(), reader.number()
            index = reader.number() if kind != DATA_SYMBOL else 0
            has_name_of_import = flags & (UNDEFINED | EXPLICIT_NAME) == UNDEFINED
            is_named = kind == DATA_SYMBOL or not (kind == SECTION_SYMBOL or has_name_of_import)
            name = reader.block().decode() if is_named else ""
            node: Node | None = None
            if kind == FUNCTION_SYMBOL and not flags & UNDEFINED:
                node = Function(index)
            elif kind == DATA_SYMBOL and not flags & UNDEFINED:
                segment, offset, size = (reader.number() for _ in range(3))
                if segment < len(segment_addresses):  # the rest is zeroed memory, which the file does not hold
                    node = Data(segment_addresses[segment] + offset, segment_addresses[segment] + offset + size)
            symbols.append(node)
            if node:
                self.named[name].add(node)
        return symbols

    def read_exports(self) -> set[Node]:
        reader = Reader(self.sections[EXPORT])
        entries = [(reader.block(), reader.number(), reader.number()) for _ in range(reader.number())]
        return {Function(index) for _, kind, index in entries if kind == FUNCTION_SYMBOL}

    def count_imported_functions(self) -> int:
        """The module defines its own memory, table and globals, so it imports nothing else."""
        return Reader(self.sections[IMPORT]).number()

    def read_relocations(self, section: str, symbols: list[Node | None]) -> Iterator[tuple[int, Node]]:
        reader = Reader(self.sections[section])
        reader.number()  # the section that they are of
        for _ in range(reader.number()):
            kind, offset, index = (reader.number() for _ in range(3))
            if kind in RELOCATIONS_WITH_ADDEND:
                reader.number()
            target = symbols[index] if kind != TYPE_RELOCATION else None
            if target:
                yield offset, target
