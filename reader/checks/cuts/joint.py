"""A link word in its sentence, with what is known about the words round it."""

from dataclasses import dataclass

from reader.language.splitting import Kind, Link


@dataclass(frozen=True)
class Joint:
    link: Link
    start: int  # The link's words, with its comma.
    stop: int
    verb: int | None = None  # The verb that follows or, before a phrase, the verb that it hangs from.
    noun: int | None = None  # What the words after the link are about, if they do not name it.
    close: int | None = None  # The comma that ends an opening clause, or an aside in mid-sentence.
    is_sure: bool = True  # False if another noun of the same gender and number would fit as well.
    goes_last: bool = False  # Whether an aside in mid-sentence becomes the second sentence, not the first.

    @property
    def kind(self) -> Kind:
        return self.link.kind

    @property
    def cut(self) -> int:
        """Where the second sentence starts."""
        return self.start if self.close is None or self.goes_last else self.close

    def has(self, slot: str) -> bool:
        return f"{{{slot}}}" in self.link.opener
