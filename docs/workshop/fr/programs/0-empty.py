from gamebuino_meta import begin, waitForUpdate
from gamebuino_meta import buttons, color, display

begin()  # réveille la console

# Ce que tu écris ici se fait une seule fois.
display.clear(color.DARKBLUE)
display.print(28, 28, "SALUT!")

while True:
    waitForUpdate()  # affiche l'image, attend la suivante
    # Ce que tu écris ici se fait 25 fois par seconde.
