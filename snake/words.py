"""Every word on the screen, in English and in French, with the number of letters that fit there.

Only the words of LANGUAGE reach the console. The screen has no accents. Where a text ends in a
space, the game writes a number or another word after it.
"""

from snake.checks import fit

LANGUAGE = "English"  # or "French"


def say(english: str, french: str, most: int) -> str:
    """Return the text in the chosen language, after checking that both have room."""
    assert LANGUAGE == "English" or LANGUAGE == "French", 'LANGUAGE is "English" or "French"'
    fit(english, most)
    fit(french, most)
    return french if LANGUAGE == "French" else english


# The console's font has signs for two buttons, and arrows.
A = "\x15"
B = "\x16"
UP = "\x18"
DOWN = "\x19"

# The title.
CLASSIC = say("CLASSIC", "NORMAL", 8)
WRAP = say("WRAP", "SANS MUR", 8)
MAZE = say("MAZE", "DEDALE", 6)
SPEED = say("SPEED ", "ALLURE ", 7)
RAMP = say("SPEED UP", "ACCELERE", 8)
SMALL = say("SMALL", "PETIT", 8)
LARGE = say("LARGE", "GROS", 8)
BEST = say("BEST ", "RECORD ", 9)
SHORT_NEW_BEST = say("NEW BEST ", "RECORD ", 9)
NOT_SAVED = say("NOT SAVED", "NON SAUVE", 9)
PLAY = say(A + " PLAY ", A + " JOUER ", 14)
MENU_FOR = say("PRESS MENU FOR ", "MENU POUR ", 15)
OPPONENTS = (say("SOLO", "SOLO", 4), say("DUEL", "DUEL", 4), say("2P", "2J", 4))

# In a round.
AUTOPILOT = say("AUTO", "AUTO", 6)
YOU_WIN = say("YOU WIN", "GAGNE !", 7)
READY = say("READY", "PRET ?", 18)
PAUSED = say("PAUSED   " + B + " QUIT", "PAUSE  " + B + " QUITTER", 18)
STEER = say("PRESS ANY ARROW", "PRESSE UNE FLECHE", 18)
# The game writes a number in place of the # signs.
YOU_NEED = say("SCORE ## BEFORE", "TON BUT: ## POINTS", 18)
RIVAL_NEEDS = say("BLUE EATS # APPLES", "SON BUT: # POMMES", 18)
SECOND_BUTTONS = say(A + " LEFT  " + B + " RIGHT", A + " GAUCHE " + B + " DROITE", 18)
# Each arrow points at a head.
THIS_IS_YOU = say(UP + " YOU", UP + " TOI", 13)
THIS_IS_FIRST = say(UP + " PLAYER 1", UP + " JOUEUR 1", 13)
THIS_IS_SECOND = say("   PLAYER 2 " + DOWN, "   JOUEUR 2 " + DOWN, 13)

# After a round.
GAME_OVER = say("GAME OVER", "PERDU !", 18)
ONE_STAR = say("GOOD!", "BIEN !", 18)
TWO_STARS = say("GREAT!", "BRAVO !", 18)
THREE_STARS = say("SUPERB!", "SUPER !", 18)
DUEL_WON = say("DUEL WON!", "GAGNE !", 18)
RIVAL_WINS = say("RIVAL WINS", "LE RIVAL GAGNE", 18)
FIRST_WINS = say("PLAYER 1 WINS", "J1 GAGNE", 18)
SECOND_WINS = say("PLAYER 2 WINS", "J2 GAGNE", 18)
THE_MATCH = say("THE MATCH!", "LE MATCH !", 18)  # follows one of those two
MATCH_GOAL = say("FIRST TO #", "PREMIER A #", 18)
DRAW = say("DRAW", "EGALITE", 18)
SCORE = say("SCORE ", "SCORE ", 9)
NEXT_STAR = say("NEXT STAR AT ", "OBJECTIF ", 14)
TO_WIN = say("YOU NEEDED ", "IL FALLAIT ", 14)
NEW_BEST = say("NEW BEST ", "NOUVEAU RECORD ", 15)
AGAIN_OR_QUIT = say(A + " AGAIN  " + B + " QUIT", A + " ENCORE " + B + " QUITTER", 18)
