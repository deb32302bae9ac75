# Built by gbsnake. Edit the source, not this file.
import gc
import os
import sys

def is_whole():
	import array
	import struct
	words = array.array('H', bytes(64))
	count = 0
	with open('snake.mpy', 'rb') as file:
		size = file.seek(0, 2)
		file.seek(0)
		for _ in range(size // 64):
			file.readinto(words)
			count = (count * 31 + sum(words)) % 65521
		return file.read() == struct.pack('<HH', size, count)

def problem():
	files = list(map(str.lower, os.listdir()))
	if 'snake.mpy' not in files:
		if 'snake' in files and sys.platform == 'host_shim':
			return ''
	elif 'snake' in files or 'snake.py' in files:
		return 'is hidden:\n\ndelete snake/ and\nsnake.py from the\ndrive.'
	elif is_whole():
		return ''
	return 'is missing\nor damaged:\n\ncopy it again from\ncartridge/.'
text = problem()
gc.collect()
if not text:
	import snake
	snake.main()
import gamebuino_meta
gamebuino_meta.begin()
print('snake.mpy', text)
gamebuino_meta.display.print('snake.mpy ' + text)
while True:
	gamebuino_meta.waitForUpdate()
