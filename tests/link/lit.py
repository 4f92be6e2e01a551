"""`check-station` on gpiozero's mock pins, printing each signal that the lights are given."""

import os

from check_station.cli import main
from check_station.hardware.lights import Lights

os.environ.update(GPIOZERO_PIN_FACTORY="mock", GPIOZERO_MOCK_PIN_CLASS="mockpwmpin")
show, close = Lights.show, Lights.close


def show_aloud(lights, side, signal):
    show(lights, side, signal)
    os.write(1, f"light {side} {signal}\n".encode())


def close_aloud(lights):
    pins = [led.pin for each in lights._leds.values() for led in each._leds]
    close(lights)
    print(f"pins {[float(pin.states[-1].state) for pin in pins]}", flush=True)


Lights.show, Lights.close = show_aloud, close_aloud
main()
