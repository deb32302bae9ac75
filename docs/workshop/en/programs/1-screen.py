from gamebuino_meta import begin, waitForUpdate
from gamebuino_meta import buttons, color, display

begin()  # wake the console up

display.clear(color.DARKBLUE)
display.setColor(color.WHITE)
display.print(30, 12, "SNAKE")
x = 0

while True:
    waitForUpdate()  # show the screen, wait for the next frame
    display.setColor(color.LIGHTGREEN)
    display.fillRect(x, 32, 4, 4)
    x += 1
