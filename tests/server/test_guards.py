"""Each request goes to the test's own server, whatever name its headers give."""

import pytest
import requests

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
JSON = {"Content-Type": "application/json"}


def refusal(response):
    problem = response.json()
    assert response.headers["Content-Type"] == "application/problem+json"
    assert problem["status"] == response.status_code and problem["title"] and problem["detail"]
    return response.status_code


def test_it_is_read_only(served):
    before = served.path.read_bytes()
    uri = served.client.suggest("library", "jam")[0]["uri"]
    assert (
        refusal(requests.post(served.call("learn"), json=[{"text": "jam", "subjects": [{"uri": uri}]}]))
        == 403
    )
    assert served.path.read_bytes() == before


def test_only_its_own_names_are_answered(served, opened_up):
    def status(server, host):
        return requests.get(server.url, headers={"Host": host}).status_code

    assert {status(served, host) for host in ("localhost:5000", "LOCALHOST", "127.0.0.1", "[::1]:80")} == {
        200
    }
    others = ("shelf.example", "localhost.shelf.example", "localhost@shelf.example", "localhost:x", "\xff")
    assert {status(served, host) for host in others} <= {400, 403}
    assert refusal(requests.get(served.url, headers={"Host": "shelf.example"})) == 403
    assert (status(opened_up, "shelf.example:8080"), status(opened_up, "other.example")) == (200, 403)


def test_only_named_origins_are_answered(served, opened_up):
    def ask(server, origin, method="POST"):
        return requests.request(
            method, server.call("suggest"), data={"text": "jam"}, headers={"Origin": origin}
        )

    named = "https://shelf.example"
    for server, origin in (
        (served, named),
        (served, "null"),
        (opened_up, "http://shelf.example"),
        (opened_up, ""),
    ):
        for response in (ask(server, origin), ask(server, origin, "OPTIONS")):
            assert refusal(response) == 403 and "Access-Control-Allow-Origin" not in response.headers
    answer, preflight = ask(opened_up, named), ask(opened_up, named, "OPTIONS")
    assert answer.json()["results"] and "Content-Type" in preflight.headers["Access-Control-Allow-Headers"]
    assert {each.headers["Access-Control-Allow-Origin"] for each in (answer, preflight)} == {named}


def test_requests_are_limited_in_size(served, opened_up):
    body = b"text=" + b"jam+" * 300_000
    assert requests.post(served.call("suggest"), body, headers=FORM).ok
    assert refusal(requests.post(served.call("suggest"), body * 8, headers=FORM)) == 413
    for sent in (body, iter([body[:9], body[9:]])):
        assert refusal(requests.post(opened_up.call("suggest"), sent, headers=FORM)) == 413
    assert requests.get(served.url, headers={"Long": "x" * 20_000}).status_code in (400, 431)


@pytest.mark.parametrize(
    ("call", "body", "headers", "status"),
    [
        ("suggest", b"limit=3", FORM, 400),
        ("suggest", b"text=a&limit=-1", FORM, 400),
        ("suggest", b"text=a&limit=many", FORM, 400),
        ("suggest", b"text=a&threshold=nan", FORM, 400),
        ("suggest", b"text=a&language=fi", FORM, 400),
        ("suggest", b"text=%ff", FORM, 400),
        ("suggest", b"text=a" + b"&b=c" * 300, FORM, 400),
        ("suggest", b'{"text": "a"}', JSON, 415),
        ("suggest", b"text=a", FORM | {"Content-Encoding": "gzip"}, 415),
        ("suggest-batch", b"{", JSON, 400),
        ("suggest-batch", b'{"documents": [{"text": "\xff"}]}', JSON, 400),
        ("suggest-batch", b'{"documents": [{"text": 1}]}', JSON, 400),
        ("suggest-batch", b'{"other": ' + b"[" * 100_000, JSON, 400),
        ("suggest-batch", b'{"documents": [%s]}' % b",".join([b'{"text": "a"}'] * 33), JSON, 400),
        ("train", b"", JSON, 404),
    ],
    ids=lambda value: value[:30].decode("latin-1") if isinstance(value, bytes) else None,
)
def test_a_bad_request_is_explained(served, call, body, headers, status):
    assert refusal(requests.post(served.call(call), body, headers=headers)) == status
