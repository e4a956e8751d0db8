"""Whether the words round a phrase are those that its lexicon entry asks for."""

from fnmatch import fnmatchcase

from reader.language.parser import Token

CUE_TOKENS = 6


def meets_cues(tokens: list[Token], first: int, last: int, cues: str) -> bool:
    """An entry may need one of some words near it, and may bar others with "!".

    "<" means just before it, ">" just after, and "^" first in its sentence. A cue in capitals is a tag.
    """
    places = {"<": tokens[max(first - 1, 0) : first], ">": tokens[last + 1 : last + 2]}
    near = tokens[max(first - CUE_TOKENS, 0) : first] + tokens[last + 1 : last + 1 + CUE_TOKENS]

    def is_there(cue: str) -> bool:
        word = cue.lstrip("<>")
        if cue == "^":
            return first == 0
        return any(token.tag == word or fnmatchcase(token.lower, word) for token in places.get(cue[0], near))

    needed = [cue for cue in cues.split() if cue[0] != "!"]
    barred = [cue[1:] for cue in cues.split() if cue[0] == "!"]
    return (not needed or any(map(is_there, needed))) and not any(map(is_there, barred))
