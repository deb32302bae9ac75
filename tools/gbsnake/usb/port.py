"""Finds and opens the console's serial port."""

import errno
import os
import stat
import sys
from contextlib import suppress

import serial
from serial.tools import list_ports

from gbsnake.errors import Failure

USB_IDS = {(0x239A, 0x8015), (0x2341, 0x824D)}  # from firmware 0.0.4, and in 0.0.2
PRODUCT = "Arduino Zero"
BAUD = 115_200  # any rate but 1200, which sends the console into its bootloader
GROUP_MAY_USE = stat.S_IRGRP | stat.S_IWGRP
WAKE_IT = "Plug the console in, start CircuitPython on it, and press A if it asks."


class PortTrouble(Failure):
    """The port is there, but cannot be used."""


class PortGone(PortTrouble):
    """The console is not, or no longer, plugged in."""


def candidates() -> list[str]:
    """List the ports that may be a Gamebuino's. Other boards share its USB ids."""
    return sorted(
        port.device
        for port in list_ports.comports()  # on Windows, each has None as its product
        if (port.vid, port.pid) in USB_IDS and port.product in (None, PRODUCT)
    )


def serial_number(device: str | None) -> str | None:
    """Return the serial number of the console on `device`, or of the only one. Open no port."""
    devices = [os.path.realpath(name) for name in ([device] if device else candidates())]
    for port in list_ports.comports():
        if devices == [os.path.realpath(port.device)] and port.serial_number:
            return port.serial_number.upper()
    return None


def too_many(ports: list[str]) -> Failure:
    return Failure(f"More than one console: {', '.join(ports)}. Choose one with --port.")


class Port:
    """An open serial port. Whatever goes wrong with it raises a PortTrouble."""

    def __init__(self, device: str) -> None:
        self.device = device
        try:
            self._serial = serial.Serial(
                device, BAUD, timeout=0.05, write_timeout=1, exclusive=True
            )
        except (OSError, ValueError) as error:
            raise _why_not(device, error) from None

    def read(self) -> bytes:
        """Return the bytes that have arrived, waiting a moment if there are none yet."""
        try:
            return self._serial.read(max(1, self._serial.in_waiting))
        except OSError:
            raise self._gone() from None

    def write(self, data: bytes) -> None:
        try:
            self._serial.write(data)
        except serial.SerialTimeoutException:
            self._serial.reset_output_buffer()  # or closing would wait for it to drain
            raise self.silent() from None
        except OSError:
            raise self._gone() from None

    def close(self) -> None:
        with suppress(OSError):
            self._serial.close()

    def silent(self) -> PortTrouble:
        return PortTrouble(
            f"The console on {self.device} does not answer. Close its HOME menu if that is open; "
            "otherwise switch it off and on, start CircuitPython and press A. A program can cause "
            "this by swallowing Ctrl-C: write `except Exception:` in place of `except:`."
        )

    def _gone(self) -> PortGone:
        return PortGone(f"{self.device} was unplugged, or another program took it. {WAKE_IT}")


def _why_not(device: str, error: Exception) -> PortTrouble:
    number = getattr(error, "errno", None)
    # Windows reports a port that is in use as "access denied", and only in the text.
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return PortTrouble(f"{device} is busy. Close the monitor or editor that has it open.")
    if number in (errno.EACCES, errno.EPERM):
        group = _group_of(device)
        advice = f"Run `sudo usermod -aG {group} $USER`, then log out and in."
        # Nobody should join root for a game, and a group that may not use the port is no help.
        if group == "root" or os.stat(device).st_mode & GROUP_MAY_USE != GROUP_MAY_USE:
            advice = f"Run `sudo chown $USER {device}`, which lasts until it is unplugged."
        return PortTrouble(
            f"No permission to open {device}, which belongs to the group {group}. {advice}"
        )
    if number in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in str(error):
        return PortGone(f"There is no port {device}. {WAKE_IT}")
    return PortTrouble(f"{device} does not open as a serial port ({error}). Check --port.")


def _group_of(device: str) -> str:
    number = os.stat(device).st_gid
    if sys.platform != "win32":
        import grp

        with suppress(KeyError):
            return grp.getgrgid(number).gr_name
    return str(number)
