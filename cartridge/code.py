# Built by gbsnake
#save={file="snake.sav",size=1024,button="HOME",menu-bytes=[124, 636]}
try:
	import gc
finally:
	import supervisor as file,random as buffer
	file.set_next_stack_limit(4096)
	while buffer.getrandbits(30):
		buffer.seed(402637199)
		file.set_next_stack_limit(2304)
		file.reload()
	buffer.seed(-307971398)
try:
	file=buffer=__import__('array').array('H',bytes(64))
	file=open('snake.mpy','rb')
	value=1
	while file.readinto(buffer)==64:
		value=(value*31+sum(buffer))%65521
	if value!=buffer[1]or file.tell()!=buffer[0]:
		raise OSError
	file=buffer=None
	gc.collect()
	from snake import main
	value=None
	gc.collect()
	main()
except Exception as buffer:
	main=__import__('sys').modules.clear()
	try:
		exec(open('/code.py').read().split(chr(39)*3)[-2])
	except Exception:
		pass
	raise buffer
r'''from gamebuino_meta import*
text=file is not None and 'snake.mpy is missing\nor damaged.\n\nCopy it again from\ncartridge/.'
for name in('/snake','/snake.py'):
	try:
		__import__('os').stat(name)
	except OSError:
		continue
	except OverflowError:
		pass
	text=text or 'snake.mpy is hidden.\n\nDelete snake/ and\nsnake.py from the\ndrive.'
if ' 10240 ' not in str(buffer):
	gc.collect()
	if text or value is not None or gc.mem_alloc()<10240:
		begin()
	display.clear()
	display.print(text or '%s\n\n%s'%(repr(buffer).split('(')[0],buffer))
	updateDisplay()
if text:
	print(text)
while text:
	waitForUpdate()
'''
