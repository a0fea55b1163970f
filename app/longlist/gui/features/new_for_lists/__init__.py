"""New for your lists: newly imported papers that resemble a list, to add or dismiss."""
