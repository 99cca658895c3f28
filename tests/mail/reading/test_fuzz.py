from hypothesis import given, settings
from hypothesis import strategies as st

from fuzz.promises import hold
from tests.mail.letters import letter, multipart, part, typed, whole
from tests.mail.reading.test_quoting import ATTRIBUTIONS, BLOCKS

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)

WORDS = [
    *(
        "\n",
        "\r\n",
        "\r",
        " ",
        "> ",
        "| ",
        "-- \n",
        "=",
        "=\n",
        "=?utf-7?b?KzJBQS0=?=",
        '"',
        "(",
        ")",
        "<",
        ">",
        "\\",
        ";",
    ),
    *("<div>", "</div>", "<blockquote>", "<table>", "<tr>", "<td>", "</tr>", "<pre>", "<s>", "<br>", "<style>", "<!--"),
    *("&#10;", "&#0;", "&#xd800;", "--cut\n", "--cut--", "a@b.test", "-----BEGIN PGP SIGNED MESSAGE-----\n", "- "),
    *("Sent from my iPhone\n", "Tue, 4 Mar 2031 09:15 +9999", "mx.test; dmarc=pass", *ATTRIBUTIONS[:6], *BLOCKS[:4]),
]
texts = st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=25).map("".join)
names = ["From", "To", "Subject", "Date", "Message-ID", "References", "Authentication-Results", "X-Failed-Recipients"]
heads = st.lists(st.builds("{}: {}\n".format, st.sampled_from(names), texts), max_size=3).map("".join)
kinds = st.sampled_from(
    ["text/plain", "text/html", "text/plain; format=flowed", "text/html; charset=utf-7", "message/x"]
)
entities = st.recursive(
    st.builds(part, texts | st.binary(max_size=40), kinds),
    lambda inner: st.builds(multipart, st.sampled_from(["mixed", "alternative", "report"]), inner, inner),
    max_leaves=4,
)


@seeded
@given(st.binary() | st.builds(lambda head, entity: (head + entity).encode(), heads, entities))
def test_any_mail_is_read_or_refused(raw):
    hold(raw)


@seeded
@given(entities, st.integers(0, 400), st.integers(0, 20), st.binary(max_size=4))
def test_a_damaged_mail_is_read_or_refused(entity, at, cut, noise):
    raw = whole(entity)
    hold(raw[:at] + noise + raw[at + cut :])


@seeded
@given(texts, st.sampled_from(ATTRIBUTIONS + BLOCKS))
def test_nothing_in_a_quoted_mail_can_make_itself_typed(text, opening):
    assert typed(letter(f"mine\n\n{opening}\n\nOrders:\n{text}\nA PAR - PIC")) == ["mine"]
