"""The window of `gbsnake play`: the screen, the eight LEDs, the keys, and heap and time."""

import os
from collections.abc import Sequence

import pygame

from gbsnake.errors import Failure
from gbsnake.keys import LEGEND
from gbsnake.laptop.controls import start_pads
from gbsnake.trial.trial import Meter
from host_shim import Screen
from host_shim.screen import HEIGHT, WIDTH, rgb
from host_shim.specs import HEAP_BYTES

HINTS = [f"{what}: {keys}" for what, keys in (LEGEND | {"Close": "Esc"}).items()]
KEY_HELP = ("      ".join(HINTS[:3]), "      ".join(HINTS[3:]))
SIDE, TOP, GAUGES, FOOT = 36, 12, 30, 52  # around the screen, in the window's own pixels
CASE, LED_OFF, HELP, ALERT = "#1c1c20", "#34343a", "#b8b8c0", "#ffb454"
WITHIN_LIMIT, NEAR_LIMIT, GAUGE_TEXT = "#2f6f4f", "#a8442c", "#e8e8f0"
NEAR = 0.97  # a gauge that is fuller than this turns red
RECENT_FRAMES = 25


class Window:
    def __init__(self, title: str, scale: int, has_gauges: bool) -> None:
        self._top = TOP + GAUGES if has_gauges else TOP
        try:
            pygame.display.init()
            # With no display, SDL quietly falls back on a driver that shows nothing.
            is_blind = pygame.display.get_driver() in ("offscreen", "dummy")
            if is_blind and not os.environ.get("SDL_VIDEODRIVER"):
                raise pygame.error
            size = (WIDTH * scale + 2 * SIDE, HEIGHT * scale + self._top + FOOT)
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

    def draw(self, screen: Screen, lights: Sequence[int], alert: str, meter: Meter | None) -> None:
        window = pygame.display.get_surface()
        assert window is not None
        window.fill(CASE)
        width, height = window.get_size()
        # A whole number of the window's pixels for each of the console's keeps them crisp.
        scale = max(1, min((width - 2 * SIDE) // WIDTH, (height - self._top - FOOT) // HEIGHT))
        picture = pygame.image.frombytes(screen.image().tobytes(), (WIDTH, HEIGHT), "RGB")
        picture = pygame.transform.scale_by(picture, scale)
        area = picture.get_rect(center=(width // 2, (height + self._top - FOOT) // 2))
        window.blit(picture, area)
        for index, color in enumerate(lights):
            x = area.right + SIDE // 2 if index % 2 else area.left - SIDE // 2
            y = area.top + area.height * (index // 2 * 2 + 1) // 8
            pygame.draw.aacircle(window, rgb(color) if color else LED_OFF, (x, y), 9)
        for row, line in enumerate((alert, KEY_HELP[1]) if alert else KEY_HELP):
            text = self._text(line, ALERT if line == alert else HELP, width)
            window.blit(text, text.get_rect(midtop=(width // 2, area.bottom + 9 + 19 * row)))
        if meter and meter.frames:
            recent = meter.frames[-RECENT_FRAMES:]
            worst = max(recent, key=lambda frame: frame.milliseconds - frame.allowed)
            heap = f"heap: {meter.free:,} of {HEAP_BYTES:,} bytes free"
            bar = pygame.Rect(area.left, area.top - GAUGES, area.width // 2 - 4, GAUGES - 8)
            self._gauge(window, bar, heap, 1 - meter.free / HEAP_BYTES)
            bar.right = area.right
            label = f"frame: {worst.milliseconds:.1f} of {worst.allowed} ms"
            self._gauge(window, bar, label, worst.milliseconds / max(1, worst.allowed))
        pygame.display.flip()

    def _gauge(self, window: pygame.Surface, bar: pygame.Rect, label: str, share: float) -> None:
        window.fill(LED_OFF, bar)
        used = (bar.topleft, (round(bar.width * min(max(share, 0), 1)), bar.height))
        window.fill(NEAR_LIMIT if share > NEAR else WITHIN_LIMIT, used)
        text = self._text(label, GAUGE_TEXT, bar.width)
        window.blit(text, text.get_rect(center=bar.center))

    def _text(self, line: str, color: str, room: int) -> pygame.Surface:
        text = self._font.render(line, True, color)
        return pygame.transform.smoothscale_by(text, min(1, room / text.get_width()))

    def close(self) -> None:
        pygame.quit()
