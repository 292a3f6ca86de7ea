"""What `flattop serve --demo` adds: matches worth seeing, and a bot to play against."""
