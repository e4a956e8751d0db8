"""What `plainread doctor` tries. It uses only its own words, so a report never holds a reader's text."""

from typing import Literal

Finding = tuple[Literal["ok", "note", "problem"], str]
