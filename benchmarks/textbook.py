"""The yardstick: the coach as it is usually written, with a scikit-learn pipeline and pandas for each user.

python -m benchmarks.textbook FILE
"""

import json
import sys
from collections.abc import Iterator
from typing import Any

import pandas as pd
import shap
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import VotingRegressor
from sklearn.linear_model import Ridge
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeRegressor

TIME = ["hour", "weekday"]


def fit(rows: pd.DataFrame, context: list[str]) -> VotingRegressor:
    encoder = ColumnTransformer([("time", OneHotEncoder(), TIME), ("context", StandardScaler(), context)])
    line = Pipeline([("encode", encoder), ("ridge", Ridge())])
    tree = DecisionTreeRegressor(max_depth=4, min_samples_leaf=0.02, random_state=0)
    return VotingRegressor([("line", line), ("tree", tree)]).fit(rows[TIME + context], rows["value"])


def findings(rows: pd.DataFrame, context: list[str]) -> Iterator[tuple[str, Any]]:
    last_week = rows[rows["day"] > rows["day"].max() - pd.Timedelta(days=7)]
    coming = last_week.assign(value=fit(rows, []).predict(last_week[TIME])).groupby("weekday")["value"].sum()
    yield "goal", coming.sum() * 0.95
    yield "outlook", [coming.idxmax(), coming.idxmin()]

    model, inputs = fit(rows, context), rows[TIME + context]
    misses = (rows["value"] - model.predict(inputs)).groupby(rows["day"]).sum()
    yield "anomaly", abs(misses.iloc[-1]) > 2 * misses.std()

    tree = model.named_estimators_["tree"]
    parts = pd.DataFrame(shap.TreeExplainer(tree).shap_values(inputs), rows.index, inputs.columns)
    yield "driver", parts[context].abs().mean().idxmax()
    yield "change", parts.groupby(rows["day"]).sum().diff().iloc[-1].to_dict()
    yield "worst_condition", tree.decision_path(inputs.iloc[[tree.predict(inputs).argmax()]]).indices.tolist()

    yesterday = inputs[rows["day"] == rows["day"].max()]
    for column in context:
        nudged = yesterday.assign(**{column: yesterday[column] + rows[column].std()})
        yield "what_if", (model.predict(nudged) - model.predict(yesterday)).sum()


def advise(table: pd.DataFrame) -> list[str]:
    context = list(table.columns.drop(["user_id", "timestamp", "value"]))
    stamps = pd.to_datetime(table["timestamp"], format="ISO8601")
    table = table.assign(day=stamps.dt.normalize(), hour=stamps.dt.hour, weekday=stamps.dt.day_of_week)
    return [
        json.dumps({"user_id": user, "kind": kind, "facts": facts}, default=str)
        for user, rows in table.groupby("user_id")
        for kind, facts in findings(rows, context)
    ]


if __name__ == "__main__":
    print("\n".join(advise(pd.read_csv(sys.argv[1]))))
