"""Tests skillsure with the real tools that run and install it."""
