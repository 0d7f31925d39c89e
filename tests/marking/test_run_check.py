"""One check on one answer, as a marker runs it."""

from wordlab_kit.marking.checks import COSTLY, DONE, STUB, WRONG, all_checks, run_check

from .bank.answers import solutions
from .bank.ladder_project import by_letters


def stub(words):
    raise NotImplementedError


def test_each_kind_of_answer_gets_its_result_and_nothing_is_printed_or_kept(capsys):
    before = vars(all_checks()["edit_graph"]).copy()
    answers = [solutions("ladder")["edit_graph"], by_letters, lambda words: {}, stub]
    capsys.readouterr()
    results = [run_check("edit_graph", answer, "secret") for answer in answers]
    assert [result[:3] for result in results] == [
        (3, 3, DONE),
        (1, 3, COSTLY),
        (0, 3, WRONG),
        (0, 3, STUB),
    ]
    assert results[0].message.startswith("edit_graph: 3 of 3 marks on the hidden cases")
    assert "returned {}" in results[2].message
    assert capsys.readouterr().out == "" and vars(all_checks()["edit_graph"]) == before
