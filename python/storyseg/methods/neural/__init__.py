"""The networks that run in torch. Only this file and `settings` may be imported without it."""

from pathlib import Path


def is_checkpoint(path: Path) -> bool:
    """True if our trainer wrote the file: an uncompressed zip with our keys near its start."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(1024)
    return head.startswith(b"PK") and all(key in head for key in (b"fingerprint", b"best_epoch"))
