"""The example that takes a CSV file and gives one back."""

from decimal import Decimal

import pytest
from playwright.async_api import expect

from ggui_sessions.demo.csv_totals import UnreadableError, read_totals
from tests.support.accessibility import violations
from tests.support.card_page import button, card_of
from tests.support.files import pick, saved

SALES = "Id,Region,Sales\n1,Köln,1200.5\n2,=East,-3\n3,Köln,4\n"


def read(tmp_path, content, *options):
    (path := tmp_path / "a.csv").write_bytes(
        content if type(content) is bytes else content.encode()
    )
    return read_totals(path, *options)


@pytest.mark.parametrize(
    "content",
    [
        SALES,
        "Date,Region,Sales\n46027,Köln,\uff11204.5\n46028,=East,\u22123\n",
        "\ufeffsep=;\r\nId;Region;Sales\r\n1;Köln;1.200,50\r\n2;=East;(3)\r\n3; Köln ;4 €\r\n",
        'Report,,\n\nId,Region,Sales\n1,Köln,"$1,200.50"\n2,=East,3-\n3,Köln,4\n4,Köln,N/A\n',
        f"{SALES},,\nTotal,,1201.5\nSource: the shop\n".replace(",", "\t"),
    ],
)
def test_a_file_is_read_however_a_spreadsheet_saved_it(tmp_path, content):
    totals = read(tmp_path, content)

    assert (totals.group, totals.amounts) == ("Region", ["Sales"])
    assert totals.sums == {"Köln": [Decimal("1204.5")], "=East": [-3]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "needs a row of headings"),
        (SALES.encode("cp1252"), "not text in UTF-8"),
        (SALES.partition("\n")[2], "Line 1 has numbers"),
        (f"{SALES}4,Bonn,lots", "Line 5 has “lots” under Sales"),
        (f"{SALES}4,Bonn,1,5", "Line 5 has more cells"),
        ("Region;Sales\nBonn;1.234", "“1.234” can be read in two ways"),
        ("Region,Town\nWest,Bonn", "no column of numbers"),
    ],
)
def test_a_file_that_is_unclear_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(tmp_path, content)


def test_the_person_can_choose_the_column_and_the_decimal_mark(tmp_path):
    assert read(tmp_path, "Shop;Town;Sales\nA;Bonn;1.234", "town", "comma").sums == {"Bonn": [1234]}


async def test_a_csv_file_becomes_an_answer_a_chart_a_table_and_a_download(urls, page):
    await page.goto(urls["analysis"])
    shown = card_of(page)

    await pick(shown, "CSV file", **{"empty.csv": b""})
    await button(shown, "Analyse").click()
    await expect(shown.get_by_text("It needs a row of headings").first).to_be_visible()
    await pick(shown, "CSV file", **{"sales.csv": SALES.encode()})
    await button(shown, "Analyse").click()

    await expect(shown.get_by_text("Sales adds up to 1,201.5.")).to_be_visible()
    await expect(shown.get_by_role("row", name="Köln 1,204.5").first).to_be_visible()
    await expect(shown.locator(".ggui-view svg").first).to_be_visible()
    _, result = await saved(page, shown, "totals.csv")
    assert result.decode("utf-8-sig").split() == ["Region,Sales", "Köln,1204.5", "'=East,-3"]
    assert not await violations(page)
