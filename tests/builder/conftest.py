import pytest

from gbsnake.payload.prepare import payload_for
from gbsnake.project.target import resolve


@pytest.fixture
def built(write, fresh_build):
    """Builds a program that is given as its files."""

    def build(files):
        paths = {name: write(data, name) for name, data in files.items()}
        return payload_for(resolve(paths["code.py"].parent), force_build=True).files

    return build
