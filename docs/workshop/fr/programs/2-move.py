from gamebuino_meta import begin, waitForUpdate
from gamebuino_meta import buttons, color, display

begin()  # réveille la console

CASE = 4  # largeur d'une case, en pixels
COLONNES = 80 // CASE
LIGNES = 64 // CASE
ATTENTE = 5  # nombre d'images entre deux pas

SOL = color.DARKBLUE
SERPENT = color.LIGHTGREEN


def peindre(x, y, couleur):
    display.setColor(couleur)
    display.fillRect(x * CASE, y * CASE, CASE, CASE)


display.clear(SOL)
image = 0
x, y = COLONNES // 2, LIGNES // 2

while True:
    waitForUpdate()
    image += 1

    if image % ATTENTE == 0:
        peindre(x, y, SOL)  # efface l'ancienne case
        x = (x + 1) % COLONNES
        peindre(x, y, SERPENT)
