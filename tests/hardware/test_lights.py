import sys
import time
from typing import get_args

import fake_rpi
import pytest
from gpiozero import LED, Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from check_station.hardware.signals import DARK, RHYTHMS, Signal, colour_at

LEDS = {"left": (17, 27, 22), "right": (5, 6, 13)}


def eventually(look, wanted):
    deadline = time.monotonic() + 5
    while (seen := look()) != wanted and time.monotonic() < deadline:
        time.sleep(0.005)
    assert seen == wanted


@pytest.fixture
def board(monkeypatch):
    with MockFactory(pin_class=MockPWMPin) as factory:
        monkeypatch.setattr(Device, "pin_factory", factory)
        yield factory
        factory.reset()


def levels(board, side):
    pins = [board.pin(number) for number in LEDS[side]]
    return lambda: tuple(pin.state for pin in pins)


def test_every_signal_has_its_own_rhythm_even_without_colour():
    assert set(RHYTHMS) == set(get_args(Signal))
    rhythms = {
        tuple((max(beat.colour), beat.seconds, beat.fade) for beat in beats)
        for beats in RHYTHMS.values()
    }
    assert len(rhythms) == len(RHYTHMS)


def test_every_signal_but_off_shows_at_once():
    assert [signal for signal in RHYTHMS if colour_at(signal, 0)[0] == DARK] == ["off"]


def test_a_fade_glides_from_the_beat_before_and_the_rhythm_loops():
    assert colour_at("lost", 0.25) == colour_at("lost", 2.25) == ((1, 0, 0), 0.25)
    assert colour_at("lost", 1.25) == ((0.5, 0, 0), 0)


def test_each_side_shows_its_own_signal(board, start):
    left, right = levels(board, "left"), levels(board, "right")
    rig = start(LEDS).rig
    rig.show("left", "won")
    rig.show("right", "locked")
    eventually(lambda: (left(), right()), ((0, 1, 0), (0, 0, 1)))
    eventually(left, (0, 0, 0))
    assert rig.lights_fault is None


def test_a_common_anode_led_is_driven_low(board, start):
    left = levels(board, "left")
    start(LEDS, active_high=False).rig.show("left", "locked")
    eventually(left, (1, 1, 0))


def test_repeating_a_signal_does_not_restart_its_rhythm(board, start):
    left = levels(board, "left")
    rig = start(LEDS).rig
    rig.show("left", "choice")
    eventually(left, (1, 0.55, 0))
    eventually(lambda: rig.show("left", "choice") or left(), (0, 0, 0))


def test_closing_puts_the_lights_out(board, start):
    left = levels(board, "left")
    rig = start({"left": LEDS["left"]}).rig
    rig.show("right", "won")
    rig.show("left", "locked")
    eventually(left, (0, 0, 1))
    rig.close()
    assert left() == (0, 0, 0)


def test_a_pin_in_use_is_a_fault_that_leaves_the_other_pins_free(board, start):
    with LED(13):
        rig = start(LEDS).rig
        rig.show("left", "won")
    assert "GPIO13" in rig.lights_fault
    assert start(LEDS).rig.lights_fault is None


def test_a_chip_number_without_lgpio_is_a_fault(monkeypatch, start):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert "lgpio" in start(LEDS, chip=4).rig.lights_fault


def test_the_lights_work_through_rpi_gpio(monkeypatch, start):
    fake_rpi.toggle_print(False)
    gpio, duty = fake_rpi.RPi.GPIO, {}

    class PWM(gpio.PWM):
        def __init__(self, channel, frequency):
            self.channel = channel

        def ChangeDutyCycle(self, percent):
            duty[self.channel] = percent

        start = ChangeDutyCycle

    monkeypatch.setattr(gpio, "PWM", PWM)
    monkeypatch.setattr(gpio, "output", gpio.set_input)
    monkeypatch.setitem(sys.modules, "RPi", fake_rpi.RPi)
    monkeypatch.setitem(sys.modules, "RPi.GPIO", gpio)
    from gpiozero.pins.rpigpio import RPiGPIOFactory

    monkeypatch.setattr(RPiGPIOFactory, "_get_revision", lambda self: 0xC03111)  # a Pi 4
    with RPiGPIOFactory() as factory:
        monkeypatch.setattr(Device, "pin_factory", factory)
        rig = start(LEDS).rig
        rig.show("right", "locked")
        eventually(lambda: [duty[pin] for pin in LEDS["right"]], [0, 0, 100])
        rig.close()
    assert set(duty.values()) == {0}
