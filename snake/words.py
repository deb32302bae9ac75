"""Every word on the screen, in English and in French, with the number of letters that fit there.

Only the words of LANGUAGE reach the console. The screen has no accents.
"""

from snake.checks import fit

LANGUAGE = "English"  # or "French"


def say(english: str, french: str, most: int) -> str:
    """Return the text in the chosen language, after checking that both have room."""
    assert LANGUAGE == "English" or LANGUAGE == "French", 'LANGUAGE is "English" or "French"'
    fit(english, most)
    fit(french, most)
    return french if LANGUAGE == "French" else english


# The console's font has a sign for each of these buttons, and arrows.
A = "\x15"
B = "\x16"
MENU = "\x17"
UP = "\x18"
DOWN = "\x19"

MODE = say("MODE", "MODE", 6)
CLASSIC = say("CLASSIC", "NORMAL", 8)
WRAP = say("WRAP", "SANS MUR", 8)
MAZE = say("MAZE", "DEDALE", 6)
SPEED = say("SPEED", "ALLURE", 6)
RAMP = say("RAMP", "MONTANTE", 8)
SIZE = say("SIZE", "TAILLE", 6)
SMALL = say("38x30", "38x30", 8)
LARGE = say("19x15", "19x15", 8)
BEST = say("BEST", "RECORD", 8)
NEW_BEST = say("NEW BEST", "RECORD !", 8)
NOT_SAVED = say("NOT SAVED", "NON SAUVE", 9)
OPPONENTS = say(MENU + " SOLO DUEL 2P", MENU + " SOLO DUEL 2J", 14)  # five letters to each
PLAY = say(A + " PLAY", A + " JOUER", 12)

AUTOPILOT = say("AUTO", "AUTO", 4)
READY = say("READY", "PRET ?", 18)
PAUSED = say("PAUSED   " + B + " QUIT", "PAUSE    " + B + " QUITTER", 18)
STEER = say("PRESS ANY ARROW", "PRESSE UNE FLECHE", 18)
# The game writes a number in the gap, and in place of the #.
YOU_NEED = say("YOU NEED    POINTS", "IL FAUT     POINTS", 18)
RIVAL_NEEDS = say("THE RIVAL # APPLES", "AU RIVAL, # POMMES", 18)
SECOND_BUTTONS = say(A + " LEFT  " + B + " RIGHT", A + " GAUCHE  " + B + " DROITE", 18)
# Each arrow points at a head.
THIS_IS_YOU = say(UP + " YOU", UP + " TOI", 13)
THIS_IS_FIRST = say(UP + " PLAYER 1", UP + " JOUEUR 1", 13)
THIS_IS_SECOND = say("  PLAYER 2 " + DOWN, "  JOUEUR 2 " + DOWN, 12)

GAME_OVER = say("GAME OVER", "PERDU !", 18)
YOU_WIN = say("YOU WIN", "GAGNE !", 18)
RIVAL_WINS = say("RIVAL WINS", "LE RIVAL GAGNE", 18)
FIRST_WINS = say("PLAYER 1 WINS", "JOUEUR 1 GAGNE", 18)
SECOND_WINS = say("PLAYER 2 WINS", "JOUEUR 2 GAGNE", 18)
THE_MATCH = say("THE MATCH!", "LE MATCH !", 10)  # follows one of those two
MATCH_GOAL = say("FIRST TO #", "PREMIER A #", 14)
DRAW = say("DRAW", "EGALITE", 18)
SCORE = say("SCORE", "SCORE", 8)
NEXT_STAR = say("NEXT", "POUR", 4)  # a star follows it
FIRST_PLAYER = say("P1", "J1", 8)
SECOND_PLAYER = say("P2", "J2", 8)
AGAIN_OR_QUIT = say(A + " AGAIN  " + B + " QUIT", A + " ENCORE " + B + " QUITTER", 18)
