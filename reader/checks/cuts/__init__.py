"""Where a sentence may be cut, in any language, by its `splitting.toml`."""
