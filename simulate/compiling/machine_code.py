"""Loads a compiled program into this process. A game's loop needs only LLVM, so a second run never imports Numba."""

import ctypes
import pickle
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

#: What Numba's calling convention answers when a function returns a value, or None.
_RETURNED = (0, -2)

# An engine frees its code when it is dropped.
_engines: list[Any] = []


@dataclass(frozen=True)
class MachineCode:
    object_file: bytes
    entry: str
    #: Whether it calls anything that Numba supplies, such as its allocator.
    calls_out: bool
    #: Code that holds an address of this process is of no use to another.
    can_be_kept: bool

    def load(self) -> int:
        """The address of its entry point."""
        from llvmlite import binding

        # On Windows, even the C library's mathematics comes by way of Numba.
        if self.calls_out or sys.platform == "win32":
            from numba.core.registry import cpu_target

            cpu_target.target_context.refresh()
        binding.initialize_native_target()
        binding.initialize_native_asmprinter()
        machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine(jit=True)
        engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
        engine.add_object_file(binding.ObjectFileRef.from_data(self.object_file))
        engine.finalize_object()
        _engines.append(engine)
        return int(engine.get_function_address(self.entry))


def this_processor() -> tuple[str, ...]:
    """What machine code is specific to. A cache folder may be shared by unlike machines."""
    from llvmlite import binding

    try:
        features = binding.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on some systems.
        features = ""
    return binding.get_process_triple(), binding.get_host_cpu_name(), features


class _Raised(ctypes.Structure):
    """How Numba's code reports an exception: as a pickle of its class and its arguments."""

    _fields_ = (("pickled", ctypes.c_void_p), ("size", ctypes.c_int32))


def as_procedure(address: int, arguments: int) -> Callable[..., None]:
    """A compiled function of whole numbers, to call from Python. It runs without the interpreter lock."""
    words = [ctypes.c_int64] * arguments
    function = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, *words)(address)

    def call(*given: int) -> None:
        returned, raised = ctypes.c_int64(), ctypes.POINTER(_Raised)()
        if function(ctypes.byref(returned), ctypes.byref(raised), *given) not in _RETURNED:
            if not raised:
                raise RuntimeError("compiled code failed without a reason")
            kind, reasons, _ = pickle.loads(ctypes.string_at(raised.contents.pickled, raised.contents.size))
            raise kind(*reasons or ())

    return call
