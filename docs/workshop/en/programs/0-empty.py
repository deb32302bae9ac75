from gamebuino_meta import begin, waitForUpdate
from gamebuino_meta import buttons, color, display

begin()  # wake the console up

# What you write here happens once.
display.clear(color.DARKBLUE)
display.print(28, 28, "HELLO!")

while True:
    waitForUpdate()  # show the screen, wait for the next frame
    # What you write here happens 25 times a second.
