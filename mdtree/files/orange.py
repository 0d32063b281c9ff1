"""Reading the two rows in which Orange's .tab files give each column's type and its role."""

from mdtree.files.records import Records, non_empty
from mdtree.inputs.table import Table

CATEGORICAL, OTHER_TYPES = {"d", "discrete"}, {"c", "continuous", "s", "string", "t", "time"}
LEFT_OUT = {"meta", "m", "ignore", "i"}


def take_declarations(records: Records) -> list[tuple[str, str]]:
    """Remove rows 2 and 3 if they are declarations, and return each column's type and role."""
    if len(records.cells) < 2 or records.numbers[0] != 2:
        return []
    types, roles = records.cells[0], records.cells[1] if records.numbers[1] == 3 else []
    are_types = "class" in roles or set(non_empty(types)) <= CATEGORICAL | OTHER_TYPES
    if not are_types or not set(roles) <= {"", "class", *LEFT_OUT}:
        return []
    records.remove(range(2 if roles else 1), ": Orange's declarations, which we follow")
    return list(zip(types, roles + [""] * len(types)))


def follow_declarations(table: Table, declarations: list[tuple[str, str]]) -> None:
    """Mark the categorical columns, put the class last, and leave out what is not an attribute."""
    for column, (declared_type, role) in zip(list(table.columns), declarations):
        if declared_type in CATEGORICAL or " " in declared_type:  # or else a list of the values
            column.declared = "categorical"
        if role:
            table.columns.remove(column)
        if role == "class":
            table.columns.append(column)
