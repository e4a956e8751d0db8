"""Save a document at one level or several, with a teacher's corrections and a glossary.

handout = make_handout(simplifier, title, open_document(path), ["plain"], {("plain", sentence): corrected})
write_handout(handout, "docx", file)
"""

from reader.handouts.formats import MEDIA_TYPES, write_handout
from reader.handouts.handout import ORIGINAL, Corrections, Handout, levels_in_force, make_handout

__all__ = ["MEDIA_TYPES", "ORIGINAL", "Corrections", "Handout", "levels_in_force", "make_handout", "write_handout"]
