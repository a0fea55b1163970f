"""Planning a list: dates, presenters and what is required."""
