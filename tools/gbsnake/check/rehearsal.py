"""Plays the trial's presses on the simulator, where there is no firmware to try a program on."""

import time

from gbsnake.payload.selection import as_simulated
from gbsnake.project.target import Target
from gbsnake.trial.trial import FRAMES, SEED, random_presses
from host_shim.errors import NOT_HERE, ProgramError
from host_shim.simulator.runner import Simulator

MOST_SECONDS = 3  # of this computer's processor
BEYOND_THE_SIMULATOR = (NOT_HERE, "is compiled")


def error_on_simulator(target: Target) -> str:
    """Empty if none came, or if the program needs what the simulator cannot do."""
    simulator, presses = Simulator(as_simulated(target), {}, len, seed=SEED), random_presses()
    deadline = time.thread_time() + MOST_SECONDS
    try:
        while simulator.running and simulator.frames < FRAMES and time.thread_time() < deadline:
            simulator.down = next(presses)
            simulator.run_frame()
    except ProgramError as error:
        if not any(words in str(error) for words in BEYOND_THE_SIMULATOR):
            return str(error)
    finally:
        simulator.power_off()
    return ""
