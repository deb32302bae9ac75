"""What the console starts. `make build` turns this and snake/ into the files in cartridge/."""

if __name__ == "__main__":
    try:
        from snake.main import main
    except ImportError:
        from gamebuino_meta import begin, display, waitForUpdate

        ADVICE = "snake.mpy is missing\n\nCopy all the files\nfrom cartridge/."
        begin()
        print(ADVICE)
        display.print(ADVICE)
        while True:
            waitForUpdate()
    main()
else:
    # From this folder, pdb's `import code` finds this file in place of the standard library's.
    import os

    __file__ = os.path.join(os.path.dirname(os.__file__), "code.py")
    with open(__file__, "rb") as library:
        exec(compile(library.read(), __file__, "exec"))
