"""What users stored with a release. Each zip was written by the release that it is named after."""

import zipfile
from pathlib import Path


def unpack(name, folder):
    with zipfile.ZipFile(Path(__file__).with_name(f"{name}.zip")) as archive:
        archive.extractall(folder)
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
