import asyncio

from server.serving.turnstile import MOST_AT_ONCE, Turnstile

CROWD = 500
ROUNDS_TO_DECLARE = 5
TOKEN = [(b"authorization", b"Bearer a")]


async def test_a_declaration_overtakes_a_crowd_which_is_then_served_in_order():
    answered = []

    async def app(scope, _receive, _send):
        for _ in range(scope["rounds"]):
            await asyncio.sleep(0)
        answered.append(scope["name"])

    gate = Turnstile(app)
    requests = [{"name": number, "rounds": 0, "headers": []} for number in range(CROWD)]
    requests.append({"name": "play", "method": "POST", "rounds": ROUNDS_TO_DECLARE, "headers": TOKEN})
    calls = [asyncio.create_task(gate(scope, None, None)) for scope in requests]
    await asyncio.sleep(0)
    calls[7].cancel()
    await asyncio.wait(calls)

    assert answered.index("play") <= 1 + ROUNDS_TO_DECLARE * MOST_AT_ONCE
    answered.remove("play")
    assert answered == [number for number in range(CROWD) if number != 7]


async def test_a_write_that_never_ends_shuts_nobody_out():
    async def app(scope, _receive, _send):
        if scope["method"] == "POST":
            await asyncio.Event().wait()
        answered.append(scope)

    gate, answered = Turnstile(app), []
    upload = asyncio.create_task(gate({"method": "POST", "headers": TOKEN}, None, None))
    await asyncio.gather(*(gate({"method": "GET", "headers": []}, None, None) for _ in range(CROWD)))
    assert (len(answered), upload.cancel()) == (CROWD, True)
