"""Tells a tag's fixed UID from the random one of a phone or a bank card."""


def is_random_uid(uid: str) -> bool:
    """Whether this UID is new at each reading: by ISO 14443-3, four bytes that start with 08."""
    return len(uid) == 8 and uid.startswith("08")
