"""Plays the trial's presses on the simulator, where there is no firmware to try a program on."""

import time
from typing import NamedTuple

from gbsnake.payload.selection import as_simulated
from gbsnake.project.target import Target
from gbsnake.trial.trial import FRAMES, SEED, random_presses
from host_shim.errors import NOT_HERE, ProgramError
from host_shim.simulator.runner import Simulator

MOST_SECONDS = 3  # of this computer's processor
SECONDS_OF_PLAY = 0.5  # after the first frame. A game that needs more is too slow for the console
BEYOND_THE_SIMULATOR = (NOT_HERE, "is compiled")
STUCK = "never waits for a frame"


class Rehearsal(NamedTuple):
    error: str = ""  # also empty if the program needs what the simulator cannot do
    fails_unprompted: bool = False  # whether the error came before any button was pressed
    ends_without_a_frame: bool = False


def rehearse(target: Target, is_game: bool) -> Rehearsal:
    simulator, presses = Simulator(as_simulated(target), {}, len, seed=SEED), random_presses()
    deadline, has_pressed = time.thread_time() + MOST_SECONDS, False
    try:
        while simulator.running and simulator.frames < FRAMES and time.thread_time() < deadline:
            simulator.down = next(presses)
            has_pressed = has_pressed or bool(simulator.down)
            simulator.run_frame()
            if simulator.frames:
                deadline = min(deadline, time.thread_time() + SECONDS_OF_PLAY)
    except ProgramError as error:
        if any(words in str(error) for words in BEYOND_THE_SIMULATOR):
            return Rehearsal()
        # A program for the pins needs no frames, and a game may rest in `while True: pass`.
        may_be_meant = STUCK in str(error) and (simulator.frames > 0 or not is_game)
        return Rehearsal(str(error), fails_unprompted=not (has_pressed or may_be_meant))
    finally:
        simulator.power_off()
    return Rehearsal(ends_without_a_frame=simulator.frames == 0)
