"""Changes a copy of glslang or SPIRV-Tools in place, so that it keeps apart from any other copy.

A process that loads spvb may have another version already, from an engine or a Vulkan driver. The
dynamic loader would mix the two in three ways:

- It takes a loaded library for any that is needed under its name. So the libraries get new names.
- It binds a library's calls of its own functions to the first copy. DT_SYMBOLIC stops that.
- It does so too with calls between libraries, all of which go to SPIRV-Tools. Each of those names
  has "spv" in it, which is replaced.

Nothing moves in the file, so no new name may be longer than the old one.
"""

import re
import struct
import sys
from pathlib import Path

LIBRARY_NAMES = {
    rb"libglslang\.so[.\d]*": b"libspvb-glsl.so",
    rb"libglslang-default-resource-limits\.so[.\d]*": b"libspvb-limits.so",
    rb"libSPIRV-Tools\.so": b"libspvb-tools.so",
    rb"libSPIRV-Tools-opt\.so": b"libspvb-tools-opt.so",
}

# The GNU hash of a name is h * 33 + c over its bytes. One more in a byte and 33 less in the next
# leave it as it is, so the file's table of hashes still holds.
OLD_PREFIX, NEW_PREFIX = b"spv", b"tOv"

SHT_DYNAMIC = 6
DT_HASH, DT_SYMBOLIC, DT_GNU_HASH = 4, 16, 0x6FFFFEF5
SECTION = struct.Struct("<4xI16xQQI20x")
DYNAMIC_ENTRY = struct.Struct("<QQ")


def find_dynamic_sections(image: bytearray) -> tuple[slice, slice]:
    """Where the dynamic section is, and its strings."""
    if image[:6] != b"\x7fELF\x02\x01":
        sys.exit("Only 64-bit, little-endian ELF can be bundled. Configure with -DSPVB_BUNDLE=OFF.")
    start, count = struct.unpack_from("<40xQ12xH", image)
    sections = list(SECTION.iter_unpack(image[start : start + count * SECTION.size]))
    _, offset, size, link = next(each for each in sections if each[0] == SHT_DYNAMIC)
    _, strings_offset, strings_size, _ = sections[link]
    return slice(offset, offset + size), slice(strings_offset, strings_offset + strings_size)


def rename(strings: bytes) -> bytes:
    strings = strings.replace(OLD_PREFIX, NEW_PREFIX)
    for pattern, name in LIBRARY_NAMES.items():
        for old in re.findall(pattern + b"\0", strings):
            assert len(name) < len(old)
            strings = strings.replace(old, name.ljust(len(old), b"\0"))
    return strings


def bind_to_itself(dynamic: bytes) -> bytes:
    """DT_SYMBOLIC takes the place of the older table of hashes, which the new names have broken."""
    entries = list(DYNAMIC_ENTRY.iter_unpack(dynamic))
    if not {DT_HASH, DT_GNU_HASH} <= {tag for tag, _ in entries}:
        sys.exit("A file lacks one of its tables of hashes. Configure with -DSPVB_BUNDLE=OFF.")
    changed = ((DT_SYMBOLIC, 0) if tag == DT_HASH else (tag, value) for tag, value in entries)
    return b"".join(DYNAMIC_ENTRY.pack(*entry) for entry in changed)


def main(path: Path) -> None:
    image = bytearray(path.read_bytes())
    dynamic, strings = find_dynamic_sections(image)
    image[strings] = rename(bytes(image[strings]))
    image[dynamic] = bind_to_itself(bytes(image[dynamic]))
    path.write_bytes(image)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
