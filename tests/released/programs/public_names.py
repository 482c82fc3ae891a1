"""Prints what these modules offer, as JSON: each public name, with its parameters if any."""

import importlib
import inspect
import json
import sys
from dataclasses import is_dataclass
from typing import get_args

import tapage_sdk


def parameters(function):
    return [
        {
            "name": one.name,
            "positional": one.kind is not one.KEYWORD_ONLY,
            "default": None if one.default is one.empty else repr(one.default).split(" at 0x")[0],
        }
        for one in inspect.signature(function).parameters.values()
    ]


def public(owner):
    return {name: getattr(owner, name) for name in dir(owner) if not name.startswith("_")}


def is_called_by_users(kind):
    bases = (tapage_sdk.Command, tapage_sdk.Client, tapage_sdk.TapageError)
    return issubclass(kind, bases) or is_dataclass(kind)


offered = {f"on({name})": [] for name in get_args(tapage_sdk.EventName)}
for module in sys.argv[1:]:
    for name, value in public(importlib.import_module(module)).items():
        path, home = f"{module}.{name}", getattr(value, "__module__", "")
        is_ours = home.startswith("tapage_") if module.startswith("tapage_sdk") else home == module
        if is_ours and inspect.isclass(value):
            offered[path] = parameters(value) if is_called_by_users(value) else []
            for member, it in public(value).items():
                offered[f"{path}.{member}"] = parameters(it) if inspect.isfunction(it) else []
        elif is_ours and inspect.isfunction(value):
            offered[path] = parameters(value)
        elif module == "tapage_sdk" and name in tapage_sdk.__all__:
            offered[path] = []
print(json.dumps(offered))
