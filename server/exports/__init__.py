"""Taking histories out: as records, spreadsheets, reports and replays."""
