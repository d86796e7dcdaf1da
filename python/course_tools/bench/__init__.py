"""The parts of `./course bench`. Each module prints its own tables."""
