"""Attacks and what they do, in both combat models."""
