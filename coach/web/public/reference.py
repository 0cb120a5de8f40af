"""An OpenAPI document, arranged for reading."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from markupsafe import Markup

Schema = dict[str, Any]

_BOUNDS = {
    "minimum": "at least {}",
    "exclusiveMinimum": "above {}",
    "maximum": "at most {}",
    "exclusiveMaximum": "below {}",
    "maxLength": "up to {} characters",
    "maxItems": "up to {} items",
    "default": "by default {}",
}


class Operation(NamedTuple):
    method: str
    path: str
    spec: Schema


class Reference:
    def __init__(self, document: Schema) -> None:
        self.info = document["info"]
        self.schemas: dict[str, Schema] = document["components"]["schemas"]
        self.groups: dict[str, list[Operation]] = defaultdict(list)
        for operation in _operations(document["paths"]):
            self.groups[operation.spec.get("tags", ["other"])[0]].append(operation)
        self.groups["sent to webhooks"] = list(_operations(document.get("webhooks", {})))

    def type_of(self, schema: Schema) -> Markup:
        """A type in words, with its bounds, and a link to each named type."""
        bounds = [words.format(json.dumps(schema[key])) for key, words in _BOUNDS.items() if key in schema]
        return Markup(", ").join([self._bare(schema), *bounds])

    def _bare(self, schema: Schema) -> Markup:
        match schema:
            case {"$ref": address}:
                return Markup('<a href="#type-{0}">{0}</a>').format(address.rpartition("/")[2])
            case {"anyOf": choices} | {"oneOf": choices}:
                return Markup(" or ").join(map(self.type_of, choices))
            case {"enum": values}:
                return Markup(" or ").join(Markup("<code>{}</code>").format(json.dumps(value)) for value in values)
            case {"const": value}:
                return self._bare({"enum": [value]})
            case {"items": item}:
                return Markup("list of ({})" if "anyOf" in item else "list of {}").format(self.type_of(item))
            case {"additionalProperties": dict(value)}:
                return Markup("object of {}").format(self.type_of(value))
        return Markup.escape(schema.get("format") or schema.get("type", "anything"))


def _operations(paths: dict[str, Schema]) -> Iterator[Operation]:
    return (Operation(method.upper(), path, spec) for path, specs in paths.items() for method, spec in specs.items())
