from gamebuino_meta import begin, waitForUpdate, display, buttons, color

begin()
display.print("caf\u00e9\0unseen")
display.println(b"\xc8\xff")
display.println(40, 10, "no newline")
display.print(-12)
display.setFontSize(257)
display.print(0, 52, "a\nwraps to the top")
display.drawImage(60, 30, b"\x03\x02\x01\x00\x00\x01\x01\x81\x90\x1a\xb0")
display.setColor(color.RED)
display.print("\n\n\n\nhome again")
display.drawBitmap(-3, 36, b"\x10\x02\xff\xff\xff\xff")
display.drawBitmap(256 + 9, 36, b"\x03\x02\xff\xff", 2)
while True:
    waitForUpdate()
