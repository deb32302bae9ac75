"""Faulty programs. The mistake is on the last line, and the French says what to do about it."""

PREAMBLE = "from gamebuino_meta import *\nimport random\nbegin()\n"
IN_TYPING = {
    "if 1 > 0": "il manque les deux-points",
    "x = 1\nif x = 1: pass": "pour comparer, écris ==",
    "while True:\nwaitForUpdate()": "quatre espaces",
    "x = 1\n  y = 2": "trop à droite",
    "if True:\n    x = 1\n  y = 2": "compte ses espaces",
    "display.print('hello)": "guillemet fermant",
    "display.print('j'ai l'air')": "apostrophe termine ce texte",
    "display.clear(": "jamais refermé",
    "display.clear())": "ne ferme rien",
    "x = [1, 2)": "ils vont par paires",
    "display.drawPixel(1 2)": "il manque une virgule",
    "display.print(“a”)": "guillemet droit",
    "x = 1\nx++": "écris x += 1",
    "if True:\n    pass\nelse if False: pass": "écris elif",
    "While True:": "en minuscules",
    "def draw:": "suivi de parenthèses",
    "x = 1\nx + 1 = x": "pour comparer",
    "return": "que dans un def",
    "break": "que dans un while",
    "x = f'{1}'": "les f-strings",
}
IN_PLAY = {
    "x = true": "true est inconnu",
    "time.sleep(1)": "`import time`",
    "n = 0\ndef eat(): n += 1": "écris `global n`",
    "import pygame": "pas de module nommé pygame",
    "from random import dice": "n'a pas de dice",
    "display.fillrect(0, 0, 1, 1)": "n'a pas de fillrect",
    "x = [].append(1)\nx.append(2)": "oublié son return",
    "x = display.width - 1": "écris des parenthèses",
    "display.drawPixel(5 / 2, 1)": "Divise avec //",
    "x = [1, 2][2 / 2]": "Divise avec //",
    "display.print([1])": "Entoure-la de str",
    "display.setColor('red')": "une couleur s'écrit color.RED",
    "x = 'Score ' + 3": "ne se mélangent pas",
    "x = '3' < 4": "ne se mélangent pas",
    "x = [1] + 1": "types différents",
    "display.fillRect(1, 2, 3)": "en attend 4, et en reçoit 3",
    "def f(a): pass\nf()": "il manque une valeur",
    "[].append(1, 2)": "nombre de valeurs",
    "display.drawPixel(x=1, y=2)": "sans leur nom",
    "x = [1]\nx(0)": "n'est pas une fonction",
    "x = 3\nx[0]": "n'est pas une liste",
    "x = (1, 2)\nx[0] = 3": "ne se modifie pas",
    "x, y = 1, 2, 3": "autant de valeurs",
    "x, y = 0": "autant de valeurs",
    "for i in 10: pass": "for i in range(10)",
    "len(3)": "len() mesure",
    "[].pop()": "liste est vide",
    "x = [1, 2]\nx[2]": "longueur moins 1",
    "x = {}\nx['a']": "pas de clé 'a'",
    "x = 0\nx = 1 // x": "division par zéro",
    "int('a')": "seulement de chiffres",
    "[1].remove(2)": "pas dans la liste",
    "random.randint(5, 1)": "aucun nombre à tirer",
    "open('best.txt')": "n'a pas de fichiers",
    "x = 100000\nx = x * x": "trop grand",
    "x = [0] * 100000000": "mémoire",
    "def f(): f()": "écris une boucle",
    "while True: pass": "Écris waitForUpdate()",
}


def program_with(mistake):
    """Returns the whole program, and the line of its mistake."""
    program = PREAMBLE + mistake
    name = mistake.rpartition("\n")[2].removeprefix("def ").partition("(): ")
    return program + (f"\n{name[0]}()\n" if name[1] else "\n"), program.count("\n") + 1
