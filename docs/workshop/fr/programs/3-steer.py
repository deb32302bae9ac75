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
dx, dy = 1, 0  # la direction actuelle
futur_dx, futur_dy = 1, 0  # celle du prochain pas

while True:
    waitForUpdate()
    image += 1

    # On peut tourner, mais pas faire demi-tour.
    if buttons.pressed(buttons.LEFT) and dx == 0:
        futur_dx, futur_dy = -1, 0
    if buttons.pressed(buttons.RIGHT) and dx == 0:
        futur_dx, futur_dy = 1, 0
    if buttons.pressed(buttons.UP) and dy == 0:
        futur_dx, futur_dy = 0, -1
    if buttons.pressed(buttons.DOWN) and dy == 0:
        futur_dx, futur_dy = 0, 1

    if image % ATTENTE == 0:
        peindre(x, y, SOL)  # efface l'ancienne case
        dx, dy = futur_dx, futur_dy
        x = (x + dx) % COLONNES
        y = (y + dy) % LIGNES
        peindre(x, y, SERPENT)
