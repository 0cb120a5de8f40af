"""Move many rows at the driver's own speed."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import Any

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray
from pydantic_core import to_json
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement
from sqlmodel import SQLModel

# SQLite's cost of starting a statement is shared between this many rows.
ROWS_A_STATEMENT = 50


def table_of(model: Any) -> sa.Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]


def append(connection: sa.Connection, table: sa.Table, rows: Sequence[Sequence[Any]]) -> None:
    """Add rows that hold every column, in the table's order and as the driver takes them: dates and JSON as text."""
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    target = f"{table.name} ({names})"
    cursor: Any = connection.connection.cursor()
    if connection.dialect.name == "sqlite":
        marks, whole = f"({','.join('?' * len(table.columns))})", len(rows) - len(rows) % ROWS_A_STATEMENT
        groups = (list(chain(*rows[at : at + ROWS_A_STATEMENT])) for at in range(0, whole, ROWS_A_STATEMENT))
        cursor.executemany(f"INSERT INTO {target} VALUES {','.join([marks] * ROWS_A_STATEMENT)}", groups)
        cursor.executemany(f"INSERT INTO {target} VALUES {marks}", rows[whole:])
    elif rows:
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def fetch(connection: sa.Connection, query: sa.Select[Any]) -> Sequence[tuple[Any, ...]]:
    """The driver's own tuples, with no column converted: dates are text on SQLite, and JSON is best cast to text."""
    with connection.execute(query) as result:
        return result.cursor.fetchall()


def columns_of(rows: Sequence[Sequence[Any]]) -> NDArray[np.object_]:
    """`zip(*rows)`, without the iterator for each row that would keep the garbage collector busy."""
    return np.fromiter(chain.from_iterable(rows), object, len(rows) * len(rows[0])).reshape(len(rows), -1).T


class _Names(sa.TypeDecorator[Any]):
    impl = sa.types.NullType
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> Any:
        return to_json(sorted(value)).decode() if dialect.name == "sqlite" else sorted(value)


class _Among(FunctionElement[Any]):
    inherit_cache = True


@compiles(_Among)
def _among_sql(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, names = (compiler.process(part, **options) for part in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"{column} IN (SELECT value FROM json_each({names}))"
    return f"{column} = ANY(CAST({names} AS text[]))"


def among(column: sa.ColumnElement[str], names: Collection[str]) -> sa.ColumnElement[Any]:
    """`column.in_(names)` with one parameter for them all, since one for each costs more than the query does."""
    return _Among(column, sa.bindparam(None, list(names), _Names()))
