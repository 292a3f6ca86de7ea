"""A catalogue from a spreadsheet: its columns, its tables, its cells, its entries and its template."""
