"""A sample of users that is the same each time, and has nothing to do with how ids are given out."""

import heapq
import zlib
from collections.abc import Iterable


def sample(user_ids: Iterable[str], size: int) -> list[str]:
    return heapq.nsmallest(size, user_ids, key=lambda user_id: zlib.crc32(user_id.encode()))
