import random

import numpy as np
import pytest

from taxonomist import Group, Origin, Project, RefusedError
from tests.building import decided, ids_of, import_records, paths, standing

TOPICS = {
    "bread": "sourdough loaf yeast crust oven flour dough baker rye knead",
    "train": "locomotive railway track station signal carriage freight tunnel platform timetable",
    "stars": "telescope galaxy nebula orbit comet planet eclipse quasar observatory meteor",
    "birds": "warbler plumage nest migration heron feather songbird owl beak wetland",
}
TITLES = {"bread": "Daily Bread", "train": "Steam Engines", "stars": "The Night Sky", "birds": "Garden Birds"}


def of(topic, first=0, end=30):
    return [f"{topic}-{number}" for number in range(first, end)]


@pytest.fixture
def heap(empty_project):
    draw = random.Random(0).sample
    records = [
        {"id": id_, "title": TITLES[topic], "text": "It is about the " + ", ".join(draw(words.split(), 5))}
        for topic, words in TOPICS.items()
        for id_ in of(topic)
    ]
    import_records(empty_project, records)
    return empty_project


@pytest.mark.parametrize("count", [4, None])
def test_the_topics_are_found_and_named_by_their_phrases_and_nothing_changes(heap, count):
    label, groups = heap.undo_label, heap.discovery.groups(count=count)
    found = {each.name.split(", ")[0]: set(ids_of(heap, each.documents)) for each in groups}
    assert found == {TITLES[topic].removeprefix("The "): set(of(topic)) for topic in TOPICS}
    assert heap.undo_label == label


def test_two_levels_divide_each_group(heap):
    for group in heap.discovery.groups(count=2, two_levels=True):
        assert len(group.children) > 1
        assert sorted(np.concatenate([each.documents for each in group.children])) == sorted(group.documents)


def test_copies_and_wordless_documents_end_up_in_groups_too(empty_project):
    import_records(empty_project, [{"id": str(n), "title": "Same words" if n else "?!"} for n in range(6)])
    groups = empty_project.discovery.groups(count=3, two_levels=True)
    assert [len(each.documents) for each in groups] == [5, 1]


@pytest.mark.parametrize("count", [0, 121, 10**9])
def test_an_impossible_number_of_groups_is_refused(heap, count):
    with pytest.raises(RefusedError):
        heap.discovery.groups(count=count)


def test_only_the_documents_given_become_examples_and_the_classifier_finds_the_rest(heap):
    heap.discovery.accept([each.typical(5) for each in heap.discovery.groups(count=4)])
    assert (heap.info().classes, heap.info().confirmed) == (4, 20)
    assert set(heap.labels.decisions.origins) == {Origin.BULK}
    for class_id in heap.taxonomy:
        best = [*heap.decisions.examples(class_id), *heap.classifier.candidates(class_id).documents[:25]]
        assert len({id_.split("-")[0] for id_ in ids_of(heap, np.array(best))}) == 1
    heap.undo()
    assert not paths(heap)


def test_a_split_moves_examples_down_as_they_are_and_overrides_nothing(heap):
    with Project(heap.path, author="ada") as hers:
        hers.decisions.confirm(hers.classes.add("Mixed"), ["bread-0", "bread-1"])
        hers.decisions.reject("Mixed", "bread-2")
    heap.refresh()
    before = standing(heap, "bread-0")["Mixed"]
    change = heap.discovery.accept([Group("Bread", heap.documents.numbers(["bread-0", "bread-2"]))], "Mixed")
    assert standing(heap, "bread-0") == {"Bread": before}
    assert [decided(heap, id_) for id_ in of("bread", 1, 3)] == [
        {"Mixed": "CONFIRMED"},
        {"Mixed": "REJECTED"},
    ]
    assert "1 document" in change.note


def test_other_names_come_from_the_examples_and_are_new(heap):
    heap.decisions.confirm(heap.classes.add("Telescope"), of("stars"))
    names = heap.discovery.other_names("Telescope", 5)
    assert names[0] == "Night Sky"
    assert set(names[1:]) <= set(TOPICS["stars"].split()[1:])


def test_health_finds_each_kind_of_trouble_and_nothing_in_a_sound_taxonomy(heap):
    examples = {
        "Mixed": of("bread", 0, 15) + of("train", 0, 15),
        "Sky": of("stars", 0, 15),
        "Space": of("stars", 15, 30),
    }
    for name, ids in examples.items():
        heap.decisions.confirm(heap.classes.add(name), ids)
    heap.classes.add_path("Spare > Sky")
    items = {each.kind: each for each in heap.health.items()}
    assert {kind: [heap.taxonomy.path(c) for c in each.classes] for kind, each in items.items()} == {
        "fits_nowhere": [],
        "confused": ["Sky", "Space"],
        "two_topics": ["Mixed"],
        "duplicate_name": ["Sky", "Spare > Sky"],
        "few_examples": ["Spare > Sky"],
    }
    assert set(ids_of(heap, items["fits_nowhere"].documents)) <= set(of("birds"))
    heap.classes.delete(heap.taxonomy.children())
    for topic in TOPICS:
        heap.decisions.confirm(heap.classes.add(topic), of(topic, 0, 15))
    assert not heap.health.items()
    heap.discovery.accept([Group("In bulk", heap.documents.numbers(of("birds", 15, 21)))])
    assert any("confirmed one by one" in each.message for each in heap.health.items())


def test_the_treemap_fills_its_picture_in_proportion_to_the_documents(sample_project):
    treemap = sample_project.health.treemap()
    taxonomy, tiles = treemap.taxonomy, {each.classes[0]: each.box for each in treemap.tiles(1200, 800)}
    total = treemap.documents(taxonomy.children())
    for class_id, box in tiles.items():
        if parent := taxonomy.parent(class_id):
            outer = tiles[parent]
            assert outer.x <= box.x < box.x + box.width <= outer.x + outer.width
            assert outer.y <= box.y < box.y + box.height <= outer.y + outer.height
        else:
            assert box.width * box.height == pytest.approx(1200 * 800 * treemap.documents([class_id]) / total)
    assert 0 < treemap.reviewed([taxonomy.find("Birds")]) < 1


def test_a_long_tail_leaves_the_largest_classes_legible_and_any_class_is_a_few_zooms_away(empty_project):
    empty_project.editions.apply(empty_project.editions.outline("\n".join(f"Class {n}" for n in range(5000))))
    treemap, last = empty_project.health.treemap(), list(empty_project.taxonomy)[-1]
    tiles = treemap.tiles(800, 500)
    single = [each.box.width * each.box.height for each in tiles if len(each.classes) == 1]
    assert min(single) > 4000 and sum(single) == pytest.approx(0.75 * 800 * 500)
    (run,) = (each.classes for each in tiles if last in each.classes)
    assert (last,) in [each.classes for each in treemap.tiles(800, 500, run)]


def test_classes_too_small_to_see_share_tiles(empty_project):
    empty_project.editions.apply(empty_project.editions.outline("\n".join(f"Class {n}" for n in range(300))))
    tiles = empty_project.health.treemap().tiles(100, 100)
    assert len(tiles) == 4
    assert sorted(c for each in tiles for c in each.classes) == list(empty_project.taxonomy)
