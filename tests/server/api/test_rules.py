from domain.model.rule_ids import Rule


def test_anybody_can_read_every_rule(server):
    book = server.get("/rules").json()

    assert book["language"] == "en"
    assert sorted(rule["id"] for rule in book["rules"]) == sorted(Rule)


def test_a_rule_is_served_in_the_language_asked_for(server):
    asked = server.get("/rules/wreck.check", lang="ja").json()
    preferred = server.request("GET", "/rules/wreck.check", headers={"Accept-Language": "ja-JP"}).json()

    assert asked == preferred
    assert (asked["title"], asked["standing"], asked["waivable"]) == ("大破チェック", "source", False)
    assert [clause["standing"] for clause in asked["clauses"]] == ["source", "ruling"]


def test_an_unknown_rule_or_language_is_a_problem(server):
    assert server.get("/rules/no.such-rule").status_code == 404
    assert server.get("/rules", lang="fr").status_code == 400


def test_a_case_file_quotes_the_rules_of_the_matchs_own_version(server):
    for version in (1, 2):
        match = server.create({"dice": "table", "first": "red", "board": "tape", "rules": version})
        unit = next(iter(match.state()["units"]))
        match.declare({"type": "end_phase"})
        said = {"type": "standing_order", "unit": unit, "order": "never", "facts": {"level": "surface"}}
        placed = match.declare(said)["events"][1]
        own = server.get("/rules/tape.facts", version=version).json()
        assert match.get(f"cases/{placed['seq']}").json()["rules"] == [own]
        assert ("for that declaration alone" in own["text"]) == (version == 1)
    assert server.get("/rules", version=99).status_code == 400
