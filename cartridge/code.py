# Built by gbsnake
import gc
import os
import sys
from array import array
HIDDEN = 'snake.mpy is hidden.\n\nDelete snake/ and\nsnake.py from the\ndrive.'
DAMAGED = 'snake.mpy is missing\nor damaged.\n\nCopy it again from\ncartridge/.'
def problem():
	files = list(map(str.lower, os.listdir()))
	if 'snake.mpy' not in files:
		return '' if sys.platform == 'host_shim' and 'snake' in files else DAMAGED
	if 'snake' in files or 'snake.py' in files:
		return HIDDEN
	words = array('H', bytes(64))
	total = 1
	with open('snake.mpy', 'rb') as file:
		while file.readinto(words) == 64:
			total = (total * 31 + sum(words)) % 65521
		return '' if words[0] == file.tell() and words[1] == total else DAMAGED
text = problem()
gc.collect()
if not text:
	from snake import main
	main()
from gamebuino_meta import begin, display, waitForUpdate
begin()
print(text)
display.print(text)
while True:
	waitForUpdate()
