"""Keeps compiled programs in the user's cache folder, under a hash of all that went into them.

Numba keys its own cache on one source file and misses edits in others. So each program's entry point is written as a
small file in a folder named for the hash, and Numba caches beside that file.
"""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from evenhand.simulate.compiling.linking import Program, summary
from evenhand.simulate.progress import current_progress
from evenhand.simulate.records import Shape

KEEP_PROGRAMS = 200
KEEP_SECONDS = 60 * 24 * 3600

_loaded: dict[str, Any] = {}

_LOOP_ENTRY = "def {name}({arguments}):\n    main({views})\n"
_PLUGIN_ENTRY = """\
def {name}(sheet, options, features, parameters, given, rng):
    try:
        return main(carray(sheet, (options, features)), carray(parameters, (given,)), view_0(rng))
    except Exception:
        return -1
"""


def cache_folder() -> Path:
    return Path(os.environ.get("EVENHAND_CACHE") or platformdirs.user_cache_dir("evenhand"))


def load_loop(program: Program, shapes: list[Shape], title: str, *, checked: bool) -> Callable[..., None]:
    """The program as a function of its records' addresses, which runs without the interpreter lock."""
    names = [f"address_{index}" for index in range(len(shapes))]
    views = [f"view_{index}({name})" for index, name in enumerate(names)]
    source = _LOOP_ENTRY.format(name="{name}", arguments=", ".join(names), views=", ".join(views))

    def build(entry: Any, **options: Any) -> Any:
        import numba

        signature = numba.void(*[numba.int64] * len(shapes))
        return numba.njit(signature, nogil=True, _nrt=False, no_cfunc_wrapper=True, **options)(entry)

    return _load(program, shapes, source, build, title, checked=checked, allocates=False)  # type: ignore[no-any-return]


def load_plugin(program: Program, rng: Shape, title: str) -> int:
    """The address of a strategy function, which answers -1 if it fails."""

    def build(entry: Any, **options: Any) -> Any:
        import numba

        word, numbers = numba.int64, numba.types.CPointer(numba.float64)
        entry.__globals__["carray"] = numba.carray
        return numba.cfunc(word(numbers, word, word, numbers, word, word), **options)(entry)

    return int(_load(program, [rng], _PLUGIN_ENTRY, build, title, checked=True, allocates=True).address)


def _load(
    program: Program, shapes: list[Shape], source: str, build: Callable[..., Any], title: str, **mode: bool
) -> Any:
    import numba

    ours = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    parts = [program.digest(), [summary(shape) for shape in shapes], mode, ours, numba.__version__, sys.version]
    key = hashlib.sha256(repr(parts).encode()).hexdigest()[:24]
    if key in _loaded:
        return _loaded[key]

    from evenhand.simulate.compiling import intrinsics, whole_program

    source = source.format(name=f"entry_{key}")
    file = _entry_file(key, source)
    with current_progress().task(
        f"Compiling {title} (only the first time)", len(program.functions()), lazy=True
    ) as task:
        scope = {f"view_{index}": intrinsics.at_address(shape) for index, shape in enumerate(shapes)}
        scope |= {"__name__": __name__, "main": whole_program.link(program, progress=task.advance, **mode)}
        exec(compile(source, str(file or "<evenhand>"), "exec"), scope)

        def attempt(cache: bool) -> Any:
            options = {"cache": cache, "pipeline_class": whole_program.WholeProgram}
            return whole_program.compiled(lambda: build(scope[f"entry_{key}"], **options))

        try:
            _loaded[key] = attempt(cache=file is not None)
        except _cache_faults():
            if file is None:
                raise
            shutil.rmtree(file.parent, ignore_errors=True)
            _loaded[key] = attempt(cache=False)
    return _loaded[key]


def _cache_faults() -> tuple[type[Exception], ...]:
    import pickle

    return OSError, EOFError, RuntimeError, pickle.UnpicklingError


def _entry_file(key: str, source: str) -> Path | None:
    """None where the cache cannot be written: play goes on without it."""
    file = cache_folder() / "programs" / key / "entry.py"
    try:
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            _prune(file.parent.parent)
            with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False, encoding="utf-8") as draft:
                draft.write(source)
            Path(draft.name).replace(file)
    except OSError:
        return None
    with suppress(OSError):
        os.utime(file.parent)
    return file


def _prune(programs: Path) -> None:
    with suppress(OSError):
        by_last_use = sorted(((folder.stat().st_mtime, folder) for folder in programs.iterdir()), reverse=True)
        for rank, (used, folder) in enumerate(by_last_use):
            if rank >= KEEP_PROGRAMS or time.time() - used > KEEP_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
