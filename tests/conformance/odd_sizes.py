from gamebuino_meta import begin, waitForUpdate, display, buttons, color

begin()
for i in range(6):
    display.setColor(0xFFE0 + 5 * i)
    display.drawRect(5 + 13 * i, 6, i - 3, 2 - i)
    display.fillRect(3 + 13 * i, 16, 4, i - 3)
    display.drawRoundRect(3 + 13 * i, 24, 8, 6, i - 1)
    display.fillRoundRect(3 + 13 * i, 35, 8, 6, i - 1)
    display.fillCircle(6 + 13 * i, 48, i - 2)
    display.drawCircle(65536 + 6 + 13 * i, 58, i - 2)
display.drawLine(-3000, -900, 90, 70)
display.fillTriangle(70, 62, 300, 62, 75, 62)
while True:
    waitForUpdate()
