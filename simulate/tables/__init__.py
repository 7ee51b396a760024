"""The rows that a designer edits in a spreadsheet."""
