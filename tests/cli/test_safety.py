from pathlib import Path

from tests.building import damage_table


def test_check_list_and_restore(cli, sample):
    assert "is sound: 240 documents" in cli("check", sample)
    cli("back-up", sample)
    assert [(each["reason"], each["documents"]) for each in cli.json("backups", sample)] == [
        ("manual", 240),
        ("automatic", 240),
    ]
    damage_table(Path(sample))
    assert "last good backup" in cli.fails("check", sample)
    assert "damaged" in cli.fails("assign", sample, "Gardening", "sample-001")
    assert "no backup 3" in cli.fails("restore", sample, 3)
    assert "is kept as" in cli("restore", sample, 2)
    assert "is sound" in cli("check", sample)
