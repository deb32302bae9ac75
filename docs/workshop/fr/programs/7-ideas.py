from gamebuino_meta import begin, waitForUpdate
from gamebuino_meta import buttons, color, display
from random import randrange, seed

begin()  # réveille la console

CASE = 4  # largeur d'une case, en pixels
COLONNES = 80 // CASE
LIGNES = 64 // CASE
ATTENTE = 5  # nombre d'images entre deux pas

SOL = color.DARKBLUE
SERPENT = color.LIGHTGREEN
MUR = color.BROWN
POMME = color.RED

START, READY, PLAY, PAUSE = 0, 1, 2, 3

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


def afficher(texte):
    display.setColor(MUR)  # efface l'ancien texte
    display.fillRect(0, 0, 80, 8)
    display.setColor(color.WHITE)
    display.print(4, 2, texte)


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
        pomme_posee = False
        score = 0
        afficher("SCORE " + str(score))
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
        seed(image)  # le hasard vient de l'instant du départ
        etat = PLAY

    if buttons.pressed(buttons.B):
        if etat == PLAY:
            afficher("PAUSE")
            etat = PAUSE
        elif etat == PAUSE:
            afficher("SCORE " + str(score))
            etat = PLAY

    if etat == PLAY and not pomme_posee:  # un essai par image
        pomme_x, pomme_y = randrange(COLONNES), randrange(LIGNES)
        if regarder(pomme_x, pomme_y) == SOL:
            peindre(pomme_x, pomme_y, POMME)
            pomme_posee = True

    if etat == PLAY and image % ATTENTE == 0:
        if croissance > 0:  # la queue attend : il grandit
            croissance -= 1
        else:
            peindre(anneau_x[queue], anneau_y[queue], SOL)
            queue = (queue + 1) % PLACES

        dx, dy = futur_dx, futur_dy
        x += dx
        y += dy
        if regarder(x, y) == POMME:
            pomme_posee = False
            croissance += 1
            score += 1
            afficher("SCORE " + str(score))

        if regarder(x, y) == MUR or regarder(x, y) == SERPENT:
            etat = START
        else:
            tete = (tete + 1) % PLACES
            anneau_x[tete], anneau_y[tete] = x, y
            peindre(x, y, SERPENT)
