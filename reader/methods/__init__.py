"""The ways to rewrite. Each module has `proposer(rewriter)`, and is named in `options.METHODS`."""
