"""How well discovered groups match the true classes of newsgroups, and how long finding them takes.

Every document is imported without classes, and no taxonomy is given. The time starts once features are
ready, and includes naming the groups. The peer is scikit-learn's k-means on tf-idf, given its matrix.

Run: python -m tests.benchmarks.discovery [--words-only]
"""

import argparse
import time

from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score

from tests.benchmarks.corpora import Corpus

GROUPS = 20
TARGET, TARGET_SECONDS = 0.68, 3


def discovered(corpus, records, words_only):
    with corpus.project(words_only) as project:
        project.classes.delete(project.taxonomy.children())
        project.classify()
        if project.classifier.notice:
            raise SystemExit(project.classifier.notice)
        start = time.perf_counter()
        groups = project.discovery.groups(count=GROUPS)
        seconds = time.perf_counter() - start
        places = {id_: at for at, each in enumerate(groups) for id_ in project.documents.ids(each.documents)}
    return [places[each["id"]] for each in records], seconds


def by_peer(records):
    terms = TfidfVectorizer(sublinear_tf=True, stop_words="english", min_df=5, max_df=0.5)
    matrix = terms.fit_transform(f"{each['title']}\n{each['text']}" for each in records)
    start = time.perf_counter()
    return KMeans(GROUPS, random_state=0).fit_predict(matrix), time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words-only", action="store_true", help="leave out the default settings")
    corpus, only_words = Corpus("newsgroups"), parser.parse_args().words_only
    records = corpus.train + corpus.test
    truth = [each["classes"][0] for each in records]
    runs = {"k-means on tf-idf": lambda: by_peer(records)}
    runs["Taxonomist, words only"] = lambda: discovered(corpus, records, words_only=True)
    if not only_words:
        runs["Taxonomist, default"] = lambda: discovered(corpus, records, words_only=False)
    print(f"| {len(records):,} documents, {GROUPS} groups | Normalised mutual information | Seconds |")
    print("| --- | --- | --- |")
    for name, run in runs.items():
        found, seconds = run()
        print(f"| {name} | {normalized_mutual_info_score(truth, found):.3f} | {seconds:.1f} |", flush=True)
    print(f"| Target | {TARGET} | {TARGET_SECONDS} |")


if __name__ == "__main__":
    main()
