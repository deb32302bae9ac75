# Built by gbsnake
def count(file, buffer):
	value = 1
	while file.readinto(buffer) == 64:
		value = (value * 31 + sum(buffer)) % 65521
	return value
def find(A, B):
	buffer = __import__('array').array('H', bytes(64))
	try:
		with open('snake.mpy', 'rb') as file:
			if count(file, buffer) != buffer[1] or file.tell() != buffer[0]:
				return A
	except OSError:
		return A
	for name in ('snake', 'snake.py'):
		try:
			__import__('os').stat(name)
			return B
		except OverflowError:
			return B
		except OSError:
			pass
value = find('snake.mpy is missing\nor damaged.\n\nCopy it again from\ncartridge/.', 'snake.mpy is hidden.\n\nDelete snake/ and\nsnake.py from the\ndrive.')
if value:
	from gamebuino_meta import *
	begin()
	print(value)
	display.print(value)
	while True:
		waitForUpdate()
from gc import collect
collect()
from snake import main
collect()
main()
