from gamebuino_meta import begin, waitForUpdate
from gamebuino_meta import buttons, color, display

begin()  # réveille la console

CASE = 4  # largeur d'une case, en pixels
COLONNES = 80 // CASE
LIGNES = 64 // CASE
ATTENTE = 5  # nombre d'images entre deux pas

SOL = color.DARKBLUE
SERPENT = color.LIGHTGREEN
MUR = color.BROWN

START, READY, PLAY = 0, 1, 2

# L'anneau : les cases du serpent, de la queue à la tête.
PLACES = COLONNES * LIGNES
anneau_x = bytearray(PLACES)
anneau_y = bytearray(PLACES)

# Le plateau : la couleur de chaque case, ligne après ligne.
plateau = [SOL] * (COLONNES * LIGNES)


def peindre(x, y, couleur):
    plateau[y * COLONNES + x] = couleur
    display.setColor(couleur)
    display.fillRect(x * CASE, y * CASE, CASE, CASE)


def regarder(x, y):
    return plateau[y * COLONNES + x]


def peindre_terrain():
    for y in range(LIGNES):
        for x in range(COLONNES):
            if 0 < x < COLONNES - 1 and 1 < y < LIGNES - 1:
                peindre(x, y, SOL)
            else:
                peindre(x, y, MUR)


image = 0
etat = START

while True:
    waitForUpdate()
    image += 1

    if etat == START:  # prépare une nouvelle partie
        peindre_terrain()
        x, y = COLONNES // 2, LIGNES // 2
        peindre(x, y, SERPENT)
        dx, dy = 0, 0  # la direction actuelle
        futur_dx, futur_dy = 0, 0  # celle du prochain pas
        tete = queue = 0  # deux places de l'anneau
        anneau_x[tete], anneau_y[tete] = x, y
        croissance = 4
        etat = READY

    # On peut tourner, mais pas faire demi-tour.
    if buttons.pressed(buttons.LEFT) and dx == 0:
        futur_dx, futur_dy = -1, 0
    if buttons.pressed(buttons.RIGHT) and dx == 0:
        futur_dx, futur_dy = 1, 0
    if buttons.pressed(buttons.UP) and dy == 0:
        futur_dx, futur_dy = 0, -1
    if buttons.pressed(buttons.DOWN) and dy == 0:
        futur_dx, futur_dy = 0, 1

    if etat == READY and (futur_dx != 0 or futur_dy != 0):
        etat = PLAY

    if etat == PLAY and image % ATTENTE == 0:
        if croissance > 0:  # la queue attend : il grandit
            croissance -= 1
        else:
            peindre(anneau_x[queue], anneau_y[queue], SOL)
            queue = (queue + 1) % PLACES

        dx, dy = futur_dx, futur_dy
        x += dx
        y += dy
        if regarder(x, y) == MUR or regarder(x, y) == SERPENT:
            etat = START
        else:
            tete = (tete + 1) % PLACES
            anneau_x[tete], anneau_y[tete] = x, y
            peindre(x, y, SERPENT)
