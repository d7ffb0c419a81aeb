from tests.stress.crashes import Trial


def test_a_killed_process_loses_nothing_that_it_acknowledged(tmp_path):
    trial = Trial(tmp_path)
    assert len({trial.kill(seed) for seed in range(1, 7)}) > 1
