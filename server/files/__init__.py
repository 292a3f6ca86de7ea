"""Files as people really save them: records, score sheets, set-ups and rosters."""
