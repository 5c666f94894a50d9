"""Each job is a program (text), a snippet (imports, prelude, code) or Extended JSON (json)."""

import gc
import json
import struct
import sys
import traceback
import warnings

import bson
from bson import json_util
from bson.codec_options import DatetimeConversion

JSON_OPTIONS = json_util.JSONOptions(datetime_conversion=DatetimeConversion.DATETIME_MS)
WRAPPERS = {
    "$oid",
    "$numberInt",
    "$numberLong",
    "$numberDouble",
    "$numberDecimal",
    "$binary",
    "$uuid",
    "$code",
    "$timestamp",
    "$regularExpression",
    "$date",
    "$minKey",
    "$maxKey",
}


class Pairs(list):
    """A JSON object, with its order and its repeated keys."""


def with_length(data):
    return struct.pack("<i", len(data) + 4) + data


def document(pairs):
    elements = []
    for key, value in pairs:
        if "\0" in key:
            raise ValueError("A key cannot hold NUL")
        kind, data = element(value)
        elements.append(kind + key.encode() + b"\0" + data)
    return with_length(b"".join(elements) + b"\0")


def unwrap(value):
    if not isinstance(value, Pairs):
        return value
    fields = {key: unwrap(child) for key, child in value}
    return json_util.object_hook(fields, JSON_OPTIONS)


def element(value):
    """The type byte and payload of a JSON value.

    PyMongo reads each wrapper. The rest is put together here, because PyMongo would make a
    regex of the $regex operator, reorder a DBRef, and has no values for the deprecated types.
    """
    if isinstance(value, Pairs):
        fields = dict(value)
        if fields.keys() == {"$symbol"}:
            return b"\x0e", element(fields["$symbol"])[1]
        if fields.keys() == {"$undefined"}:
            return b"\x06", b""
        if fields.keys() == {"$dbPointer"}:
            target = dict(fields["$dbPointer"])
            return b"\x0c", element(target["$ref"])[1] + element(target["$id"])[1]
        if fields.keys() == {"$code", "$scope"}:
            code = element(fields["$code"])[1]
            return b"\x0f", with_length(code + document(fields["$scope"]))
        if not WRAPPERS & fields.keys():
            return b"\x03", document(value)
        value = unwrap(value)
    elif isinstance(value, list):
        return b"\x04", document((str(index), item) for index, item in enumerate(value))
    elif isinstance(value, int) and not -(2**63) <= value < 2**63:
        value = float(value)
    data = bson.encode({"": value})
    return data[4:5], data[6:-1]


def reject_constant(name):
    raise ValueError(f"{name} is not JSON")


def do(job):
    scope = {"__name__": "__main__"}
    if "json" in job:
        value = json.loads(
            job["json"], object_pairs_hook=Pairs, parse_constant=reject_constant
        )
        return {"hex": document([("v", value)]).hex()}
    if "code" in job:
        exec(f"{job['imports']}\n{job['prelude']}", scope)
        return {"hex": bson.encode({"v": eval(f"(\n{job['code']}\n)", scope)}).hex()}
    try:
        exec(job["text"], scope)
    finally:
        # Stops the threads of a client that the program left open.
        scope.clear()
        gc.collect(1)
    return {}


def report(result):
    print("\x1eresult " + json.dumps(result), flush=True)


def main():
    with open(sys.argv[-1], encoding="utf-8") as file:
        jobs = json.load(file)
    report({})
    for job in jobs:
        with warnings.catch_warnings():
            if not job.get("lenient"):
                # An unknown escape in a string is on its way to becoming a syntax error.
                warnings.filterwarnings("error", "invalid (octal )?escape sequence")
            try:
                report(do(job))
            except Exception as error:
                report({"error": "".join(traceback.format_exception_only(error)).strip()})


main()
