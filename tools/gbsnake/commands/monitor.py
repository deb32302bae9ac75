"""`gbsnake monitor`: shows what the console prints. It sends nothing, so a game goes on."""

import codecs
import sys
import time
from contextlib import closing
from pathlib import Path

from gbsnake.payload.source_maps import Maps
from gbsnake.sourcemap.tracebacks import explain
from gbsnake.usb import port as ports
from gbsnake.usb.port import Port, PortGone, PortTrouble

RETRY_SECONDS = 0.3
SETTLE_ATTEMPTS = 10  # a port that has just appeared may be busy, or not yet ours to open
TRACEBACK = "Traceback (most recent call last):"


def monitor(port: str | None) -> None:
    opened = _open(port)
    while True:
        _say(f"Listening on {opened.device}. Ctrl-C stops.")
        with closing(opened):
            _show_until_unplugged(opened)
        _say("The console has gone. Waiting for it: start CircuitPython on it and press A.")
        opened = _wait_for(port)


def _open(device: str | None) -> Port:
    found = [device] if device else ports.candidates()
    if not found:
        raise PortGone(f"No console found. {ports.WAKE_IT}")
    if len(found) > 1:
        raise ports.too_many(found)
    return Port(found[0])


def _wait_for(device: str | None) -> Port:
    attempts = 0
    while True:
        time.sleep(RETRY_SECONDS)
        try:
            return _open(device)
        except PortGone:
            attempts = 0
        except PortTrouble:
            attempts += 1
            if attempts == SETTLE_ATTEMPTS:
                raise


def _show_until_unplugged(port: Port) -> None:
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
    maps = Maps(Path(), None)
    traceback = unfinished = ""
    while True:
        try:
            data = port.read()
        except PortGone:
            print(traceback + unfinished, end="", flush=True)
            return
        *lines, unfinished = (unfinished + decoder.decode(data).replace("\r", "")).split("\n")
        for line in lines:
            if line.endswith(TRACEBACK) or (traceback and line.startswith(" ")):
                traceback += line + "\n"  # held back until its last line shows if it is an error
            elif traceback and line.startswith("ReloadException"):
                print(traceback.partition(TRACEBACK)[0], end="", flush=True)
                _say("The program restarts.")
                traceback = ""
            else:
                print(explain(traceback + line, maps), flush=True)
                traceback = ""
        # A prompt has no line end, so show it once the console is quiet; but not half a traceback.
        if not data and not traceback and not TRACEBACK.startswith(unfinished):
            print(unfinished, end="", flush=True)
            unfinished = ""


def _say(message: str) -> None:
    print(f"[{message}]", file=sys.stderr, flush=True)
