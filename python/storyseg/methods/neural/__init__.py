"""The networks that run in torch. Only this file and `settings` may be imported without it."""

from pathlib import Path


def is_checkpoint(path: Path) -> bool:
    """Whether the trainer wrote it. torch saves an uncompressed zip, with the keys at its start."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(1024)
    return head.startswith(b"PK") and all(key in head for key in (b"fingerprint", b"best_epoch"))
