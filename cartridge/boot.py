# Built by gbsnake
from struct import pack, unpack
import storage
FILE = 'snake.sav'
SECTOR = 512
COPY = 128
HEADER = b'SN\x01\x00'
def sealed(data):
	return data + pack('<H', sum(unpack('<63H', data)) % 65521 + 1)
def is_whole(copy):
	return len(copy) == COPY and copy[:4] == HEADER and (copy == sealed(copy[:-2]))
def is_newer(copy):
	return len(copy) > 2 and copy[:2] == b'SN' and (1 < copy[2] < 255)
def mend():
	open(FILE, 'ab').close()
	with open(FILE, 'r+b') as file:
		sectors = (file.read(SECTOR), file.read(SECTOR))
		good = sealed(HEADER + bytes(COPY - 6))
		source = 1
		for index in (1, 0):
			copy = sectors[index][:COPY]
			if is_newer(copy):
				return
			if is_whole(copy):
				good = copy
				source = index
		good += bytes(SECTOR - COPY)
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
