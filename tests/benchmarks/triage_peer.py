"""ASReview's default model, ELAS u4, as the `asreview` package builds it."""

import numpy as np


class ElasU4:
    def __init__(self, collection):
        import pandas as pd
        from asreview import ActiveLearningCycle
        from asreview.models.models import get_ai_config

        self._cycle = ActiveLearningCycle.from_meta(get_ai_config("elas_u4")["value"])
        table = pd.DataFrame({"title": collection.titles, "abstract": collection.abstracts})
        self._features = self._cycle.transform(table)

    def rank(self, yes, no, limit):
        self._cycle.fit(self._features[yes + no], np.array([1] * len(yes) + [0] * len(no)))
        order = self._cycle.rank(self._features)
        return order[~np.isin(order, yes + no)][:limit].tolist()
