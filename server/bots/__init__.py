"""Seeded bots that play a side, through the same declarations as anybody else."""
