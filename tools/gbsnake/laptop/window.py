"""The window of `gbsnake play`: the screen, the eight LEDs and the keys."""

import os
from collections.abc import Sequence

import pygame

from gbsnake.errors import Failure
from gbsnake.laptop.controls import start_pads
from host_shim import Screen
from host_shim.screen import HEIGHT, WIDTH

# Not Z for A: on an AZERTY keyboard that key steers.
KEY_HELP = (
    "Move: arrows or WASD      A: Space or Enter      B: Backspace or X",
    "MENU: M      HOME: H      Close: Esc",
)
SIDE, TOP, FOOT = 36, 12, 52  # around the screen, in the window's own pixels
CASE, LED_OFF, HELP, ALERT = "#1c1c20", "#34343a", "#b8b8c0", "#ffb454"


class Window:
    def __init__(self, title: str, scale: int) -> None:
        try:
            pygame.display.init()
            # With no display, SDL quietly falls back on a driver that shows nothing.
            is_blind = pygame.display.get_driver() in ("offscreen", "dummy")
            if is_blind and not os.environ.get("SDL_VIDEODRIVER"):
                raise pygame.error
            size = (WIDTH * scale + 2 * SIDE, HEIGHT * scale + TOP + FOOT)
            pygame.display.set_mode(size, pygame.RESIZABLE)
        except pygame.error:
            raise Failure(
                "There is no display to open a window on. "
                "`gbsnake run --png screen.png` needs none."
            ) from None
        pygame.display.set_caption(title)
        start_pads()
        pygame.font.init()
        self._font = pygame.font.Font(None, 21)

    def draw(self, screen: Screen, lights: Sequence[int], alert: str) -> None:
        window = pygame.display.get_surface()
        assert window is not None
        window.fill(CASE)
        width, height = window.get_size()
        # A whole number of the window's pixels for each of the console's keeps them crisp.
        scale = max(1, min((width - 2 * SIDE) // WIDTH, (height - TOP - FOOT) // HEIGHT))
        picture = pygame.image.frombytes(screen.image().tobytes(), (WIDTH, HEIGHT), "RGB")
        picture = pygame.transform.scale_by(picture, scale)
        area = picture.get_rect(center=(width // 2, (height + TOP - FOOT) // 2))
        window.blit(picture, area)
        for index, color in enumerate(lights):
            x = area.right + SIDE // 2 if index % 2 else area.left - SIDE // 2
            y = area.top + area.height * (index // 2 * 2 + 1) // 8
            pygame.draw.aacircle(window, _rgb(color) if color else LED_OFF, (x, y), 9)
        for row, line in enumerate((alert, KEY_HELP[1]) if alert else KEY_HELP):
            text = self._font.render(line, True, ALERT if line == alert else HELP)
            if text.get_width() > width:
                text = pygame.transform.smoothscale_by(text, width / text.get_width())
            window.blit(text, text.get_rect(midtop=(width // 2, area.bottom + 9 + 19 * row)))
        pygame.display.flip()

    def close(self) -> None:
        pygame.quit()


def _rgb(color: int) -> tuple[int, int, int]:
    return (color >> 11) * 255 // 31, (color >> 5 & 63) * 255 // 63, (color & 31) * 255 // 31
