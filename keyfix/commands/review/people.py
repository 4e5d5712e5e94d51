"""Reviewers' and experts' accounts. All are annotators: an admin could read everyone's API key."""

import csv
import os
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from judgeaudit.crowd.server import Server
from judgeaudit.errors import InputError
from judgeaudit.formats import read_table
from judgeaudit.formats.columns import plain_name
from judgeaudit.records import Record
from keyfix.commands.review.folder import Venue

Role = Literal["reviewer", "expert"]

_USERNAME = ("username", "user_name", "user", "name")  # the first that the list has
_COLUMNS = ("username", "role", "password")  # of a list with no header
_ROLES: dict[str, Role] = {"": "reviewer", "reviewer": "reviewer", "annotator": "reviewer", "expert": "expert"}
_PASSWORD_LENGTHS = range(8, 101)  # Argilla's


class Person(Record):
    username: str
    role: Role
    password: str | None


class Account(Record):
    username: str
    role: Role
    created: bool


class Accounts(Record):
    accounts: list[Account]
    passwords: str | None  # the file that holds those that were generated


def read_people(path: Path) -> list[Person]:
    table = read_table(path, [*_USERNAME, *_COLUMNS])
    header = set(map(plain_name, table.grid[table.header])) if table.grid else set()
    if column := next((name for name in _USERNAME if name in header), None):
        rows = {row.where: row.filled() | {"username": row.filled().get(column, "")} for row in table.rows}
    else:
        lines = enumerate(table.grid, 1)
        rows = {
            f"{path}, row {n}": dict(zip(_COLUMNS, cells, strict=False)) for n, cells in lines if "".join(cells).strip()
        }
    if not rows:
        raise InputError(f"{path} names nobody. Write a username on each line.")
    return [_person(cells, where) for where, cells in rows.items()]


def admit(server: Server, place: Venue, people: Sequence[Person], passwords: Path, warnings: list[str]) -> Accounts:
    import argilla as rg

    workspaces = {
        "reviewer": server.workspace(place.workspace, create=True),
        "expert": server.workspace(place.expert_workspace, create=True),
    }
    users = {user.username.casefold(): user for user in server.client.users}
    accounts, generated = [], False
    for person in people:
        name = person.username.casefold()
        if created := name not in users:
            generated |= person.password is None
            password = person.password or _new_password(person.username, passwords)
            users[name] = rg.User(person.username, role="annotator", password=password, client=server.client).create()
        elif users[name].role != "annotator":
            warnings.append(f"{person.username} has the role {users[name].role.value}, and sees more than a reviewer.")
        _let_in(server, users[name], workspaces[person.role])
        accounts.append(Account(username=users[name].username, role=person.role, created=created))
    return Accounts(accounts=accounts, passwords=str(passwords) if generated else None)


def _person(cells: Mapping[str, str], where: str) -> Person:
    username, role, password = (cells.get(column, "").strip() for column in _COLUMNS)
    if len(username.split()) != 1:
        raise InputError(f"{where}: a username is one word. Write it, and then a comma before any role.")
    if role.casefold() not in _ROLES:
        raise InputError(f"{where}: the role must be reviewer or expert.")
    if password and len(password) not in _PASSWORD_LENGTHS:
        raise InputError(f"{where}: a password has 8 to 100 characters. Leave it empty to have one made.")
    return Person(username=username, role=_ROLES[role.casefold()], password=password or None)


def _new_password(username: str, path: Path) -> str:
    """Written down before the account is made, so that no account is left with a password that nobody knows."""
    password = f"p{secrets.token_hex(12)}"  # nothing that a spreadsheet would read as a number or a formula
    path.parent.mkdir(parents=True, exist_ok=True)
    with os.fdopen(
        os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "a", encoding="utf-8", newline=""
    ) as file:
        path.chmod(0o600)
        header = [] if path.stat().st_size else [["username", "password"]]
        csv.writer(file).writerows([*header, [username, password]])
    return password


def _let_in(server: Server, user: Any, workspace: Any) -> None:
    members = server.call("GET", f"workspaces/{workspace.id}/users")["items"]
    if str(user.id) not in {member["id"] for member in members}:
        server.call("POST", f"workspaces/{workspace.id}/users", json={"user_id": str(user.id)})
