"""The course of a match: who may declare what and when, moving, phases, the clock and victory."""
