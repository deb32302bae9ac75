"""From source to the files that go on the drive: docs/design.md has the steps."""
