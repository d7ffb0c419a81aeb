import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxonomist.core.languages import LANGUAGES, STEMMED
from taxonomist.features.languages import commonest_language, languages_of, stem, stop_words
from taxonomist.features.terms import PAIR, STEM, TermCounter
from taxonomist.features.words import split

# Model-written.
SENTENCES = {
    "en": "This is the history of the gardens, and of the people who have worked in them.",
    "de": "Dies ist die Geschichte der Gärten und der Menschen, die in ihnen gearbeitet haben.",
    "fr": "Voici l'histoire des jardins et de ceux qui y ont travaillé pendant leur vie.",
    "es": "Esta es la historia de los jardines y de las personas que han trabajado en ellos.",
    "fi": "Tämä on kertomus puutarhoista ja niistä ihmisistä, jotka ovat tehneet niissä työtä.",
    "ru": "Это история садов и тех людей, которые в них работали, когда они были молоды.",
    "ja": "これは庭の歴史と、そこで働いた人々についての本です。",
    "zh": "这是一本关于花园的历史以及在那里工作的人们的书。",
}


def terms(text, language="en", kind=STEM):
    return {key for key in TermCounter(language).count([("", text)]).keys.tolist() if key & 3 == kind}


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("en", "Gardens", "GARDENING"),
        ("en", "café", "cafe\u0301"),
        ("en", "Müller", "MULLER"),
        ("en", "ﬁsh", "Ｆｉｓｈ"),
        ("en", "gar\u00adden", "garden"),
        ("de", "Häuser", "Haus"),
        ("de", "STRASSE", "Straße"),
        ("fr", "École", "ecoles"),
        ("fi", "kirjastossa", "kirjasto"),
        ("ru", "Книги", "книга"),
        ("el", "ΚΟΣΜΟΣ", "κόσμος"),
        ("tr", "İstanbul", "istanbul"),
        ("ja", "ｶﾒﾗ", "カメラ"),
    ],
)
def test_spellings_of_one_word_are_one_term(language, one, other):
    assert terms(one, language) == terms(other, language) != set()


def test_vowel_signs_tell_hindi_words_apart():
    assert len(terms("किताब कुतुब", "hi")) == 2


@pytest.mark.parametrize(("language", "word"), [("zh", "花园"), ("ja", "歴史")])
def test_words_are_found_in_text_without_spaces(language, word):
    assert set() < terms(word, language, PAIR) < terms(SENTENCES[language], language, PAIR)


def test_a_pair_does_not_cross_punctuation():
    assert terms("ice hockey", kind=PAIR) == terms("Ice-hockey", kind=PAIR) != set()
    assert terms("ice. Hockey", kind=PAIR) == set()


def test_a_title_counts_twice():
    assert TermCounter("en").count([("cats", "cat")]).counts.tolist() == [3]


def test_every_language_has_function_words_and_every_stemmer_loads():
    assert all(stop_words(each) for each in LANGUAGES)
    assert all(len(stem(["word"], each)) == 1 for each in STEMMED)


@pytest.mark.parametrize("language", SENTENCES)
def test_the_language_of_a_collection_is_told(language):
    other = SENTENCES["de" if language == "en" else "en"]
    assert commonest_language(split([("", SENTENCES[language])] * 3 + [("", other), ("", "")])) == language


def test_each_text_of_a_mixed_collection_is_read_in_its_own_language():
    texts = [("", text) for text in [*SENTENCES.values(), "Die casting", "Los Angeles", ""]]
    assert languages_of(split(texts), "en") == [*SENTENCES, "en", "en", "en"]
    assert terms("Garten", "de") < terms(SENTENCES["de"], "en")


@given(st.lists(st.tuples(st.text(), st.text(st.characters(exclude_categories=[]))), max_size=4))
def test_a_text_has_the_same_terms_in_any_company(texts):
    together = TermCounter("en").count(texts)
    for place, text in enumerate(texts):
        alone, own = TermCounter("en").count([text]), slice(*together.starts[place : place + 2])
        assert together.keys[own].tolist() == alone.keys.tolist()
        assert together.counts[own].tolist() == alone.counts.tolist()
