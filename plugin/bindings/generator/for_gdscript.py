"""Writes the API's constants as GDScript."""

from headers import Api


def write(api: Api) -> str:
    constants = "".join(f"const {name} = {value}\n" for name, value in api.constants.items())
    heading = "# Generated from tsuzura's headers, which are the reference. Do not edit."
    return f"{heading}\nextends Reference\n\n{constants}"
