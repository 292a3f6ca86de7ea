import pytest

from domain.model.setup.scenario import ScenarioId


def test_anybody_can_read_the_catalogue_in_both_languages(server):
    catalogue = server.get("/catalogue").json()

    pistol = next(weapon for weapon in catalogue["weapons"] if weapon["id"] == "pistol")
    assert pistol["name"] == {"en": "pistol", "ja": "ピストル"}
    assert set(catalogue) == {"weapons", "abilities", "models", "bodies"}


@pytest.mark.parametrize("scenario", ScenarioId)
def test_a_stock_setup_can_be_posted_back_as_a_match(server, scenario):
    sheet = server.get(f"/catalogue/setups/{scenario}").json()

    created = server.create(sheet).get("/events").json()["events"][0]["data"]["setup"]

    assert created["scenario"] == scenario
    assert [unit["id"] for unit in created["units"]] == [unit["id"] for unit in sheet["units"]]


def test_an_unknown_scenario_is_a_problem_that_names_it(server):
    answer = server.get("/catalogue/setups/chess")

    assert answer.status_code == 400
    assert "scenario" in answer.text
