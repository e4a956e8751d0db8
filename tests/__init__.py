"""A package of its own, or one named `tests` that textstat installs would hide it from the benchmark."""
