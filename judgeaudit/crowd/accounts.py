"""Reviewers' and experts' accounts. All are annotators: an admin could read everyone's API key."""

import csv
import os
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from judgeaudit.crowd.server import Server, connect
from judgeaudit.crowd.venues import Venue
from judgeaudit.errors import InputError
from judgeaudit.formats import read_table
from judgeaudit.formats.columns import plain_name
from judgeaudit.pages import Report, Section, Table, Tone, count
from judgeaudit.records import Record
from judgeaudit.runs.job import Job
from judgeaudit.runs.run import Run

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


def open_accounts(job: Job, people: Path, venues: Mapping[Role, Venue], folder: Path) -> Run:
    """The whole of an `accounts` command. `venues` has a place for each role that there is."""
    listed = _read_people(people)
    if roleless := next((person for person in listed if person.role not in venues), None):
        raise InputError(f"{people} lists {roleless.username} as {roleless.role}, and there is no such role here.")
    with connect() as server:
        accounts = _admit(server, venues, listed, folder / "passwords.csv", job.warnings)
    cases = [{"id": account.username, **account.model_dump()} for account in accounts.accounts]
    return job.finish(accounts, cases, _report(accounts))


def _read_people(path: Path) -> list[Person]:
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


def _admit(
    server: Server, venues: Mapping[Role, Venue], people: Sequence[Person], passwords: Path, warnings: list[str]
) -> Accounts:
    import argilla as rg

    workspaces = {role: server.workspace(venue.workspace, create=True) for role, venue in venues.items()}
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
        roles = {other.role for other in people if other.username.casefold() == name}
        for role, workspace in workspaces.items():
            if _set_membership(server, users[name], workspace, role in roles) and role not in roles:
                warnings.append(f"{person.username} is not listed as {role}, and was taken out of {workspace.name}.")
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


def _set_membership(server: Server, user: Any, workspace: Any, belongs: bool) -> bool:
    """Whether that changed anything."""
    if belongs == (str(user.id) in {member["id"] for member in server.members(workspace.id)}):
        return False
    if belongs:
        server.call("POST", f"workspaces/{workspace.id}/users", json={"user_id": str(user.id)})
    else:
        server.call("DELETE", f"workspaces/{workspace.id}/users/{user.id}")
    return True


def _report(accounts: Accounts) -> Report:
    rows = [[account.username, account.role, "new" if account.created else "existing"] for account in accounts.accounts]
    findings: list[tuple[Tone, str]] = [("neutral", f"{count(len(rows), 'account')} can sign in.")]
    if accounts.passwords:
        findings.append(("neutral", f"The new passwords are in {accounts.passwords}. Hand them out, then delete it."))
    table = Table(["Username", "Role", "Account"], rows, labels=3)
    return Report("Accounts", findings, [Section("Accounts", [table], terminal=True)])
