import pytest

from table_assistant.core.money import money, parse_money


@pytest.mark.parametrize("text", ["41", "$41", "41k", "41,000", "$41,000", "41000", " ４１ K", "$41,000.00"])
def test_every_spelling_is_the_same_amount(text):
    assert parse_money(text) == 41


@pytest.mark.parametrize("text", ["-2", "−$2", "$-2", "(2)", "$(2,000)", "-2000"])
def test_an_amount_may_be_negative(text):
    assert parse_money(text) == -2


@pytest.mark.parametrize(
    "text", ["", "$", "lots", "41.5", "41500", "0,041", "41000k", "--4", "-$-4", "9" * 5000]
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match="whole number of thousands"):
        parse_money(text)


def test_what_is_written_reads_back():
    assert all(parse_money(money(dollars)) == dollars for dollars in range(-999, 1000))
