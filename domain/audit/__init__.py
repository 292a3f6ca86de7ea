"""Checking a record: verification, case files and luck."""
