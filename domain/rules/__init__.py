"""The rules, from `decide` down."""
