"""Tariffs by name. A user is given one in their settings, under `topics.energy.tariff`."""

from typing import Annotated

from fastapi import APIRouter, Path

from coach.service import tariffs as service
from coach.store import tariffs
from coach.store.preferences import TARIFF_NAME
from coach.store.users import NotFound
from coach.tracking.tariffs.form import TariffForm
from coach.web.api.parameters import PAGE_SIZE, Answer, Body, Db, Limit, Name, Now, Page

router = APIRouter(prefix="/v1/tariffs", tags=["tariffs"])

TariffInPath = Annotated[str, Path(pattern=TARIFF_NAME)]


class NewTariff(TariffForm, Body):
    """What one metered topic costs, taxes included. Prices may be numbers or text, and come back as text."""


class ListedTariff(Answer):
    name: str


@router.get("")
def list_tariffs(database: Db, after: Name = "", limit: Limit = PAGE_SIZE) -> Page[ListedTariff]:
    """In order of name."""
    with database.read() as connection:
        names = tariffs.tariff_names(connection, after, limit + 1)
    items = [ListedTariff(name=name) for name in names[:limit]]
    return Page(items=items, next=items[-1].name if len(names) > limit else None)


@router.put("/{name}", response_model_exclude_none=True)
def put_tariff(name: TariffInPath, tariff: NewTariff, database: Db, now: Now) -> TariffForm:
    """Store a tariff or replace it whole. To keep past bills right, give new prices under `changes`."""
    service.put_tariff(database, name, tariff, now)
    return tariff


@router.get("/{name}", response_model_exclude_none=True)
def get_tariff(name: TariffInPath, database: Db) -> TariffForm:
    """In the form that `PUT` takes."""
    with database.read() as connection:
        if not (found := tariffs.read_tariffs(connection, [name])):
            raise NotFound(tariffs.no_tariff(name))
    return found[name].form


@router.delete("/{name}", status_code=204)
def delete_tariff(name: TariffInPath, database: Db) -> None:
    """Refused while any user is on it."""
    with database.write() as connection:
        tariffs.delete_tariff(connection, name)
