"""The kernel's side of emulated SPI, I²C and input devices, for unmodified libraries.

A `Device` is a file that the host opens as usual. After `install()`, the host's ioctl calls on
that file reach the device, from any process. As in Linux, a chip that is not wired up still has
its file, and whoever closes a file loses its grab.
"""

import ctypes
import errno
import fcntl
import os
import struct
import threading
from contextlib import suppress
from multiprocessing.connection import Client, Listener
from pathlib import Path

SPI_MODE, SPI_BITS, SPI_SPEED, SPI_MESSAGE = 0x40016B01, 0x40016B03, 0x40046B04, 0x40206B00
I2C_FUNCTIONS, I2C_TRANSFER = 0x705, 0x707
GRAB = 0x40044590
LOWEST_BIT_FIRST = 0x08

_ioctl = fcntl.ioctl
_wires = {}


class Device:
    """Serves the calls that come for `node`. A subclass has `spi` or `i2c`."""

    def __init__(self, node):
        self.node = Path(node)
        self.mode, self.speed = 0, 125_000_000
        self._listener = Listener(family="AF_UNIX", backlog=16)
        self._closed = False
        self._one_at_a_time = threading.Lock()
        self.node.write_text(self._listener.address)
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._closed = True
        with suppress(OSError):
            Client(self._listener.address).close()  # ends the wait for the next connection

    def configure(self, name, value):
        if name == "mode" and value & LOWEST_BIT_FIRST:  # a Pi's controller cannot
            raise OSError(errno.EINVAL, "Invalid argument")
        setattr(self, name, value)

    def _accept(self):
        with self._listener:
            while not self._closed:
                wire = self._listener.accept()
                threading.Thread(target=self._serve, args=[wire], daemon=True).start()

    def _serve(self, wire):
        with wire, suppress(EOFError, OSError):
            while not self._closed:
                call, *arguments = wire.recv()
                try:
                    with self._one_at_a_time:
                        answer = getattr(self, call)(*arguments)
                except OSError as error:
                    answer = error
                wire.send(answer)


class _I2cMessage(ctypes.Structure):  # linux/i2c.h
    _fields_ = (
        ("address", ctypes.c_uint16),
        ("flags", ctypes.c_uint16),
        ("size", ctypes.c_uint16),
        ("data", ctypes.c_void_p),
    )


def install(put=setattr):
    """In a test, give it `monkeypatch.setattr`."""
    put(fcntl, "ioctl", ioctl)


def ioctl(file, request, argument=0, *rest):
    if request == GRAB:
        try:
            return fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise OSError(errno.EBUSY, "Device or resource busy") from None
    if request in (SPI_MODE, SPI_SPEED):
        return _call(file, "configure", "mode" if request == SPI_MODE else "speed", argument[0])
    if request == SPI_MESSAGE:  # linux/spi/spidev.h
        sent, received, size = struct.unpack_from("QQI", bytes(argument))
        return ctypes.memmove(received, _call(file, "spi", ctypes.string_at(sent, size)), size)
    if request == I2C_TRANSFER:
        messages, count = struct.unpack_from("PI", bytes(argument))
        for each in (_I2cMessage * count).from_address(messages):
            written = None if each.flags & 1 else ctypes.string_at(each.data, each.size)
            answer = _call(file, "i2c", each.address, written, each.size)
            ctypes.memmove(each.data, answer, len(answer))
        return count
    if request == I2C_FUNCTIONS:
        argument[0] = 1
    elif request != SPI_BITS:
        return _ioctl(file, request, argument, *rest)
    return 0


def _call(file, *request):
    address = os.pread(file, 200, 0).decode()
    if address not in _wires:
        _wires[address] = Client(address), threading.Lock()
    wire, turn = _wires[address]
    with turn:
        wire.send(request)
        answer = wire.recv()
    if isinstance(answer, OSError):
        raise answer
    return answer
