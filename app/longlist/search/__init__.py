"""Full-text search. The only code that imports Whoosh."""

import warnings

# Whoosh 2.7.4 predates these warnings, which Python prints whenever it compiles Whoosh's source.
for _category in (SyntaxWarning, DeprecationWarning):
    warnings.filterwarnings("ignore", category=_category, module=r".*[\\/]whoosh[\\/]")
