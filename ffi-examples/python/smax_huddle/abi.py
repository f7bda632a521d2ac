"""The C ABI through cffi, declared from the header itself."""

import re
import sys
from pathlib import Path
from typing import Any

import numpy as np
from cffi import FFI

ROOT = Path(__file__).resolve().parents[3]
NONE = 0xFFFF_FFFF


class HuddleError(Exception):
    """A call failed. The text is the library's message."""


def _declarations() -> str:
    header = (ROOT / "include/huddle.h").read_text(encoding="utf-8")
    header = re.sub(r"#ifdef __cplusplus.*?#endif[^\n]*", "", header, flags=re.DOTALL)
    # cffi knows no directive but a `#define` of a plain integer.
    return re.sub(r"^#(?!define \w+ \d+$).*", "", header, flags=re.MULTILINE)


ffi = FFI()
ffi.cdef(_declarations())
lib: Any = ffi.dlopen(str(ROOT / "target/release" / f"libhuddle.{'dylib' if sys.platform == 'darwin' else 'so'}"))
_error: Any = ffi.new("HuddleError *")


def call(name: str, *arguments: Any) -> None:
    """Calls `huddle_<name>`. Text goes as UTF-8, an array as a pointer to its items, and None as NULL."""
    function = getattr(lib, f"huddle_{name}")
    kinds = ffi.typeof(function).args
    if function(*map(_convert, arguments, kinds), _error) != lib.HUDDLE_OK:
        raise HuddleError(ffi.string(_error.message).decode())


def get(name: str, *arguments: Any) -> Any:
    """Calls a function whose last parameter is its output. A handle is freed when Python drops it."""
    output: Any = ffi.new(ffi.typeof(getattr(lib, f"huddle_{name}")).args[len(arguments)])
    call(name, *arguments, output)
    kind = ffi.typeof(output).item
    if kind.kind == "pointer":
        return owned(output[0])
    if kind is ffi.typeof("HuddleBuffer"):
        text = ffi.string(output.data).decode()
        call("buffer_free", output)
        return text
    return output[0]


def owned(handle: Any) -> Any:
    words = re.findall(r"[A-Z][a-z]+", ffi.typeof(handle).item.cname)
    free = getattr(lib, "_".join([*words, "free"]).lower())
    return ffi.gc(handle, lambda dropped: free(dropped, ffi.NULL))


def struct(name: str, **fields: Any) -> Any:
    """A pointer to a new `Huddle<name>`, with its `size` set if it has one. It borrows the arrays given."""
    kinds = {field: about.type for field, about in ffi.typeof(f"Huddle{name}").fields}
    size = {"size": ffi.sizeof(f"Huddle{name}")} if "size" in kinds else {}
    return ffi.new(f"Huddle{name} *", size | {field: _convert(value, kinds[field]) for field, value in fields.items()})


def _convert(value: Any, kind: Any) -> Any:
    if isinstance(value, np.ndarray):
        return ffi.cast(kind, ffi.from_buffer(value))
    if isinstance(value, str):
        return value.encode()
    return ffi.NULL if value is None else value
