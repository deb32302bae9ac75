# Built by gbsnake
from array import array
import storage
FILE = 'snake.sav'
SECTOR = 512
VERSION = 2
MAGIC = b'SN'
LAST_PLAYED = 62
CHECKSUM = 63
WORDS = (0, 64, 100)
def checksum(words):
	return (sum(words) - words[LAST_PLAYED] - words[CHECKSUM]) % 65521 + 1
def padded(copy):
	return array('H', copy + bytes(SECTOR - len(copy)))
def renewed(words):
	words[1] = VERSION
	words[CHECKSUM] = checksum(words)
	return bytes(words)
def mend():
	open(FILE, 'ab').close()
	with open(FILE, 'r+b') as file:
		sectors = (file.read(SECTOR), file.read(SECTOR))
		good = renewed(padded(MAGIC))
		source = 1
		for index in (1, 0):
			sector = sectors[index]
			version = sector[2] if sector[:2] == MAGIC and len(sector) > 2 else 0
			if VERSION < version < 255:
				return
			if 0 < version <= VERSION:
				words = padded(sector[:2 * WORDS[version]])
				if words[CHECKSUM] == checksum(words):
					good = renewed(words)
					source = index
		for index in (1 - source, source):
			if sectors[index] != good:
				file.seek(index * SECTOR)
				file.write(good)
				file.flush()
try:
	storage.remount('/', False, disable_concurrent_write_protection=True)
except TypeError:
	pass
try:
	mend()
except OSError as error:
	print(FILE, error)
