"""Arguments and results, in the JSON form of crates/classroom/src/exercise/value.rs."""

from typing import Any

Value = Any
"""A number, a bool, a list, "NaN", "inf", "-inf", {"tuple": [..]}, {"error": text} or {"panic": text}."""


def rounded(value: Value) -> Value:
    """`value` to nine digits and without messages, so that every machine records the same."""
    if isinstance(value, list):
        return [rounded(part) for part in value]
    if isinstance(value, dict):
        return {key: rounded(inner) if key == "tuple" else "" for key, inner in value.items()}
    if isinstance(value, float):
        # Rounding twice keeps noise in the last bits from deciding a tie, such as 2⁻¹⁰ at nine decimals.
        number = round(float(f"{float(f'{value:.12g}'):.9g}"), 10)
        return int(number) if number.is_integer() and abs(number) < 1e15 else number
    return value


def agree(got: Value, expected: Value, tolerance: float) -> bool:
    """Whether `got` is the same result. NaN agrees with NaN and a panic with a panic, which names slips;
    neither can pass, since a solution gives neither."""
    if isinstance(expected, list):
        return (
            isinstance(got, list)
            and len(got) == len(expected)
            and all(agree(a, b, tolerance) for a, b in zip(got, expected, strict=True))
        )
    if isinstance(expected, dict):
        same_kind = isinstance(got, dict) and got.keys() == expected.keys()
        return same_kind and agree(got.get("tuple"), expected.get("tuple"), tolerance)
    if type(expected) in (int, float) and type(got) in (int, float):
        margin = tolerance * max(1.0, abs(expected))
        return bool(expected - margin <= got <= expected + margin)
    return type(got) is type(expected) and bool(got == expected)


def fault(value: Value) -> str | None:
    """The panic, NaN or infinity in `value`, in words."""
    if isinstance(value, dict):
        return f"a panic ({value['panic']})" if "panic" in value else fault(value.get("tuple"))
    if isinstance(value, list):
        return next(filter(None, map(fault, value)), None)
    return value if isinstance(value, str) else None
