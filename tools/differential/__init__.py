"""Holds skillsure's predictions against the real loaders."""
