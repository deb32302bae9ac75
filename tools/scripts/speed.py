"""`make speed`: how much faster than the console the simulator and the emulator run Snake."""

import platform
import time
from pathlib import Path

from host_shim import Console
from host_shim.firmware.image import has_emulator, image_in_use, why_no_image

ROOT = Path(__file__).parents[2]
SIMULATOR_FRAMES, EMULATOR_FRAMES = 20_000, 1_000
FRAMES_A_SECOND = 25
IDLE_FRAMES = 260


def measure(name: str, frames: int, program: Path, firmware: Path | None) -> None:
    """Print an engine's speed by processor time, which other programs do not disturb."""
    began = time.process_time()
    with Console(program, firmware=firmware) as console:
        console.advance()
        start_seconds = time.process_time() - began
        console.advance(IDLE_FRAMES)  # the autopilot steps in every frame: the most work there is
        began = time.process_time()
        console.advance(frames)
        seconds = time.process_time() - began
    print(
        f"{name}: first frame in {start_seconds:.2f} s, {frames:,} frames of autopilot in "
        f"{seconds:.2f} s, {frames / FRAMES_A_SECOND / seconds:.1f} times real time"
    )


if __name__ == "__main__":
    print(f"Python {platform.python_version()}")
    measure("simulator", SIMULATOR_FRAMES, ROOT, None)
    if (image := image_in_use()) and has_emulator():
        measure("emulator", EMULATOR_FRAMES, ROOT / "cartridge", image)
    else:
        print(f"emulator: not measured. {why_no_image()}")
