import pytest

from gbsnake.shipment import pack
from gbsnake.target import resolve


@pytest.fixture
def built(write, fresh_build):
    """Builds a program that is given as its files."""

    def build(files):
        paths = {name: write(data, name) for name, data in files.items()}
        return pack(resolve(paths["code.py"].parent), force_build=True).files

    return build
