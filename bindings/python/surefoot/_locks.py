"""Keeps threads out of each other's way while the GIL is released."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from ._errors import StateError


class _Callbacks(threading.local):
    motor: object = None  # That of the mode or drive function which this thread is in.


callbacks = _Callbacks()


def refuse_in_callback() -> None:
    if callbacks.motor is not None:
        raise StateError("a mode or a drive function cannot change or step a world or a character")


class SharedLock:
    """For many readers or one writer.

    Each thread reads under a lock of its own, and a writer takes them all. So reading is quick,
    and a KeyboardInterrupt cannot leave a count of readers wrong.
    """

    def __init__(self) -> None:
        self._gate = threading.RLock()
        self._readers: dict[int, threading.RLock] = {}

    def reading(self) -> "threading.RLock":
        thread = threading.get_ident()
        if thread not in self._readers:
            with self._gate:
                self._readers[thread] = threading.RLock()
        return self._readers[thread]

    @contextmanager
    def writing(self) -> Iterator[None]:
        refuse_in_callback()
        with self._gate, ExitStack() as held:
            for reader in self._readers.values():
                held.enter_context(reader)
            yield
