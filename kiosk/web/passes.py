"""The night's code, and the pass that a phone gets for it. Both processes check a pass in the same way."""

import hashlib
import re
import secrets
from collections.abc import Container

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that is taken for another when it is typed in
CODE_LENGTH = 10  # 49 bits
_PASS = re.compile(r"([0-9a-f]{32})\.([0-9A-Z]+)")


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def issue(typed: str, code: str, old_pass: str) -> str | None:
    """A pass, if what was scanned or typed is the code. A phone that had a pass stays the same phone."""
    if not _same(re.sub(r"[\s-]", "", typed).upper(), code):
        return None
    known = _PASS.fullmatch(old_pass)
    return f"{known[1] if known else secrets.token_hex(16)}.{code}"


def phone_of(shown: str, code: str, seated: Container[str]) -> str | None:
    """The id of the phone whose pass this is, or None unless it was given for this code or holds a seat.

    An id is a digest, so a list of them lets nobody in.
    """
    if not (parts := _PASS.fullmatch(shown)):
        return None
    phone = hashlib.sha256(parts[1].encode()).hexdigest()[:32]
    return phone if phone in seated or _same(parts[2], code) else None


def _same(given: str, code: str) -> bool:
    return given.isascii() and secrets.compare_digest(given, code)
