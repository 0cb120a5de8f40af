"""A journal of questions and answers, as columns of the table that it is about."""

from dataclasses import replace

import numpy as np
import pandas as pd

from coach.errors import CoachError
from coach.sources.formats.columns import Column
from coach.sources.formats.records import check_cells
from coach.sources.formats.table import Table, fits
from coach.sources.tables.layouts import Export, Journal


def with_journal(export: Export, entries: Table, journal: Journal) -> Export:
    """Each question is context, under the layout's name for it or else its own."""
    table, layout = export.table, export.layout
    own = table.find(*journal.key)
    key, question, answer = (entries.find(*names) for names in (journal.key, journal.question, journal.answer))
    if not (own and key and question and answer):
        raise CoachError(f"{entries.name} is not laid out like the journal of {layout.title}. Leave it out.")
    answers = pd.DataFrame({"key": key.texts(), "question": question.texts(), "answer": answer.texts()}).dropna()
    check_cells(entries.name, len(table), answers["question"].nunique())
    columns, context = dict(table.columns), dict(layout.context)
    known = [pattern for patterns in context.values() for pattern in patterns]
    for name, rows in answers.groupby("question"):
        cells = pd.Series(np.asarray(own.texts())).map(rows.groupby("key")["answer"].last())
        columns.setdefault(str(name), Column.from_series(str(name), cells))
        if name not in table.columns and not any(fits(str(name), pattern) for pattern in known):
            context[str(name)] = (str(name),)
    return export._replace(table=replace(table, columns=columns), layout=layout.model_copy(update={"context": context}))
