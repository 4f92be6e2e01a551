"""An emulated RC522: its registers and FIFO behind SPI, and type A tags, bit by bit.

    with RC522(tmp_path / "spidev0.0") as left:     # station.yaml names left.path
        left.tap("04A2246B5C1D80")                  # tags as for any Chip

It is a clone with an odd version. It starts asleep, and ignores writes until its crystal runs.
A tag answers only with full modulation, and only after some time in the field. With no tag,
nothing happens unless the timer is set. Stacked tags all answer at once. It holds MISO low while it
is not selected, so two that are named for one bus, such as spidev0.0 and spidev0.1, both read as 0.

Faults: unplug(level) and plug(); garble() and recover(); lose_power(); deaf, until a reset;
        weak, which spoils one bit in each of a tag's answers in turn
"""

import itertools
import os
import time
from functools import reduce
from operator import xor

from tests.support.chip import Chip
from tests.support.kernel import Device

COMMAND, EVENTS, MORE_EVENTS, ERRORS, FIFO, LEVEL = 0x01, 0x04, 0x05, 0x06, 0x09, 0x0A
CONTROL, FRAMING, COLLISION, MODE, ANTENNA, MODULATION = 0x0C, 0x0D, 0x0E, 0x11, 0x14, 0x15
CRC_HIGH, CRC_LOW, TIMER, PRESCALER, RELOAD_HIGH, RELOAD_LOW = 0x21, 0x22, 0x2A, 0x2B, 0x2C, 0x2D
AFTER_RESET = {COMMAND: 0x20, EVENTS: 0x14, COLLISION: 0xA0, MODE: 0x3F, ANTENNA: 0x80, 0x37: 0xB2}
CALCULATE_CRC, TRANSCEIVE, RESET = 0x03, 0x0C, 0x0F

CRYSTAL_STARTS, TAG_STARTS, TAG_STOPS = 0.03, 0.003, 0.003  # seconds
BIT, TAG_THINKS = 128 / 13.56e6, 0.0001

_WIRED = []


class RC522(Chip, Device):
    def __init__(self, node):
        Chip.__init__(self)
        self.path = f"rc522:{node}"
        self.resets = 0
        self.weak = False
        self._spoilt = itertools.count()
        self.plug()
        Device.__init__(self, node)
        _WIRED.append(self)

    def close(self):
        _WIRED.remove(self)
        super().close()

    def _is_on(self, bus):
        return self._loose is None and self.node.with_suffix("") == bus.with_suffix("")

    def plug(self):
        self._loose, self._garbled = None, False
        self.lose_power()
        self._awake_at = None

    def unplug(self, level=0x00):
        """`level` is what the loose wire reads as."""
        self._loose = level

    def garble(self):
        self._garbled = True

    def recover(self):
        self._garbled = False

    def lose_power(self):
        self._registers = bytearray(AFTER_RESET.get(number, 0) for number in range(64))
        self._fifo, self._coming, self._answering = bytearray(), None, []
        self.field_is_on, self._switched_at = False, time.monotonic()

    def spi(self, sent):
        if self._loose is not None or self.mode != 0 or self.speed > 10_000_000:
            return bytes([self._loose or 0]) * len(sent)
        if any(other is not self and other._is_on(self.node) for other in _WIRED):
            return bytes(len(sent))
        if self._garbled:
            return bytes(byte % 15 + 1 for byte in os.urandom(len(sent)))
        if self._coming and time.monotonic() >= self._coming[0]:
            self._arrive(*self._coming[1:])
        if sent[0] & 0x80:
            return bytes([0, *(self._read(byte >> 1 & 0x3F) for byte in sent[:-1])])
        for value in sent[1:]:
            self._write(sent[0] >> 1, value)
        return bytes(len(sent))

    @property
    def _asleep(self):
        return self._awake_at is None or time.monotonic() < self._awake_at

    def _read(self, register):
        if register == FIFO:
            return self._fifo.pop(0) if self._fifo else 0
        if register == COMMAND and self._asleep:
            return 0x30
        return len(self._fifo) if register == LEVEL else self._registers[register]

    def _write(self, register, value):
        registers = self._registers
        if self._asleep:
            if register == COMMAND and self._awake_at is None:
                self._awake_at = time.monotonic() + CRYSTAL_STARTS
        elif register == FIFO:
            self._fifo.append(value)
        elif register == LEVEL:
            if value & 0x80:
                self._fifo.clear()
        elif register in (EVENTS, MORE_EVENTS):  # the top bit says whether to set or to clear
            marked = value & 0x7F
            registers[register] = registers[register] & ~marked | (marked if value & 0x80 else 0)
        else:
            registers[register] = value
            if register == COMMAND:
                self._obey(value & 0x0F)
            elif register == ANTENNA:
                self._switch_field(value & 3 == 3)
            elif register == FRAMING and value & 0x80 and registers[COMMAND] & 0x0F == TRANSCEIVE:
                self._transmit()

    def _obey(self, command):
        self._coming = None
        if command == RESET:
            self.lose_power()
            self.resets, self.deaf = self.resets + 1, False
        elif command == CALCULATE_CRC:
            start = (0, 0x6363, 0xA671, 0xFFFF)[self._registers[MODE] & 3]
            self._registers[CRC_LOW], self._registers[CRC_HIGH] = crc(self._fifo, start)
            self._registers[MORE_EVENTS] |= 0x04
            self._fifo.clear()

    def _switch_field(self, on):
        if on != self.field_is_on:
            if on and time.monotonic() - self._switched_at >= TAG_STOPS:
                self._selected = None
            self.field_is_on, self._switched_at, self._answering = on, time.monotonic(), []

    def _transmit(self):
        registers, now = self._registers, time.monotonic()
        sent = bits(self._fifo)[: 8 * len(self._fifo) - -registers[FRAMING] % 8]
        self._fifo.clear()
        registers[ERRORS] = 0
        powered = self.field_is_on and now - self._switched_at >= TAG_STARTS
        answers = self._tags_answer(sent) if powered and registers[MODULATION] & 0x40 else []
        sent_at = now + len(sent) * BIT * 9 / 8
        ticks = registers[RELOAD_HIGH] << 8 | registers[RELOAD_LOW]
        timer = (ticks + 1) * (2 * ((registers[TIMER] & 15) << 8 | registers[PRESCALER]) + 1)
        timer = timer / 13.56e6 if registers[TIMER] & 0x80 else float("inf")
        if answers and timer > TAG_THINKS:
            self._coming = sent_at + TAG_THINKS + len(answers[0]) * BIT * 9 / 8, answers
        else:
            self._coming = sent_at + timer, []

    def _arrive(self, answers):
        registers, self._coming = self._registers, None
        registers[EVENTS] |= 0x60 if answers else 0x41
        if not answers:
            return
        columns = list(zip(*answers, strict=True))
        heard = [max(column) for column in columns]
        if self.weak and len(heard) > 16 and (turn := next(self._spoilt)) % 3:
            heard[turn % len(heard)] ^= 1
        skipped = registers[FRAMING] >> 4 & 7
        clashes = [at for at, column in enumerate(columns, skipped + 1) if len(set(column)) > 1]
        registers[COLLISION] = 0x80 | (clashes[0] % 32 if clashes else 0x20)
        registers[ERRORS] = 0x08 if clashes else 0
        heard = [1] * skipped + heard  # what lies below the first bit is not defined
        registers[CONTROL] = len(heard) % 8
        self._fifo += bytes(
            sum(bit << place for place, bit in enumerate(heard[at : at + 8]))
            for at in range(0, len(heard), 8)
        )

    def _tags_answer(self, sent):
        """`_answering` has, for each tag that is awake, the frames of its UID that are left."""
        if sent in (bits(b"\x26")[:7], bits(b"\x52")[:7]):
            tag, stacked = self._poll(), list(self._tags)
            uids = [] if not tag else stacked if len(stacked) > 1 else [tag]
            self._answering = [parts(uid) for uid in uids]
            return [bits(bytes([(len(uid) // 3 - 1) << 6 | 4, 0])) for uid in uids]
        answers, before, self._answering = [], self._answering, []
        for (level, part), *rest in before:
            select = bytes([level, 0x70]) + part
            count = bytes([level, len(sent) // 8 << 4 | len(sent) % 8])
            if sent == bits(select + crc(select)):
                kind = b"\x04" if rest else b"\x00"
                answers.append(bits(kind + crc(kind)))
                self._answering += [rest] if rest else []
            elif 16 <= len(sent) < 56 and sent == bits(count + part)[: len(sent)]:
                answers.append(bits(part)[len(sent) - 16 :])
                self._answering.append([(level, part), *rest])
        return answers


def parts(uid):
    """The command and the five bytes of each cascade level."""
    found = [b"\x88" + uid[at : at + 3] for at in range(0, len(uid) - 4, 3)] + [uid[-4:]]
    return [(0x93 + 2 * n, part + bytes([reduce(xor, part)])) for n, part in enumerate(found)]


def bits(data):
    return [byte >> place & 1 for byte in data for place in range(8)]


def crc(data, value=0x6363):
    for bit in bits(data):
        value = value >> 1 ^ 0x8408 * ((value ^ bit) & 1)
    return value.to_bytes(2, "little")
