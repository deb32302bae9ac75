"""An emulated console whose serial port a test can type into, with or without a program."""

from host_shim.firmware.board import Board


class SerialBoard(Board):
    _unread, _has_power = b"", True

    def write_serial(self, data):
        """Send bytes to the console. It reads them as its time passes."""
        self.machine.usb.typed += data

    def read_serial(self):
        """Return all that the console has sent since the last call, banners included."""
        data, self._unread = self._unread, b""
        return data

    def wait(self, milliseconds):
        end_ms = self.due_ms + milliseconds
        while self._has_power and self.due_ms < end_ms:
            self._step()
            if self.machine.is_starting:  # due_ms stands still then, so this might never end
                self._check_not_stuck()

    def power_off(self):
        self.running = self._has_power = False

    def _receive(self, data):
        self._unread += data
        super()._receive(data)
