"""What has happened, in the past tense. Events carry outcomes, so replaying them needs no rules.

An event's name in the record is its class's name in snake case, and its fields are the record's `data`.
"""
