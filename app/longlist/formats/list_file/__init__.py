"""The list file: one list whole, with the history that lets two copies of it be merged."""
