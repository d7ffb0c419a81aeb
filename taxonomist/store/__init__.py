"""The project file: SQLite tables, transactions, undo and search."""
