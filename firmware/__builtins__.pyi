# Viper's built-in types, for the type checker. hanoi/shim.py supplies them to CPython.
from typing import TypeAlias

ptr8: TypeAlias = bytearray
uint: TypeAlias = int

class ptr16:
    def __init__(self, buffer: object) -> None: ...
    def __getitem__(self, index: int) -> int: ...
    def __setitem__(self, index: int, value: int) -> None: ...

ptr32: TypeAlias = ptr16
