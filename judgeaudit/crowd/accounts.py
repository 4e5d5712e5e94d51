"""Reviewers' and experts' accounts in Argilla. All are annotators, since an admin could read everyone's API key."""

import csv
import os
import secrets
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from judgeaudit.crowd.hosts import Host
from judgeaudit.crowd.server import Server, connect
from judgeaudit.crowd.surveys import Survey, Want
from judgeaudit.crowd.votes import person
from judgeaudit.errors import InputError
from judgeaudit.formats import read_table
from judgeaudit.formats.columns import plain_name
from judgeaudit.pages import Report, Section, Table, Tone, count
from judgeaudit.records import Record
from judgeaudit.runs.job import Job
from judgeaudit.runs.run import Run

Role = Literal["reviewer", "expert"]

_USERNAME = ("username", "user_name", "user", "name")  # The first of these that the list has is used.
_COLUMNS = ("username", "role", "password")  # A list with no header has these.
_ROLES: dict[str, Role] = {"": "reviewer", "reviewer": "reviewer", "annotator": "reviewer", "expert": "expert"}
_PASSWORD_LENGTHS = range(8, 101)  # These are Argilla's limits.


class _Invited(Record):
    username: str
    role: Role
    password: str | None


class Account(Record):
    username: str
    role: Role
    created: bool
    url: str  # This is where they vote.


class Accounts(Record):
    accounts: list[Account]
    passwords: str | None  # This file holds those that were generated.


def admit(
    job: Job,
    people: Path,
    folder: Path,
    surveys: Sequence[tuple[Survey, Mapping[str, Want]]],
    left_out: Collection[str] = (),
) -> Run:
    """Do the whole of an `accounts` command, for surveys that each come with the votes that they still want.

    Each reviewer gets a workspace of their own, with a copy of the dataset. New passwords are written to `folder`.
    """
    listed = _read_people(people)
    if any(survey.place is None for survey, _ in surveys):
        raise InputError(
            f"This {surveys[0][0].form.name} is by spreadsheet, which needs no accounts. Push with --dataset for one."
        )
    passwords = folder / "passwords.csv"
    with connect() as server:
        hosts: dict[Role, Host] = {"expert" if one.for_experts else "reviewer": Host(server, one) for one, _ in surveys}
        if roleless := next((one for one in listed if one.role not in hosts), None):
            raise InputError(f"{people} lists {roleless.username} as {roleless.role}, and there is no such role here.")
        for host in hosts.values():
            host.require()
        users = {person(user.username): user for user in server.client.users}
        accounts, generated = [], False
        for invited in listed:
            name = person(invited.username)
            if created := name not in users:
                generated |= invited.password is None
                users[name] = _create(server, invited, passwords)
            roles = {other.role for other in listed if person(other.username) == name}
            job.warnings += _seat(server, users[name], hosts, roles)
            url = hosts[invited.role].dataset_of(users[name].username).url
            accounts.append(Account(username=users[name].username, role=invited.role, created=created, url=url))
        for host, (_, wanted) in zip(hosts.values(), surveys, strict=True):
            host.offer(wanted, left_out)
    figures = Accounts(accounts=accounts, passwords=str(passwords) if generated else None)
    return job.finish(figures, [{"id": one.username, **one.model_dump()} for one in accounts], _report(figures))


def _create(server: Server, invited: _Invited, passwords: Path) -> Any:
    import argilla as rg

    password = invited.password or _new_password(invited.username, passwords)
    return rg.User(invited.username, role="annotator", password=password, client=server.client).create()


def _seat(server: Server, user: Any, hosts: Mapping[Role, Host], roles: Collection[Role]) -> list[str]:
    """Let a user into the workspaces of their roles and out of the others, and return what the organiser must hear."""
    warnings = []
    if user.role != "annotator":
        warnings.append(f"{user.username} has the role {user.role.value}, and can read other people's votes.")
    for role, host in hosts.items():
        own = host.dataset_of(user.username)
        if role in roles:
            own.create()
        if own.place != host.shared.place:
            _set_membership(server, user, host.shared.place.workspace, False)
        if own.exists and _set_membership(server, user, own.place.workspace, role in roles) and role not in roles:
            warnings.append(f"{user.username} is not listed as {role}, and was taken out of {own.place.workspace}.")
    return warnings


def _read_people(path: Path) -> list[_Invited]:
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
    return [_invited(cells, where) for where, cells in rows.items()]


def _invited(cells: Mapping[str, str], where: str) -> _Invited:
    username, role, password = (cells.get(column, "").strip() for column in _COLUMNS)
    if len(username.split()) != 1:
        raise InputError(f"{where}: a username is one word. Write it, and then a comma before any role.")
    if role.casefold() not in _ROLES:
        raise InputError(f"{where}: the role must be reviewer or expert.")
    if password and len(password) not in _PASSWORD_LENGTHS:
        raise InputError(f"{where}: a password has 8 to 100 characters. Leave it empty to have one made.")
    return _Invited(username=username, role=_ROLES[role.casefold()], password=password or None)


def _new_password(username: str, path: Path) -> str:
    """Make a password and write it down first, so that no account is left with one that nobody knows."""
    password = f"p{secrets.token_hex(12)}"  # A spreadsheet cannot read this as a number or a formula.
    path.parent.mkdir(parents=True, exist_ok=True)
    with os.fdopen(
        os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "a", encoding="utf-8", newline=""
    ) as file:
        path.chmod(0o600)
        header = [] if path.stat().st_size else [["username", "password"]]
        csv.writer(file).writerows([*header, [username, password]])
    return password


def _set_membership(server: Server, user: Any, name: str, belongs: bool) -> bool:
    """Put a user into a workspace or take them out, and tell whether that changed anything."""
    workspace = server.workspace(name)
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
    findings.append(("neutral", "Pull often: each pull takes the records that have enough votes out of all queues."))
    table = Table(["Username", "Role", "Account"], rows, labels=3)
    return Report("Accounts", findings, [Section("Accounts", [table], terminal=True)])
