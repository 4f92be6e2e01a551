"""Runs in the guest. Prints, as JSON, what comes of opening each device or of asking pcscd."""

import errno
import fcntl
import json
import os
import sys

EVIOCGRAB = 0x40044590


def attempt(device):
    if device == "pcsc":
        from smartcard.System import readers

        try:
            return str(readers())
        except Exception as error:
            return str(error)
    is_keyboard = device.startswith("/dev/input/")
    try:
        descriptor = os.open(device, os.O_RDONLY if is_keyboard else os.O_RDWR)
    except OSError as error:
        return errno.errorcode[error.errno]
    if is_keyboard:
        fcntl.ioctl(descriptor, EVIOCGRAB, 1)
    return "opens"


print(json.dumps([attempt(device) for device in sys.argv[1:]]))
