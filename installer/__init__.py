"""Builds the offline installers. Run it with scripts/build-installer."""
