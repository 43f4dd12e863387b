"""Labels and units read as a person of the trade would write them."""

import pytest

from ggui_sessions.protocol.views.words import plain_words
from tests.e2e.card.schemas import NUMBER, TEXT, record
from tests.views.cards import has, view_of


def written(key, value=2.5, beside=None, **options):
    view = view_of({key: value} | (beside or {}), **options)["props"][key]
    return view.get("label", plain_words(key)), view.get("unit")


@pytest.mark.parametrize(
    ("key", "label"),
    [
        ("heightAOD", "Height AOD"),
        ("activeVMs", "Active VMs"),
        ("soilPh", "Soil pH"),
        ("pH", "pH"),
        ("minSpO2", "Min SpO₂"),
        ("tss_reading", "TSS reading"),
        ("mtbf", "MTBF"),
        ("bmi", "BMI"),
        ("ci95", "CI95"),
        ("house2", "House 2"),
        ("vitaminC", "Vitamin C"),
        ("DUE_DATE", "Due date"),
        ("avgQty", "Avg qty"),
        ("gym", "Gym"),
        ("numberOfWeeks", "Number of weeks"),
        ("visitsLast3Months", "Visits last 3 months"),
    ],
)
def test_an_abbreviation_is_known_by_its_letters(key, label):
    assert written(key) == (label, None)


@pytest.mark.parametrize(
    ("key", "intent", "label"),
    [
        ("riceScore", "Rank ideas by RICE score", "RICE score"),
        ("gnomadCount", "Variants seen in gnomAD", "gnomAD count"),
        ("gad7", "Review the GAD-7 results", "GAD-7"),
        ("notSeen", "Who has NOT been seen", "Not seen"),
        ("lot", "Bids on LOT-12", "Lot"),
        ("rice", "RICE is short, so order rice", "Rice"),
    ],
)
def test_a_word_is_spelt_as_the_card_spells_it(key, intent, label):
    assert written(key, intent=intent)[0] == label


@pytest.mark.parametrize(
    ("key", "label", "unit"),
    [
        ("ageYears", "Age", "years"),
        ("airflowM3s", "Airflow", "m³/s"),
        ("vibrationMmS", "Vibration", "mm/s"),
        ("density_kg_m3", "Density", "kg/m³"),
        ("yieldTonnesPerHa", "Yield", "t/ha"),
        ("urineMlKgHr", "Urine", "ml/kg/h"),
        ("rateMlPerKgPerDay", "Rate", "ml/kg/day"),
        ("olsenPMgKg", "Olsen P", "mg/kg"),
        ("irradianceWM2", "Irradiance", "W/m²"),
        ("ml", "ml", None),
        ("yieldTHa", "Yield", "t/ha"),
        ("pasteurisedAtC", "Pasteurised at", "°C"),
        ("ratedCapacityT", "Rated capacity", "t"),
        ("momentKnM", "Moment", "kN·m"),
        ("engineHp", "Engine", "hp"),
        ("systolicMmHg", "Systolic", "mmHg"),
        ("rightDbHL", "Right", "dB HL"),
        ("torqueNm", "Torque", "N·m"),
        ("wavelengthNm", "Wavelength", "nm"),
        ("windLimitMs", "Wind limit", "m/s"),
        ("latencyMs", "Latency", "ms"),
        ("beltSpeedMs", "Belt speed ms", None),
        ("revenueM", "Revenue M", None),
        ("tempMin", "Temp min", None),
    ],
)
def test_a_unit_is_stated_only_where_it_is_sure(key, label, unit):
    assert written(key) == (label, unit)


def test_ms_beside_a_wind_is_a_speed():
    assert written("meanMs", beside={"gustMs": 9}) == ("Mean", "m/s")


def test_a_reading_in_text_has_its_unit_in_its_label():
    assert written("insulationMOhms", ">999") == ("Insulation (MΩ)", None)


def test_a_forms_fields_are_labelled_as_props_are():
    fields = record(estimateGbp=NUMBER, ph=NUMBER, ifraClass=TEXT, note=TEXT)

    form = view_of({}, {"save": fields}, intent="Check IFRA limits")["actions"]["save"]["form"]

    titles = [field.get("title") for field in form["properties"].values()]
    assert titles == ["Estimate (GBP)", "pH", "IFRA class", None]


def test_a_target_is_called_by_its_label():
    has(view_of({"usedGb": 4, "quotaGb": 9})["props"]["usedGb"], of="quotaGb", ofLabel="Quota")


@pytest.mark.parametrize(
    "key",
    [
        *("heightFtIn", "weightStLb", "paceMinKm", "ecMsCm", "stressNMm2", "fuelL100Km"),
        *("nauticalMiles", "ampHours", "businessDays", "revenueUsdMm", "sizeL", "maxHp"),
    ],
)
def test_neither_half_of_a_unit_nor_a_word_that_looks_like_one_is_stated(key):
    assert written(key)[1] is None


@pytest.mark.parametrize("key", ["O-", "AB-", "5-10", "-5", "Kingston Black"])
def test_a_key_that_is_no_identifier_stays_as_it_is(key):
    form = view_of({}, {"order": record(**{key: NUMBER})})["actions"]["order"].get("form")

    assert plain_words(key) == written(key)[0] == key
    assert not form or form["properties"][key].get("title", key) == key


def test_an_in_stays_in_the_label_beside_an_out():
    assert written("totalInMl", beside={"totalOutMl": 2}) == ("Total in", "ml")
    assert written("totalInMl") == ("Total", "ml")


def test_a_bare_change_has_no_colour_on_a_card_about_costs():
    def signed(intent):
        return view_of({"changePct": 25}, intent=intent)["props"]["changePct"]["signed"]

    assert (signed("Sales this month"), signed("Cloud costs this month")) == (True, False)


def test_a_ratio_is_no_money_and_millions_are_no_metres():
    props = {"currency": "GBP", "incomeToRentRatio": 3.9, "revenueM": 84, "ebitdaM": 14}

    views = view_of(props)["props"]

    assert views["incomeToRentRatio"]["as"] == "number"
    assert "unit" not in views["ebitdaM"]


@pytest.mark.parametrize(
    ("props", "unit"),
    [
        ({"headwayMin": 10}, "min"),
        ({"delayMin": 10, "delayMax": 20}, None),
        ({"flowC": 81.2, "returnC": 47.9}, "°C"),
        ({"phaseC": 81.2, "supplyB": 3, "supplyC": 47.9}, None),
        ({"chainage_m": 3.2}, "m"),
        ({"percentOfLimit": 230}, "%"),
    ],
)
def test_a_unit_is_read_with_the_help_of_its_neighbours(props, unit):
    assert view_of(props)["props"][next(iter(props))].get("unit") == unit


def test_a_unit_that_the_label_states_is_not_written_twice():
    view = view_of({"logsM3": 412}, view={"props": {"logsM3": {"label": "Logs (m³)"}}})

    assert "unit" not in view["props"]["logsM3"]


def test_a_position_is_no_purchase_order():
    assert view_of({"pos": 1})["props"]["pos"]["label"] == "Pos"


@pytest.mark.parametrize(("other", "label"), [("customsValue", None), ("left-pad", "duty")])
def test_a_maps_keys_are_kept_unless_all_are_names_of_fields(other, label):
    schemas = {"totals": {"type": "object", "additionalProperties": {"type": "number"}}}
    view = view_of({"totals": {"duty": 1, other: 2}}, schemas=schemas)["props"]["totals"]

    assert view["fields"]["duty"].get("label") == label


@pytest.mark.parametrize(
    ("intent", "large"),
    [
        ("Today's tablets, in large, easy-to-read writing", True),
        ("Cues in bigger type", True),
        ("A large order of type cases", None),
        ("Large text files", None),
    ],
)
def test_an_intent_can_ask_for_large_type(intent, large):
    assert view_of({"note": "Hello"}, intent=intent).get("large") is large


def test_two_numbers_do_not_get_one_label():
    assert written("roundSeconds", beside={"round": 1}) == ("Round (s)", None)
