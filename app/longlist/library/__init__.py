"""The use cases, a module each. Synchronous, and free of Qt."""
