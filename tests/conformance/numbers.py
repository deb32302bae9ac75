from gamebuino_meta import begin, waitForUpdate, display, buttons, color

begin()
import math
import random

print(1 / 3, 0.1 + 0.2, 1e10, 1234567.0, 100000.0, 1e-5, [0.5, 1 / 7], 2**-1, -2.0)
print(round(2.5), round(0.1234, 2), int(7.9), 7 // 2.0, math.sqrt(2), math.floor(-0.5))
speed = 0.0
for _ in range(1000):
    speed += 0.1
print(speed, int(speed))
for attempt in (lambda: 2**29 * 2, lambda: "a".encode(), lambda: "abc"[::-1], lambda: 3 / 2):
    try:
        print(attempt())
    except Exception as error:
        print(type(error), error)
random.seed(-5)
for _ in range(6):
    print(random.random(), random.uniform(-2, 5), random.randrange(10, 0, -3), random.randrange(16))
    print(random.getrandbits(30), random.randint(-3, 3), random.randrange(1))
while True:
    waitForUpdate()
